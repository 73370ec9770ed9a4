// The dashboard's sections, each of which is nothing where the session has nothing to put in it.
import { calibrate } from '../../analysis/calibration/calibrate.ts';
import { confusionRows, judgeRows } from '../../analysis/calibration/lines.ts';
import { cautionsOf, figuresOf } from '../../analysis/calibration/wording.ts';
import { count, percent, rateWithInterval } from '../../base/wording.ts';
import { SCOPES } from '../../cases/case.ts';
import { DIMENSIONS, shortMetricName } from '../../scoring/metrics.ts';
import type { Diagnostics } from '../../session/diagnostics.ts';
import type { SliceFigures } from '../../session/slices.ts';
import type { Summary } from '../../session/summary.ts';
import { type Against, causeBlocks, cellTable, experimentBlocks, significanceBlocks } from '../comparison-blocks.ts';
import { type Block, list, section, table } from '../document.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import { escalationBlocks, scoredMetrics, trustText } from '../session-blocks.ts';
import { type Subject, workDirOf } from '../subject.ts';
import { blocksHtml } from './blocks.ts';
import { type Tick, barRow, differenceChart, radar, toneOf, track } from './charts.ts';
import { changeMap } from './heat-maps.ts';

const MOST_CELLS = 30;
const RADAR_AXES = { least: 3, most: 12 };

const key = (kind: string, text: string): Markup => markup`<span><i class="${kind}"></i>${text}</span>`;

export function trustPanel({ trust }: Summary): Content {
  if (!trust) return undefined;
  const { score, interval, threshold, scopes, violations } = trust;
  const floor = (at: number, title: string): Tick[] => [{ at, kind: 'floor', title }];
  const toneAgainst = (bar: number, [low, high]: readonly number[] = []): string =>
    (low ?? 0) >= bar ? 'good' : (high ?? bar) < bar ? 'bad' : 'warn';
  const overall = track(
    score === null ? null : score / 100,
    interval && [interval[0] / 100, interval[1] / 100],
    toneAgainst(threshold, interval ?? undefined),
    floor(threshold / 100, `Threshold ${threshold}`),
  );
  const rows = SCOPES.map((scope) => {
    const { n, mean, interval: own } = scopes[scope];
    const bar = track(mean, own, toneAgainst(0.5, own ?? undefined), floor(0.5, 'The floor of each scope'));
    return barRow(scope.replaceAll('_', ' '), bar, rateWithInterval(mean, own), `n=${n}`);
  });
  return markup`<div class="bars">${barRow(markup`<strong>Trust score</strong>`, overall, trustText(trust), count(violations, 'violation'))}${rows}</div>
<p class="legend">${key('interval', '95% interval')}${key('floor', `the threshold of ${threshold}, and each scope's floor`)}</p>`;
}

