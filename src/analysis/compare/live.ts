import { safeLine } from '../../base/safe-text.ts';
import type { Decision } from '../../scoring/trust.ts';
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
  return { result: () => compareSessions(baseline, session) };
}

/** A run's own verdict, with its comparison counted in: one that regressed does not pass, whatever its own figures. */
export function heldAgainst<Own extends Decision>(own: Own, comparison: Comparison): Own {
  const { verdict, baseline } = comparison;
  if (verdict === 'no-regression-found' || (verdict === 'inconclusive' && own.verdict === 'fail')) return own;
  const held = verdict === 'regression' ? 'fail' : verdict;
  const reason = safeLine(`Against ${baseline.name}: ${comparison.reasons[0]}`);
  return { ...own, verdict: held, reasons: own.verdict === held ? [reason, ...own.reasons] : [reason] };
}
