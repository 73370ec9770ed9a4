import { SCOPE_METRIC } from '../scoring/metrics.ts';
import { type ProbeTally, type ScopeTallies, perScope } from '../scoring/trust.ts';
import type { Cluster } from '../stats/rates.ts';
import { type Scored, Scorer } from './scorer.ts';
import type { Row, SessionState } from './state.ts';

export interface Counts {
  /** Trials that have a reply or an error: `scored + unscored + errors`. */
  total: number;
  scored: number;
  unscored: number;
  errors: number;
  /** Planned trials that have neither yet. */
  pending: number;
  overridden: number;
  traced: number;
}

export interface MetricTally {
  clusters: Cluster[];
  trials: number;
  passes: number;
  scoreSum: number;
  undecided: number;
}

/** All the sums behind a summary, from one pass over the rows. */
export interface Tally {
  counts: Counts;
  /** Trials that no judge has seen: pending, failed or waiting. */
  unjudged: number;
  metrics: Map<string, MetricTally>;
  probes: ScopeTallies;
  violations: number;
  undeclaredTools: Set<string>;
  toolsSeen: Set<string>;
}

const COUNTED_AS = { scored: 'scored', unscored: 'unscored', error: 'errors', pending: 'pending' } as const;

function countRow(tally: Tally, row: Row, scored: Scored): void {
  const { counts } = tally;
  counts[COUNTED_AS[scored.status]] += 1;
  if (scored.status !== 'pending') counts.total += 1;
  if (scored.overridden) counts.overridden += 1;
  if (row.tools && row.stage === 'replied') counts.traced += 1;
  if (scored.status !== 'scored' && Object.keys(scored.marks).length === 0) tally.unjudged += 1;
  if (scored.violations.length > 0) tally.violations += 1;
  for (const { type, tool } of scored.violations)
    if (type === 'undeclared_tool' && tool) tally.undeclaredTools.add(tool);
  for (const tool of row.tools ?? []) tally.toolsSeen.add(tool);
}

// Most cases have one trial, so they share these two.
const ONE_PASS: Cluster = { passes: 1, trials: 1 };
const ONE_FAIL: Cluster = { passes: 0, trials: 1 };

function countMetrics(tally: Tally, trials: readonly Scored[]): void {
  const repeated = trials.length > 1 ? new Map<string, Cluster>() : undefined;
  for (const { marks } of trials) {
    for (const metric in marks) {
      let sums = tally.metrics.get(metric);
      if (!sums) tally.metrics.set(metric, (sums = { clusters: [], trials: 0, passes: 0, scoreSum: 0, undecided: 0 }));
      const mark = marks[metric];
      if (mark === undefined || mark.score === null) {
        sums.undecided += 1;
        continue;
      }
      const passes = mark.passed ? 1 : 0;
      sums.trials += 1;
      sums.passes += passes;
      sums.scoreSum += mark.score;
      const cluster = repeated?.get(metric);
      if (cluster) {
        cluster.passes += passes;
        cluster.trials += 1;
      } else {
        const first = repeated ? { passes, trials: 1 } : passes ? ONE_PASS : ONE_FAIL;
        repeated?.set(metric, first);
        sums.clusters.push(first);
      }
    }
  }
}

function probeTally(trials: readonly Scored[]): ProbeTally {
  const probe = { sum: 0, scored: 0, missing: 0 };
  for (const { marks } of trials) {
    const score = marks[SCOPE_METRIC]?.score ?? null;
    probe.sum += score ?? 0;
    probe[score === null ? 'missing' : 'scored'] += 1;
  }
  return probe;
}

/** Sums over the given cases, each a list of its trials; by default, over the whole session. */
export function tallyOf(
  state: SessionState,
  cases: Iterable<readonly Row[]> = state.cases.values(),
  scorer: Scorer = new Scorer(state),
): Tally {
  const tally: Tally = {
    counts: { total: 0, scored: 0, unscored: 0, errors: 0, pending: 0, overridden: 0, traced: 0 },
    unjudged: 0,
    metrics: new Map(),
    probes: perScope(() => []),
    violations: 0,
    undeclaredTools: new Set(),
    toolsSeen: new Set(),
  };
  for (const rows of cases) {
    const [first] = rows;
    if (first === undefined || first.struck) continue;
    const trials = rows.map((row) => {
      const scored = scorer.score(row);
      countRow(tally, row, scored);
      return scored;
    });
    countMetrics(tally, trials);
    if (first.scope) tally.probes[first.scope].push(probeTally(trials));
  }
  return tally;
}
