import type { Usage } from '../../models/model.ts';
import { type JudgeInfo, RECORDED_JUDGE } from '../../scoring/judge.ts';
import { inMetricOrder } from '../../scoring/metrics.ts';
import { Scorer } from '../../session/scorer.ts';
import type { Session } from '../../session/session.ts';
import { exampleReplies } from './examples.ts';
import { type MetricCalibration, calibrateMetric } from './metric-calibration.ts';
import { metricsOf } from './population.ts';
import { sampleOf } from './sample.ts';

export interface JudgeCalibration extends JudgeInfo {
  /** What its verdicts cost in these sessions, and how many replies it saw. */
  usage: Usage;
  replies: number;
  metrics: Record<string, MetricCalibration>;
}

export interface Calibration {
  sessions: string[];
  /** For the judge whose verdicts make the figures, unless another was chosen. */
  metrics: Record<string, MetricCalibration>;
  /** Every judge of these sessions, against the same labels. */
  judges: JudgeCalibration[];
}

export interface CalibrationChoice {
  /** Where the rubric examples are. */
  workDir: string;
  /** Hold the judge to this annotator's labels alone. */
  annotator?: string;
  metrics?: readonly string[];
  /** The id of a judge to lead with, in place of the one whose verdicts make the figures. */
  judge?: string;
}

/** The judge of the first session that has verdicts on the metric. */
function leadingJudge(sessions: readonly Session[], metric: string): string {
  for (const { state } of sessions) {
    const id = new Scorer(state).judgeOf(metric);
    if (state.judges.get(id)?.metrics.has(metric)) return id;
  }
  return sessions[0]?.state.judge?.id ?? RECORDED_JUDGE.id;
}

/** One metric's calibration. By default it is that of the judge whose verdicts make the figures. */
export function calibrationOf(
  sessions: readonly Session[],
  metric: string,
  { workDir, annotator, judge }: CalibrationChoice,
): MetricCalibration {
  const judgeId = judge ?? leadingJudge(sessions, metric);
  const sample = sampleOf(sessions, { metric, judgeId, annotator });
  return calibrateMetric(
    metric,
    judgeId,
    sample,
    sample.items.length > 0 ? exampleReplies(workDir, metric) : new Set(),
  );
}

function spendingOf(sessions: readonly Session[], id: string): Pick<JudgeCalibration, 'usage' | 'replies'> {
  const usage: Usage = { inputTokens: 0, outputTokens: 0 };
  let replies = 0;
  for (const { state } of sessions) {
    const spent = state.judges.get(id)?.usage;
    usage.inputTokens += spent?.inputTokens ?? 0;
    usage.outputTokens += spent?.outputTokens ?? 0;
    if (spent?.dollars !== undefined) usage.dollars = (usage.dollars ?? 0) + spent.dollars;
    for (const row of state.rows) if (row.marks[id]) replies += 1;
  }
  return { usage, replies };
}

/** Measures the sessions' judges against their audit labels, pooled. */
export function calibrate(sessions: readonly Session[], choice: CalibrationChoice): Calibration {
  const metricsIn = ({ state }: Session): string[] =>
    choice.judge === undefined ? metricsOf(state) : [...(state.judges.get(choice.judge)?.metrics ?? [])];
  const names = inMetricOrder(new Set(choice.metrics ?? sessions.flatMap(metricsIn)));
  const leading = new Map(names.map((metric) => [metric, calibrationOf(sessions, metric, choice)]));
  const records = sessions.flatMap(({ state }) => [...state.judges.values()]);
  const judges = [...new Map(records.map(({ info }) => [info.id, info])).values()].map((info) => {
    const own = [...leading]
      .filter(([metric]) => records.some((record) => record.info.id === info.id && record.metrics.has(metric)))
      .map(([metric, measured]): [string, MetricCalibration] => [
        metric,
        measured.judge === info.id ? measured : calibrationOf(sessions, metric, { ...choice, judge: info.id }),
      ]);
    return { ...info, ...spendingOf(sessions, info.id), metrics: Object.fromEntries(own) };
  });
  return { sessions: sessions.map(({ state }) => state.header.id), metrics: Object.fromEntries(leading), judges };
}
