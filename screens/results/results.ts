import { judgeCalibration } from '../../src/analysis/calibration/standing.ts';
import { type Diagnostics, diagnose } from '../../src/session/diagnostics.ts';
import { Scorer } from '../../src/session/scorer.ts';
import type { Session } from '../../src/session/session.ts';
import { type SliceFigures, figuresBySlice } from '../../src/session/slices.ts';
import type { Row } from '../../src/session/state.ts';
import { type Summary, summarize } from '../../src/session/summary.ts';
import type { Tone } from '../kit/line.ts';

/** All that the screen shows of a session at one moment. */
export interface Results {
  summary: Summary;
  /** `κ 0.82`, or `uncalibrated`. */
  calibration: string;
  diagnostics: Diagnostics;
  slices: SliceFigures[];
  rows: readonly Row[];
  scorer: Scorer;
}

export function resultsOf(session: Session): Results {
  const { state } = session;
  return {
    summary: summarize(session),
    calibration: judgeCalibration(session).brief,
    diagnostics: diagnose(session),
    slices: figuresBySlice(state),
    rows: state.rows.filter((row) => !row.struck),
    scorer: new Scorer(state),
  };
}

/** The cases behind a figure. */
export interface Selection {
  title: string;
  rows: Row[];
  failed: Row[];
}

/** Those of `rows` that a metric applies to, the failed ones first. */
export function selectOn(metric: string, title: string, rows: readonly Row[], scorer: Scorer): Selection {
  const [failed, others]: [Row[], Row[]] = [[], []];
  for (const row of rows) {
    const mark = scorer.score(row).marks[metric];
    if (mark) (mark.passed === false ? failed : others).push(row);
  }
  return { title, rows: failed.concat(others), failed };
}

export const toneOfRate = (rate: number): Tone => (rate >= 0.9 ? 'good' : rate >= 0.7 ? 'warn' : 'bad');
