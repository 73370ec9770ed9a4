import type { Calibration } from '../../src/analysis/calibration/calibrate.ts';
import { judgeRows } from '../../src/analysis/calibration/lines.ts';
import type { Disagreement, MetricCalibration } from '../../src/analysis/calibration/metric-calibration.ts';
import { cautionsOf, figuresOf } from '../../src/analysis/calibration/wording.ts';
import { textTable } from '../../src/base/text-table.ts';
import { shortMetricName } from '../../src/scoring/metrics.ts';
import type { Session } from '../../src/session/session.ts';
import type { Row } from '../../src/session/state.ts';
import { conversationExhibits, exhibitLines } from '../audit/audit-lines.ts';
import { intervalBar } from '../kit/glyphs.ts';
import { type Line, cell, joined, lineWidth, span } from '../kit/line.ts';
import { wrapped } from '../kit/wrap.ts';

const BAR_WIDTH = 30;
const BARS_FROM_WIDTH = 96;

/** The metrics' names, from far enough along that the chosen one is in view. */
export function tabsLine({ metrics }: Calibration, chosen: string, width: number): Line {
  const tabs = Object.entries(metrics).map(([metric, { labels }]): Line => {
    const name = `${shortMetricName(metric)}${labels.audit > 0 ? ` ${labels.audit}` : ''}`;
    return [metric === chosen ? span(`[${name}]`, 'title') : span(` ${name} `, labels.audit > 0 ? undefined : 'dim')];
  });
  const at = Object.keys(metrics).indexOf(chosen);
  let first = 0;
  while (first < at && lineWidth(joined(tabs.slice(first, at + 1), ' ')) > width - 2) first += 1;
  return joined(tabs.slice(first), ' ');
}

export function figureLines(measured: MetricCalibration, width: number): Line[] {
  // Where room is short, the first pair of annotators stands for the rest.
  const shown = width >= BARS_FROM_WIDTH ? measured : { ...measured, annotators: measured.annotators.slice(0, 1) };
  return figuresOf(shown).map(({ name, text, gloss, value, interval }) => {
    const drawn = width >= BARS_FROM_WIDTH && value !== null && interval !== null;
    const scale = drawn
      ? intervalBar(Math.max(0, value), [Math.max(0, interval[0]), Math.max(0, interval[1])], BAR_WIDTH)
      : '';
    return [
      cell(name, 12),
      span(width >= BARS_FROM_WIDTH ? cell(text, 24) : `${text}  `, 'strong'),
      drawn && span(`${scale}  `, 'accent'),
      span(gloss, 'dim'),
    ];
  });
}

export function tableLines(rows: readonly string[][]): Line[] {
  return textTable(rows).map((row, at) => [span(row, at === 0 ? 'dim' : undefined)]);
}

/** The judges side by side, and then the cautions. */
export function noteLines(
  calibration: Calibration,
  metric: string,
  measured: MetricCalibration,
  width: number,
): Line[] {
  const cautions = cautionsOf(measured).flatMap((text) => wrapped(text, width, { lead: [span('! ', 'warn')] }));
  return [...(measured.labels.audit > 0 ? tableLines(judgeRows(calibration, metric)) : []), ...cautions];
}

export function disagreementLine({ label, verdict, note, prompt, example }: Disagreement, named: boolean): Line {
  const width = named ? 10 : 5;
  return [
    span('label ', 'dim'),
    cell(label, width),
    span('judge ', 'dim'),
    span(cell(verdict, width + 1), 'bad'),
    example && span('example ', 'good'),
    prompt,
    !!note && span(`  ${note}`, 'warn'),
  ];
}

/** Both sides of a disagreement, and then what was said. */
export function previewLines(
  session: Session,
  row: Row,
  metric: string,
  judge: string,
  shown: Disagreement,
  width: number,
): Line[] {
  const detail = session.detail(row);
  const sides = [
    { title: 'Label', text: [`${shown.label}, by ${shown.annotator}`, shown.note] },
    { title: 'Judge', text: [shown.verdict, detail.verdicts[judge]?.[metric]?.reason] },
  ].map(({ title, text }) => ({ title, text: text.filter(Boolean).join(': ') }));
  return exhibitLines([...sides, ...conversationExhibits(detail)], width);
}
