import { useState } from 'react';
import { compareSessions } from '../../src/analysis/compare/compare.ts';
import type { Comparison } from '../../src/analysis/compare/comparison.ts';
import type { Session } from '../../src/session/session.ts';
import { useLive } from '../kit/live.ts';

/** The comparison of two sessions, made again as they change but never for a key. */
export function useComparison(baseline: Session, candidate: Session): Comparison {
  // Each comparison reads every row, so large sessions are compared less often.
  const everyMs = 250 + candidate.state.rows.length / 8;
  const tick = useLive(baseline, everyMs) + useLive(candidate, everyMs);
  const revision = baseline.revision + candidate.revision;
  const [last, setLast] = useState(() => ({ tick, revision, comparison: compareSessions(baseline, candidate) }));
  if (last.tick !== tick) {
    const comparison = last.revision === revision ? last.comparison : compareSessions(baseline, candidate);
    setLast({ tick, revision, comparison });
  }
  return last.comparison;
}
