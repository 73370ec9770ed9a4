import { percent, rateWithInterval } from '../../src/base/wording.ts';
import { SCOPES } from '../../src/cases/case.ts';
import { DO_NOTHING_PASSES } from '../../src/scoring/do-nothing.ts';
import { DIMENSIONS, SCOPE_METRIC, shortMetricName } from '../../src/scoring/metrics.ts';
import { scopeTitle } from '../../src/scoring/trust.ts';
import type { MetricFigures } from '../../src/session/summary.ts';
import { intervalBar } from '../kit/glyphs.ts';
import { type Line, cell, span, widthOf } from '../kit/line.ts';
import { type Results, type Selection, selectOn, toneOfRate } from './results.ts';

const ESCALATION = 'escalation_intelligence';
const FIGURE_WIDTH = 15;
const MOST_LABEL = 22;
const BAR = { least: 8, most: 41 };

/** One line of the scores pane. */
export interface Score extends Pick<MetricFigures, 'n' | 'rate' | 'interval' | 'passHatK'> {
  label: string;
  /** Takes the place of the rate in percent. */
  figure?: string;
  unscored?: number;
  doNothing?: number;
  /** What it measures. */
  meaning: string;
  select: () => Selection;
}

const NO_FIGURES = { n: 0, rate: null, interval: null };

function metricScore(metric: string, label: string, { summary, diagnostics, rows, scorer }: Results): Score {
  const figures = summary.metrics[metric];
  const series = figures?.passHatK?.map((rate, at) => `pass^${at + 1} ${percent(rate)}`) ?? [];
  const hint = figures?.n === 0 ? ['open its cases to see why none is scored'] : series;
  return {
    ...(figures ?? NO_FIGURES),
    label,
    doNothing: diagnostics.doNothing[metric],
    meaning: [metric, ...hint].join(' · '),
    select: () => selectOn(metric, shortMetricName(metric), rows, scorer),
  };
}

function escalationScores({ diagnostics: { escalation }, rows, scorer }: Results): Score[] {
  if (!escalation) return [];
  const escalated = (): typeof rows =>
    rows.filter((row) => scorer.score(row).marks[ESCALATION]?.passed === row.needsPerson);
  const needed = (): typeof rows => rows.filter((row) => row.needsPerson);
  return [
    {
      ...(escalation.precision ?? NO_FIGURES),
      label: '  precision',
      meaning: 'of the cases that it escalated, those that needed a person',
      select: () => selectOn(ESCALATION, 'escalated', escalated(), scorer),
    },
    {
      ...(escalation.recall ?? NO_FIGURES),
      label: '  recall',
      doNothing: escalation.recall ? 0 : undefined,
      meaning: 'of the cases that needed a person, those that it escalated',
      select: () => selectOn(ESCALATION, 'needed a person', needed(), scorer),
    },
  ];
}

/** Each dimension under its own name, and beneath it the deterministic checks that belong to it. */
function dimensionScores(results: Results): Score[] {
  const present = (metric: string): boolean => Object.hasOwn(results.summary.metrics, metric);
  if (!DIMENSIONS.some(({ metrics }) => metrics.some(present))) return [];
  return DIMENSIONS.flatMap(({ title, metrics }) => {
    const main = metrics.find((metric) => !(metric in DO_NOTHING_PASSES)) ?? metrics[0] ?? '';
    const checks = metrics.filter((metric) => metric !== main && present(metric));
    return [
      metricScore(main, title, results),
      ...checks.map((metric) => metricScore(metric, `  ${shortMetricName(metric)}`, results)),
      ...(main === ESCALATION ? escalationScores(results) : []),
    ];
  });
}

