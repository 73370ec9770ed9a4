import { safeLine } from '../../base/safe-text.ts';
import { textTable } from '../../base/text-table.ts';
import { count, rateWithInterval } from '../../base/wording.ts';
import type { Calibration } from './calibrate.ts';
import type { MetricCalibration } from './metric-calibration.ts';
import { cautionsOf, costText, figuresOf, kappaWithInterval } from './wording.ts';

const DISAGREEMENTS_SHOWN = 10;

/** The confusion matrix, without the named levels that nobody used. */
export function confusionRows({ levels, confusion }: MetricCalibration): string[][] {
  const isUsed = (_: unknown, level: number): boolean =>
    levels.length === 2 || confusion.some((row, at) => (row[level] ?? 0) + (confusion[level]?.[at] ?? 0) > 0);
  return [
    ['label\\judge', ...levels.filter(isUsed)],
    ...confusion.map((row, level) => [levels[level] ?? '', ...row.filter(isUsed).map(String)]).filter(isUsed),
  ];
}

/** The judges of one metric, side by side. There are no rows where it has only one. */
export function judgeRows({ judges, metrics }: Calibration, metric: string): string[][] {
  const rows = judges.flatMap((judge) => {
    const measured = judge.metrics[metric];
    if (measured === undefined) return [];
    const name = safeLine(
      judges.some((other) => other !== judge && other.model === judge.model) ? judge.id : judge.model,
    );
    const agreement = rateWithInterval(measured.agreement, null);
    const mark = metrics[metric]?.judge === judge.id ? '*' : ' ';
    const decided = `${measured.n}/${measured.n + measured.labels.undecided}`;
    return [[`${mark} ${name}`, decided, kappaWithInterval(measured), agreement, costText(judge)]];
  });
  return rows.length > 1 ? [['  judge', 'decided', 'kappa', 'agree', 'cost'], ...rows] : [];
}

function disagreementLines({ disagreements }: MetricCalibration): string[] {
  if (disagreements.length === 0) return [];
  const shown = disagreements
    .slice(0, DISAGREEMENTS_SHOWN)
    .map(({ caseId, trial, label, verdict, note, prompt, example }) => [
      `${safeLine(caseId)}${trial > 0 ? ` (trial ${trial})` : ''}`,
      `label ${label}, judge ${verdict}`,
      `${example ? '[rubric example] ' : ''}${safeLine(note ?? prompt).slice(0, 70)}`,
    ]);
  const more = disagreements.length > shown.length ? `, the first ${shown.length} (--json has all)` : '';
  return [`${count(disagreements.length, 'disagreement')}${more}:`, ...textTable(shown)];
}

function metricLines(calibration: Calibration, metric: string, measured: MetricCalibration): string[] {
  const parts = [
    textTable(figuresOf(measured).map(({ name, text, gloss }) => [name, text, safeLine(gloss)])),
    measured.n > 0 ? textTable(confusionRows(measured)) : [],
    measured.labels.audit > 0 ? textTable(judgeRows(calibration, metric)) : [],
    disagreementLines(measured),
    cautionsOf(measured),
  ].filter((lines) => lines.length > 0);
  return [
    safeLine(`${metric}, judge ${measured.judge}`),
    ...parts.flatMap((lines) => [...lines.map((line) => `  ${line}`), '']),
  ];
}

export function calibrationLines(calibration: Calibration): string[] {
  const metrics = Object.entries(calibration.metrics);
  const isLabelled = ([, { labels }]: [string, MetricCalibration]): boolean => labels.audit + labels.review > 0;
  const unlabelled = metrics.filter((entry) => !isLabelled(entry)).map(([metric]) => safeLine(metric));
  const lines = metrics.filter(isLabelled).flatMap(([metric, measured]) => metricLines(calibration, metric, measured));
  if (lines.length > 0 && unlabelled.length === 0) return lines.slice(0, -1);
  return [
    ...lines,
    `Uncalibrated, with no labels: ${unlabelled.join(', ') || 'nothing has been judged either'}.`,
    `Label some blind with "trustdeck label ${calibration.sessions[0]}", or bring your own with "trustdeck labels import".`,
  ];
}
