import { Scorer } from '../../session/scorer.ts';
import type { Session } from '../../session/session.ts';
import type { Row, SessionState } from '../../session/state.ts';
import { compareSessions } from './compare.ts';
import type { Comparison, Decided } from './comparison.ts';
import { Pairing } from './pairing.ts';
import { SequentialTest } from './sequential.ts';
import { describeDecided } from './wording.ts';

interface WatchedRun {
  session: Session;
  endEarly(reason: string): void;
}

export interface Watch {
  /** The comparison as it stands. Once the run has ended early, it has `earlyStop`. */
  result(): Comparison;
}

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
 * Calls `onDecided` once the cases so far prove a regression. They are counted in the order planned, not as they
 * finish, since failing can be quicker or slower than passing.
 */
function testAsItRuns(baseline: SessionState, session: Session, onDecided: (decided: Decided) => void): void {
  const { state } = session;
  const test = new SequentialTest(plannedCells(baseline, state));
  const caseIds = [...state.cases.keys()];
  const settled = (row: Row): boolean => row.struck || row.stage === 'failed' || (state.judge?.id ?? '') in row.marks;
  let counted = 0;
  const unsubscribe = session.subscribe(() => {
    let pairing: Pairing | undefined;
    for (let caseId; (caseId = caseIds[counted]) !== undefined && state.cases.get(caseId)?.every(settled); counted++) {
      const paired = (pairing ??= new Pairing(baseline, state)).pair(caseId);
      const decided = typeof paired === 'object' && test.add(paired);
      if (!decided) continue;
      unsubscribe();
      return onDecided(decided);
    }
  });
}

/** Compares a run with a baseline as it goes. Under `stopEarly`, it ends the run once a regression is proven. */
export function watchAgainst(baseline: Session, run: WatchedRun): Watch {
  const { state } = run.session;
  let decided: Decided | undefined;
  if (state.header.settings.stopEarly) {
    testAsItRuns(baseline.state, run.session, (found) => {
      decided = found;
      // Not from within the write that settled it.
      queueMicrotask(() => run.endEarly(describeDecided(found)));
    });
  }
  return {
    result() {
      const comparison = compareSessions(baseline, run.session);
      const callsSaved = state.rows.filter((row) => row.stage === 'planned' && !row.struck).length;
      if (!decided || callsSaved === 0) return comparison;
      const reasons = comparison.verdict === 'regression' ? comparison.reasons : [describeDecided(decided)];
      const earlyStop = { ...decided, callsSaved, callsPlanned: state.rows.length };
      return { ...comparison, verdict: 'regression', reasons, earlyStop };
    },
  };
}
