import { Scorer } from '../../session/scorer.ts';
import type { Row, SessionState } from '../../session/state.ts';
import type { Comparison, Decided } from './comparison.ts';
import { Pairing } from './pairing.ts';
import { SequentialTest } from './sequential.ts';

function* plannedCells(
  baseline: SessionState,
  candidate: SessionState,
): Generator<{ slice: string; metrics: Set<string> }> {
  const scorer = new Scorer(baseline);
  for (const [caseId, [first]] of candidate.cases) {
    const marks = (baseline.cases.get(caseId) ?? []).flatMap((row) => Object.entries(scorer.score(row).marks));
    const metrics = new Set(marks.flatMap(([metric, { score }]) => (score === null ? [] : metric)));
    if (first) yield { slice: first.slice, metrics };
  }
}

/**
 * Gives a function that takes in the cases settled since its last call, and tells whether they prove a regression.
 * They are counted in the order planned, not as they finish, since failing can be quicker or slower than passing.
 */
export function lookForProof(baseline: SessionState, candidate: SessionState): () => Decided | undefined {
  const test = new SequentialTest(plannedCells(baseline, candidate));
  const caseIds = [...candidate.cases.keys()];
  const settled = (row: Row): boolean =>
    row.struck || row.stage === 'failed' || (candidate.judge?.id ?? '') in row.marks;
  let counted = 0;
  return () => {
    let pairing: Pairing | undefined;
    for (let caseId; (caseId = caseIds[counted]) !== undefined && candidate.cases.get(caseId)?.every(settled);) {
      counted += 1;
      const paired = (pairing ??= new Pairing(baseline, candidate)).pair(caseId);
      const decided = typeof paired === 'object' && test.add(paired);
      if (decided) return decided;
    }
    return undefined;
  };
}

/** What ended a run early, worked out again from its rows, so that every later view of it agrees. */
export function earlyStopOf(baseline: SessionState, candidate: SessionState): Comparison['earlyStop'] {
  if (candidate.ended?.reason !== 'stopped-early' || !candidate.header.settings.stopEarly) return undefined;
  const decided = lookForProof(baseline, candidate)();
  const callsSaved = candidate.rows.filter((row) => row.stage === 'planned' && !row.struck).length;
  return decided && callsSaved > 0 ? { ...decided, callsSaved, callsPlanned: candidate.rows.length } : undefined;
}
