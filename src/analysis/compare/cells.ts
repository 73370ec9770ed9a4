import { fingerprint } from '../../base/digest.ts';
import { inMetricOrder } from '../../scoring/metrics.ts';
import { differenceInterval, fewestRegressions, leastP, signFlip } from '../../stats/paired.ts';
import { type Cluster, clusteredRate } from '../../stats/rates.ts';
import { taroneDivisor } from '../../stats/tarone.ts';
import type { Cell, Comparison } from './comparison.ts';
import type { Outcome, PairedCase } from './pairing.ts';

/**
 * The two-sided error of each of two families: the overall cells, and the slices' cells. Half of each falls on the side
 * of a drop, so this is also the most that a comparison's chance of a false regression can be.
 */
export const ALPHA = 0.05;

/** The cases that changed in a cell: each one's place in the sessions, and its gain in passes. */
interface Changes {
  cases: number[];
  gains: number[];
}

/** How many cases had each number of trials, and then of passes. */
type Histogram = number[][];

interface CellSums {
  slice: string | undefined;
  metric: string;
  n: number;
  baseline: Histogram;
  candidate: Histogram;
  sum: number;
  squares: number;
  seen: Changes;
  /** What would be lost besides, had every doubtful repeat regressed. */
  doubts: Changes;
}

interface Group {
  slice: string | undefined;
  cells: Map<string, CellSums>;
  blind: Changes;
}

const noChanges = (): Changes => ({ cases: [], gains: [] });
const newGroup = (slice?: string): Group => ({ slice, cells: new Map(), blind: noChanges() });

function addChange({ cases, gains }: Changes, place: number, gain: number): void {
  if (gain === 0) return;
  cases.push(place);
  gains.push(gain);
}

function countCase(histogram: Histogram, passes: number, trials: number): void {
  const byPasses = (histogram[trials] ??= []);
  byPasses[passes] = (byPasses[passes] ?? 0) + 1;
}

function rateOf(histogram: Histogram): ReturnType<typeof clusteredRate> {
  const alike = (cases: number, cluster: Cluster): Cluster[] => Array.from({ length: cases }, () => cluster);
  return clusteredRate(
    histogram.flatMap((byPasses, trials) => byPasses.flatMap((cases, passes) => alike(cases, { passes, trials }))),
  );
}

/** The divisor of `ALPHA` for a family. Cells in which the same cases changed alike are one test, and count once. */
function familyOf(all: readonly Changes[]): { divisor: number; members: number } {
  const distinct = new Map<string, number>();
  for (const { cases, gains } of all)
    if (leastP(gains.length) <= ALPHA) distinct.set(fingerprint([cases, gains]), leastP(gains.length));
  const leastPs = [...distinct.values()];
  const divisor = taroneDivisor(leastPs, ALPHA);
  return { divisor, members: leastPs.filter((p) => p <= ALPHA / divisor).length };
}

function cellOf(sums: CellSums, { divisor, members }: ReturnType<typeof familyOf>): Cell[] {
  const [baseline, candidate] = [rateOf(sums.baseline), rateOf(sums.candidate)];
  if (!baseline || !candidate) return [];
  const { n } = sums;
  const { gains } = sums.seen;
  const improved = gains.filter((gain) => gain > 0).length;
  const p = signFlip(gains);
  // A cell outside the family would join it, and so raise the bar.
  const joins = leastP(gains.length) > ALPHA / divisor;
  const level = ALPHA / Math.max(divisor, members + Number(joins));
  // Only flips that cancel out are noise that a drop must stand out from.
  const noise = Math.min(improved, gains.length - improved);
  const needed = fewestRegressions(n, noise, level);
  const sizeOfFlip = gains.length > 0 ? Math.sqrt(sums.squares / gains.length) : 1;
  return [
    {
      slice: sums.slice,
      metric: sums.metric,
      n,
      baseline: baseline.rate,
      candidate: candidate.rate,
      baselineInterval: baseline.interval,
      candidateInterval: candidate.interval,
      difference: Math.abs(sums.sum) < 1e-9 ? 0 : sums.sum / n,
      interval: differenceInterval(n, sums.sum, sums.squares),
      regressed: gains.length - improved,
      improved,
      p,
      significant: p <= ALPHA / divisor,
      smallestDrop: needed === undefined ? null : ((needed - noise) * sizeOfFlip) / n,
    },
  ];
}

