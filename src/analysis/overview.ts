import { type Diagnostics, diagnose } from '../session/diagnostics.ts';
import type { Session } from '../session/session.ts';
import { type SliceFigures, figuresBySlice } from '../session/slices.ts';
import { type Summary, summarize } from '../session/summary.ts';
import { type JudgeStanding, judgeCalibration } from './calibration/standing.ts';

/** A summary, with all else that the session and results screens show. It is plain data. */
export interface Overview extends Summary, Omit<Diagnostics, 'failures'> {
  calibration: JudgeStanding;
  slices: Omit<SliceFigures, 'rows'>[];
  failures: { kind: string; title: string; count: number }[];
}

export function overviewOf(session: Session): Overview {
  const { failures, ...diagnostics } = diagnose(session);
  return {
    ...summarize(session),
    ...diagnostics,
    calibration: judgeCalibration(session),
    slices: figuresBySlice(session.state).map(({ slice, counts, metrics }) => ({ slice, counts, metrics })),
    failures: failures.map(({ kind, title, rows }) => ({ kind, title, count: rows.length })),
  };
}
