import { useCallback, useMemo, useReducer } from 'react';
import { type Calibration, type CalibrationChoice, calibrate } from '../../src/analysis/calibration/calibrate.ts';
import { annotatorsOf } from '../../src/analysis/calibration/population.ts';
import type { Session } from '../../src/session/session.ts';
import { useDerived } from '../kit/derived.ts';
import type { Source } from '../kit/live.ts';
import { useTeammates } from '../kit/teammates.ts';

export interface LiveCalibration {
  calibration: Calibration;
  annotators: string[];
  /** For a change that is in no session, such as a new rubric example. */
  measureAgain: () => void;
}

function together(sessions: readonly Session[]): Source & { revision: number } {
  return {
    get revision() {
      return sessions.reduce((sum, { revision }) => sum + revision, 0);
    },
    subscribe(listener) {
      const stops = sessions.map((session) => session.subscribe(listener));
      return () => stops.forEach((stop) => stop());
    },
  };
}

/** The sessions' calibration, kept up with new labels and verdicts. */
export function useCalibration(sessions: readonly Session[], choice: CalibrationChoice): LiveCalibration {
  const { workDir, annotator, judge, metrics } = choice;
  const [round, measureAgain] = useReducer((rounds: number) => rounds + 1, 0);
  useTeammates(sessions);
  const source = useMemo(() => together(sessions), [sessions]);
  const measure = useCallback(
    () => ({
      round,
      calibration: calibrate(sessions, { workDir, annotator, judge, metrics }),
      annotators: annotatorsOf(sessions),
    }),
    [sessions, workDir, annotator, judge, metrics, round],
  );
  return { ...useDerived(source, measure), measureAgain };
}
