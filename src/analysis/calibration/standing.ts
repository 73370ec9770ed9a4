import { resolve } from 'node:path';
import { inMetricOrder, shortMetricName } from '../../scoring/metrics.ts';
import type { Session } from '../../session/session.ts';
import type { Interval } from '../../stats/rates.ts';
import { calibrationOf } from './calibrate.ts';
import { FEWEST_LABELS, type MetricCalibration } from './metric-calibration.ts';
import { kappaText } from './wording.ts';

export interface MeasuredMetric extends Pick<MetricCalibration, 'n' | 'corrected' | 'judge'> {
  kappa: number;
  kappaInterval: Interval;
}

/** How far a session's judge has been measured. */
export interface JudgeStanding {
  /** Only the metrics with enough audit labels and a defined kappa. */
  metrics: Record<string, MeasuredMetric>;
  /** For a status bar: `κ 0.82`, `κ 0.66–0.82` over several metrics, or `uncalibrated`. */
  brief: string;
  /** For a report: `groundedness κ 0.82 (0.70 to 0.94, 60 labels)`, for each measured metric, or `uncalibrated`. */
  text: string;
}

/** The current judge's kappa on this session's audit labels. With none, it costs one pass over the rows. */
export function judgeCalibration(session: Session, workDir: string = resolve(session.dir, '..', '..')): JudgeStanding {
  const audited = new Set<string>();
  for (const row of session.state.rows)
    for (const { metric, mode } of row.labels) if (mode === 'audit') audited.add(metric);
  const measured = inMetricOrder(audited).flatMap((metric): [string, MeasuredMetric][] => {
    const { n, kappa, kappaInterval, corrected, judge } = calibrationOf([session], metric, { workDir });
    return n >= FEWEST_LABELS && kappa !== null && kappaInterval
      ? [[metric, { n, kappa, kappaInterval, corrected, judge }]]
      : [];
  });
  if (measured.length === 0) return { metrics: {}, brief: 'uncalibrated', text: 'uncalibrated' };
  const kappas = measured.map(([, { kappa }]) => kappa);
  const ends = new Set([Math.min(...kappas), Math.max(...kappas)].map((kappa) => kappaText(kappa)));
  // An imported verdict stays in force where the session's judge gives none, and its kappa is not that judge's.
  const whose = (judge: string): string => (judge === session.state.judge?.id ? '' : `, of the ${judge} verdicts`);
  const inWords = ([metric, { n, kappa, kappaInterval, judge }]: [string, MeasuredMetric]): string =>
    `${shortMetricName(metric)} κ ${kappaText(kappa)} (${kappaInterval.map((end) => kappaText(end)).join(' to ')}, ${n} labels${whose(judge)})`;
  return {
    metrics: Object.fromEntries(measured),
    brief: `κ ${[...ends].join('–')}`,
    text: measured.map(inWords).join('; '),
  };
}