function testFamily(groups: readonly Group[]): { cells: Cell[]; level: number } {
  const all = groups.flatMap(({ cells }) => inMetricOrder(cells.keys()).flatMap((metric) => cells.get(metric) ?? []));
  const family = familyOf(all.map((sums) => sums.seen));
  return { cells: all.flatMap((sums) => cellOf(sums, family)), level: ALPHA / family.divisor };
}

function summed(...all: Changes[]): Changes {
  const byCase = new Map<number, number>();
  for (const { cases, gains } of all)
    cases.forEach((place, at) => byCase.set(place, (byCase.get(place) ?? 0) + (gains[at] ?? 0)));
  const sum = noChanges();
  for (const [place, gain] of [...byCase].sort(([a], [b]) => a - b)) addChange(sum, place, gain);
  return sum;
}

function regressesAtWorst(groups: readonly Group[]): boolean {
  const all = groups.flatMap(({ cells, blind }) =>
    [...cells.values()].map(({ seen, doubts }) =>
      doubts.cases.length + blind.cases.length > 0 ? summed(seen, doubts, blind) : seen,
    ),
  );
  const level = ALPHA / familyOf(all).divisor;
  return all.some(({ gains }) => gains.reduce((sum, gain) => sum + gain, 0) < 0 && signFlip(gains) <= level);
}

/** Gathers paired cases into cells, and tests them. */
export class CellTable {
  /** Whether any case was paired over more than one repeat. */
  repeated: boolean = false;

  private readonly overall: Group = newGroup();
  private readonly slices = new Map<string, Group>();
  private added: number = 0;

  add({ slice, outcomes, blind }: PairedCase): void {
    let inSlice = this.slices.get(slice);
    if (!inSlice) this.slices.set(slice, (inSlice = newGroup(slice)));
    for (const group of [this.overall, inSlice]) {
      if (outcomes.size === 0) addChange(group.blind, this.added, -blind);
      for (const [metric, outcome] of outcomes) this.addOutcome(group, metric, outcome, blind);
    }
    this.added += 1;
  }

  test(): Pick<Comparison, 'overall' | 'slices' | 'levels'> {
    const overall = testFamily([this.overall]);
    const slices = testFamily([...this.slices].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => group));
    return { overall: overall.cells, slices: slices.cells, levels: { overall: overall.level, slices: slices.level } };
  }

  /** Whether there would be a regression if every missing score had been one. */
  couldHideRegression(): boolean {
    return regressesAtWorst([this.overall]) || regressesAtWorst([...this.slices.values()]);
  }

  private addOutcome({ slice, cells }: Group, metric: string, outcome: Outcome, blind: number): void {
    let sums = cells.get(metric);
    if (!sums) {
      sums = {
        slice,
        metric,
        n: 0,
        baseline: [],
        candidate: [],
        sum: 0,
        squares: 0,
        seen: noChanges(),
        doubts: noChanges(),
      };
      cells.set(metric, sums);
    }
    const { trials, baselinePasses, candidatePasses, doubtful } = outcome;
    const gain = candidatePasses - baselinePasses;
    addChange(sums.doubts, this.added, -doubtful - blind);
    if (trials === 0) return;
    addChange(sums.seen, this.added, gain);
    countCase(sums.baseline, baselinePasses, trials);
    countCase(sums.candidate, candidatePasses, trials);
    sums.n += 1;
    sums.sum += gain / trials;
    sums.squares += (gain / trials) ** 2;
    this.repeated ||= trials > 1;
  }
}
