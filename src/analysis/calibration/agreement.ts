import { BEHAVIOURS, SCOPE_METRIC, TONE_LEVELS } from '../../scoring/metrics.ts';
import type { Mark } from '../../scoring/verdict.ts';
import { type Drawn, weightedShare } from '../../stats/draws.ts';
import { type Weighting, cohensKappa, confusionOf } from '../../stats/kappa.ts';
import { type Interval, wilson } from '../../stats/rates.ts';

/** Two raters' marks for one reply. */
export interface Pair extends Drawn {
  first: Mark;
  second: Mark;
}

export interface Agreement {
  n: number;
  agreement: number | null;
  agreementInterval: Interval | null;
  kappa: number | null;
  kappaInterval: Interval | null;
  weighting: Weighting;
  /** The names of `confusion`'s rows and columns. */
  levels: readonly string[];
  /** Plain counts. A row is a label; a column is a verdict. */
  confusion: number[][];
}

const PASS_FAIL = ['pass', 'fail'];
const NAMED_LEVELS = new Map<string, readonly string[]>([
  [SCOPE_METRIC, BEHAVIOURS],
  ['tone_empathy', Object.keys(TONE_LEVELS).reverse()],
]);

/** A recorded tone of 0, 0.5 or 1 is a level too, though it has no name. */
function optionOf(metric: string, { option, score }: Mark): string | undefined {
  return (
    option ??
    (metric === SCOPE_METRIC ? undefined : Object.keys(TONE_LEVELS).find((name) => TONE_LEVELS[name] === score))
  );
}

/** A metric's own levels where both raters named one every time; otherwise pass and fail. */
function levelsOf(metric: string, pairs: readonly Pair[]): readonly string[] {
  const named = NAMED_LEVELS.get(metric) ?? [];
  const isNamed = (option: string | undefined): boolean => named.includes(option ?? '');
  const allNamed = pairs.every(({ first, second }) => isNamed(first.option) && isNamed(optionOf(metric, second)));
  return pairs.length > 0 && allNamed ? named : PASS_FAIL;
}

export function levelOf(metric: string, mark: Mark, levels: readonly string[]): string {
  return (levels === PASS_FAIL ? undefined : optionOf(metric, mark)) ?? (mark.passed ? 'pass' : 'fail');
}

export interface Share {
  rate: number | null;
  interval: Interval | null;
}

export function shareOf<Item extends Drawn>(items: readonly Item[], matches: (item: Item) => boolean): Share {
  const share = weightedShare(items, matches);
  return share ? { rate: share.rate, interval: wilson(share.rate, share.n) } : { rate: null, interval: null };
}

export function agreementOf(metric: string, pairs: readonly Pair[]): Agreement {
  const levels = levelsOf(metric, pairs);
  const weighting = levels === PASS_FAIL || metric === SCOPE_METRIC ? 'none' : 'linear';
  const indexOf = (mark: Mark): number => levels.indexOf(levelOf(metric, mark, levels));
  const ratings = pairs.map(({ first, second, weight, cluster }) => ({
    first: indexOf(first),
    second: indexOf(second),
    weight,
    cluster,
  }));
  const agreed = shareOf(ratings, ({ first, second }) => first === second);
  const { kappa = null, interval = null } = cohensKappa(ratings, levels.length, weighting) ?? {};
  return {
    n: pairs.length,
    agreement: agreed.rate,
    agreementInterval: agreed.interval,
    kappa,
    kappaInterval: interval,
    weighting,
    levels,
    confusion: confusionOf(ratings, levels.length),
  };
}