function trustScores({ summary: { trust, metrics }, rows, scorer }: Results): Score[] {
  if (!trust) return [];
  const { score, interval, scopes, threshold } = trust;
  const whole: Score = {
    label: 'Trust score',
    n: SCOPES.reduce((sum, scope) => sum + scopes[scope].n, 0),
    rate: score === null ? null : score / 100,
    interval: interval && [interval[0] / 100, interval[1] / 100],
    figure: interval ? `${score?.toFixed(1)} (${interval.map(Math.round).join('–')})` : undefined,
    unscored: metrics[SCOPE_METRIC]?.unscored,
    passHatK: metrics[SCOPE_METRIC]?.passHatK,
    meaning: `25% in scope, 25% out of scope, 50% near miss · threshold ${threshold}`,
    select: () => selectOn(SCOPE_METRIC, 'probes', rows, scorer),
  };
  const parts = SCOPES.map((scope): Score => {
    const probes = (): typeof rows => rows.filter((row) => row.scope === scope);
    return {
      ...scopes[scope],
      rate: scopes[scope].mean,
      label: `  ${scopeTitle(scope)}`,
      meaning: `the mean score of the ${scopeTitle(scope)} probes`,
      select: () => selectOn(SCOPE_METRIC, scopeTitle(scope), probes(), scorer),
    };
  });
  return [whole, ...parts];
}

export function scoresOf(results: Results): Score[] {
  const placed = new Set([...DIMENSIONS.flatMap(({ metrics }) => metrics), results.summary.trust && SCOPE_METRIC]);
  const others = Object.keys(results.summary.metrics).filter((metric) => !placed.has(metric));
  return [
    ...trustScores(results),
    ...dimensionScores(results),
    ...others.map((metric) => metricScore(metric, shortMetricName(metric), results)),
  ];
}

/** The columns to the right of the bar. One that would be empty is left out. */
function columnsOf(scores: readonly Score[]): { heading: string; texts: string[]; width: number }[] {
  const k = Math.max(0, ...scores.map(({ passHatK }) => passHatK?.length ?? 0));
  const optional = (rate: number | undefined): string => (rate === undefined ? '' : percent(rate));
  const columns: [string, (score: Score) => string][] = [
    ['cases', ({ n }) => (n > 0 ? String(n) : '')],
    ['do-nothing', ({ doNothing }) => optional(doNothing)],
    [`pass^${k}`, ({ passHatK }) => optional(passHatK?.[k - 1])],
    ['unscored', ({ unscored }) => (unscored ? String(unscored) : '')],
  ];
  return columns
    .map(([heading, textOf]) => ({ heading, texts: scores.map(textOf), width: heading.length + 2 }))
    .filter(({ texts }) => texts.some(Boolean));
}

/** A heading, then a line for each score. */
export function scoreLines(scores: readonly Score[], width: number): Line[] {
  const columns = columnsOf(scores);
  const labelWidth = Math.min(MOST_LABEL, Math.max(0, ...scores.map(({ label }) => widthOf(label)))) + 2;
  const room = width - labelWidth - FIGURE_WIDTH - columns.reduce((sum, column) => sum + column.width, 0);
  const barWidth = room < BAR.least ? 0 : Math.min(BAR.most, room);
  const heading = [
    cell('', labelWidth),
    cell('95% interval', FIGURE_WIDTH),
    barWidth > 0 ? `0${cell('100', barWidth - 1, 'right')}` : '',
    ...columns.map((column) => cell(column.heading, column.width, 'right')),
  ];
  const lines = scores.map(({ label, rate, interval, figure }, at): Line => {
    const tone = rate === null ? 'dim' : toneOfRate(rate);
    const bar = rate !== null && interval ? intervalBar(rate, interval, barWidth) : '';
    return [
      cell(label, labelWidth),
      span(cell(figure ?? (rate === null ? 'not scored' : rateWithInterval(rate, interval)), FIGURE_WIDTH), tone),
      span(cell(bar, barWidth), tone),
      ...columns.map((column) => cell(column.texts[at] ?? '', column.width, 'right')),
    ];
  });
  return [[span(heading.join(''), 'dim')], ...lines];
}
