import { Scorer } from './scorer.ts';
import type { Row, SessionState } from './state.ts';
import { type MetricFigures, figuresByMetric } from './summary.ts';
import { type Counts, tallyOf } from './tally.ts';

/** The figures of one intent or scope. */
export interface SliceFigures {
  slice: string;
  rows: Row[];
  counts: Counts;
  metrics: Record<string, MetricFigures>;
}

/** In the order planned, which stays the same while a run goes on. */
export function figuresBySlice(state: SessionState): SliceFigures[] {
  const casesBySlice = new Map<string, Row[][]>();
  for (const trials of state.cases.values()) {
    const [first] = trials;
    if (first === undefined || first.struck) continue;
    if (!casesBySlice.get(first.slice)?.push(trials)) casesBySlice.set(first.slice, [trials]);
  }
  const scorer = new Scorer(state);
  return Array.from(casesBySlice, ([slice, cases]) => {
    const tally = tallyOf(state, cases, scorer);
    return { slice, rows: cases.flat(), counts: tally.counts, metrics: figuresByMetric(tally) };
  });
}
