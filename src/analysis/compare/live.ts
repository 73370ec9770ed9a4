import { safeLine } from '../../base/safe-text.ts';
import type { Session } from '../../session/session.ts';
import { compareSessions } from './compare.ts';
import type { Comparison } from './comparison.ts';
import { lookForProof } from './early-stop.ts';
import { describeDecided } from './wording.ts';

interface WatchedRun {
  session: Session;
  endEarly(reason: string): void;
}

export interface Watch {
  /** The comparison as it stands. Once the run has ended early, it has `earlyStop`. */
  result(): Comparison;
}

/** The baseline may be gone tomorrow, so what it meant for the verdict goes into the run's own log. */
function recordAtEnd(baseline: Session, session: Session): void {
  if (session.state.ended) return;
  const unsubscribe = session.subscribe(() => {
    if (!session.state.ended) return;
    unsubscribe();
    const { verdict, reasons, baseline: side } = compareSessions(baseline, session);
    if (verdict === 'no-regression-found') return;
    const reason = safeLine(`Against ${side.name}: ${reasons[0]}`);
    session.append({ type: 'compared', verdict: verdict === 'regression' ? 'fail' : verdict, reason });
  });
}

/** Compares a run with a baseline as it goes. Under `stopEarly`, it ends the run once a regression is proven. */
export function watchAgainst(baseline: Session, run: WatchedRun): Watch {
  const { session } = run;
  if (session.state.header.settings.stopEarly) {
    const look = lookForProof(baseline.state, session.state);
    const unsubscribe = session.subscribe(() => {
      const decided = look();
      if (!decided) return;
      unsubscribe();
      // Not from within the write that settled it.
      queueMicrotask(() => run.endEarly(describeDecided(decided)));
    });
  }
  recordAtEnd(baseline, session);
  return { result: () => compareSessions(baseline, session) };
}
