import { markOfOption, optionScores, shortMetricName } from '../../src/scoring/metrics.ts';
import type { Verdict } from '../../src/scoring/verdict.ts';
import { passGlyph } from '../kit/glyphs.ts';
import { type Line, cell, lineWidth, span, widthOf } from '../kit/line.ts';
import { wrapped } from '../kit/wrap.ts';
import type { CaseView } from './use-case.ts';

const LONGEST_NAME = 16;

const wordsOf = ({ option, reason }: Verdict): string => (option ? `– ${option}. ${reason}` : reason);

/** Audit labels replace no verdict, so they stand beneath it. */
function auditLines({ labels, scope }: CaseView['row'], metric: string, nameWidth: number, width: number): Line[] {
  return labels.flatMap(({ label, annotator, note, ...given }) => {
    const mark = given.mode === 'audit' && given.metric === metric && label && markOfOption(metric, label, scope);
    if (!mark) return [];
    const lead = [span(cell('audit', nameWidth + 1, 'right'), 'dim'), ' ', passGlyph(mark.passed), ' '];
    return wrapped(`${label}, by ${annotator}${note ? `: ${note}` : ''}`, width, { lead, tone: 'dim' });
  });
}

/** A metric's verdict and reason. Where a label or the trace changed it, the judge's own stays beneath. */
function metricLines(
  { record, row, metric: selected }: CaseView,
  metric: string,
  nameWidth: number,
  width: number,
): Line[] {
  const verdict = record.metrics[metric];
  const name = span(cell(shortMetricName(metric), nameWidth), metric === selected ? 'selected' : 'strong');
  const lead = [passGlyph(verdict?.passed), ' ', name, ' '];
  if (!verdict) return wrapped('Not judged yet.', width, { lead, tone: 'dim' });
  const { judged } = verdict;
  const judgesLead = [span(cell('judge', nameWidth + 1, 'right'), 'dim'), ' ', passGlyph(judged?.passed), ' '];
  return [
    ...wrapped(judged ? verdict.reason : wordsOf(verdict), width, {
      lead,
      tone: verdict.passed === null ? 'dim' : undefined,
    }),
    ...(judged ? wrapped(wordsOf(judged), width, { lead: judgesLead, tone: 'dim' }) : []),
    ...(judged?.passed === null ? [] : auditLines(row, metric, nameWidth, width)),
  ];
}

/** Every metric's glyph and name, flowed into lines. */
function chipLines({ metrics, metric: selected, record }: CaseView, width: number): Line[] {
  const lines: Line[] = [];
  for (const metric of metrics) {
    const chip = [
      passGlyph(record.metrics[metric]?.passed),
      ' ',
      span(shortMetricName(metric), metric === selected ? 'title' : 'dim'),
    ];
    const last = lines.at(-1);
    if (last && lineWidth(last) + 2 + lineWidth(chip) <= width) lines[lines.length - 1] = [...last, '  ', ...chip];
    else lines.push(chip);
  }
  return lines;
}

function optionLines({ metric, row }: CaseView): Line[] {
  const options = metric === undefined ? [] : Object.keys(optionScores(metric, row.scope));
  const keyed = options.flatMap((option, at) => [span(` [${at + 1}]`, 'accent'), span(` ${option}`, 'dim')]);
  return options.length > 2 ? [[span('  press', 'dim'), ...keyed]] : [];
}

/** Each metric with its reason, where `height` lines hold them all, and otherwise the reason of the selected one. */
export function verdictLines(view: CaseView, width: number, height: number): Line[] {
  const { metrics, metric } = view;
  if (metric === undefined) return [];
  const widthFor = (names: readonly string[]): number =>
    Math.min(LONGEST_NAME, Math.max(...names.map((name) => widthOf(shortMetricName(name)))));
  if (metrics.length <= height) {
    const all = metrics.flatMap((name) => metricLines(view, name, widthFor(metrics), width));
    if (all.length <= height) return [...all, ...optionLines(view)].slice(0, height);
  }
  const chips = metrics.length > 1 ? chipLines(view, width).slice(0, Math.max(0, height - 2)) : [];
  return [...chips, ...metricLines(view, metric, widthFor([metric]), width), ...optionLines(view)].slice(0, height);
}
