import { useCallback, useMemo } from 'react';
import { compareSessions } from '../../src/analysis/compare/compare.ts';
import type { Comparison } from '../../src/analysis/compare/comparison.ts';
import type { Session } from '../../src/session/session.ts';
import { useDerived } from '../kit/derived.ts';
import { useTeammates } from '../kit/teammates.ts';

function eitherOf(one: Session, other: Session): Pick<Session, 'revision' | 'subscribe'> {
  return {
    get revision() {
      return one.revision + other.revision;
    },
    subscribe(listener) {
      const stops = [one.subscribe(listener), other.subscribe(listener)];
      return () => stops.forEach((stop) => stop());
    },
  };
}

/** The comparison of two sessions, made again as this process or another changes them, but never for a key. */
export function useComparison(baseline: Session, candidate: Session): Comparison {
  useTeammates(useMemo(() => [baseline, candidate], [baseline, candidate]));
  return useDerived(
    useMemo(() => eitherOf(baseline, candidate), [baseline, candidate]),
    useCallback(() => compareSessions(baseline, candidate), [baseline, candidate]),
  );
}