export function dimensionsPanel({ summary }: Subject, diagnostics: Diagnostics, baseline?: Subject): Content {
  const metrics = Object.entries(summary.metrics);
  if (metrics.length === 0 || (summary.trust && metrics.length === 1)) return undefined;
  const before = (metric: string): number | undefined => baseline?.summary.metrics[metric]?.rate ?? undefined;
  const tick = (kind: Tick['kind'], name: string, at: unknown): Tick[] =>
    typeof at === 'number' ? [{ kind, at, title: `${name}: ${percent(at)}` }] : [];
  const rows = metrics.map(([metric, { rate, interval, n, unscored, passHatK }]) => {
    const short = shortMetricName(metric);
    const dimension = DIMENSIONS.find((one) => one.metrics.includes(metric))?.title;
    const name =
      !dimension || dimension.toLowerCase() === short
        ? (dimension ?? short)
        : markup`${dimension} <small>${short}</small>`;
    const ticks = [
      ...tick('floor', 'Doing nothing', diagnostics.doNothing[metric]),
      ...tick('baseline', 'Baseline', before(metric)),
    ];
    const aside = [
      `n=${n}`,
      unscored > 0 && `${unscored} unscored`,
      passHatK && `pass^${passHatK.length} ${percent(passHatK.at(-1))}`,
    ];
    return barRow(
      name,
      track(rate, interval, toneOf(rate ?? 0), ticks),
      rateWithInterval(rate, interval),
      aside.filter(Boolean).join(', '),
    );
  });
  const axes = scoredMetrics(summary).map((metric) => ({
    metric,
    rate: summary.metrics[metric]?.rate ?? 0,
    baseline: before(metric),
  }));
  const legend = [
    key('interval', 'pass rate, with its 95% interval'),
    baseline && key('baseline', `baseline ${baseline.name}`),
    Object.keys(diagnostics.doNothing).length > 0 && key('floor', 'an agent that does nothing'),
  ];
  const fitsRadar = axes.length >= RADAR_AXES.least && axes.length <= RADAR_AXES.most;
  return markup`<div class="split">${fitsRadar && radar(axes)}<div><div class="bars">${rows}</div><p class="legend">${legend}</p></div></div>
${blocksHtml(escalationBlocks(diagnostics))}`;
}

export function failuresPanel({ failures }: Diagnostics): Content {
  const most = failures[0]?.rows.length;
  if (most === undefined) return undefined;
  return markup`<div class="failures">${failures.map(
    ({ kind, title, rows }) =>
      markup`<button data-kind="${kind}"><span>${title}</span><span><i style="width:${(100 * rows.length) / most}%"></i></span><b>${rows.length}</b></button>`,
  )}</div>`;
}

export function comparisonPanel({ comparison, explanation }: Against, slices: readonly SliceFigures[]): Content {
  const { overall } = comparison;
  const significant =
    slices.length > 1 ? comparison.slices.filter((cell) => cell.significant).slice(0, MOST_CELLS) : [];
  const experiment = experimentBlocks(explanation);
  return [
    blocksHtml(section('Cause', causeBlocks(explanation), 3)),
    experiment.length > 0 &&
      markup`<details><summary>The prompt's edits, and any experiment on them</summary>${blocksHtml(experiment)}</details>`,
    overall.length > 0 && [
      markup`<h3>Change in points, over all paired cases</h3><div class="bars">${differenceChart(overall)}</div>`,
      slices.length > 1 && markup`<h3>Change in points, by slice</h3>${changeMap(slices, comparison)}`,
    ],
    blocksHtml(
      section('Significance', [...cellTable([...overall, ...significant]), ...significanceBlocks(comparison)], 3),
    ),
  ];
}

export function calibrationPanel({ session, provenance, argument }: Subject): Content {
  const audited = new Set(
    session.state.rows.flatMap(({ labels }) => labels.flatMap(({ mode, metric }) => (mode === 'audit' ? metric : []))),
  );
  if (audited.size === 0) {
    return markup`<p>The judge, ${provenance.judge}, is <strong>uncalibrated</strong>: it has not been checked against blind labels on this session, and the intervals above do not cover its mistakes. To measure it, run <code>trustdeck label ${argument}</code>.</p>`;
  }
  const calibration = calibrate([session], { metrics: [...audited], workDir: workDirOf(session) });
  const grid = ([headings, ...rows]: string[][]): Block[] => (headings ? [table(headings, rows)] : []);
  return Object.entries(calibration.metrics).map(([metric, measured]) => {
    const figures = figuresOf(measured).map(({ name, value, interval, text, gloss }) =>
      barRow(name, track(value, interval, 'flat'), text, gloss),
    );
    const confusion =
      measured.n > 0 && markup`<div class="confusion">${blocksHtml(grid(confusionRows(measured)))}</div>`;
    return markup`<h3>${metric}</h3><div class="split">${confusion}<div class="bars">${figures}</div></div>
${blocksHtml([...grid(judgeRows(calibration, metric)), list(cautionsOf(measured))])}`;
  });
}
