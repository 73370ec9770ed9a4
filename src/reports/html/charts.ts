// Charts as inline SVG and styled elements, so that they need no script. Each figure is also written out beside them.
import { type Cell, isImprovement, isRegression } from '../../analysis/compare/comparison.ts';
import { changeWithInterval } from '../../analysis/compare/wording.ts';
import { percent } from '../../base/wording.ts';
import { shortMetricName } from '../../scoring/metrics.ts';
import type { Interval } from '../../stats/rates.ts';
import { type Markup, markup } from '../markup.ts';

const RADIUS = 100;
const RINGS = [0.25, 0.5, 0.75, 1];

export const toneOf = (rate: number): string => (rate >= 0.9 ? 'good' : rate >= 0.7 ? 'warn' : 'bad');
export const toneOfChange = (cell: Cell): string =>
  isRegression(cell) ? 'bad' : isImprovement(cell) ? 'good' : 'flat';

const along = (share: number): string => `${(Math.max(0, Math.min(1, share)) * 100).toFixed(1)}%`;

export interface Tick {
  at: number;
  kind: 'baseline' | 'floor';
  title: string;
}

/** A point and its interval on a track from 0 to 1. */
export function track(point: number | null, interval: Interval | null, tone: string, ticks: Tick[] = []): Markup {
  const span = interval && `left:${along(interval[0])};width:${along(interval[1] - interval[0])}`;
  return markup`<span class="track ${tone}" aria-hidden="true">${[
    span && markup`<i class="interval" style="${span}"></i>`,
    ticks.map(({ at, kind, title }) => markup`<i class="${kind}" style="left:${along(at)}" title="${title}"></i>`),
    point !== null && markup`<i class="point" style="left:${along(point)}"></i>`,
  ]}</span>`;
}

export function barRow(name: Markup | string, bar: Markup, figure: string, aside: string): Markup {
  return markup`<div class="bar"><span>${name}</span>${bar}<b>${figure}</b><small>${aside}</small></div>`;
}

/** Each paired difference with its interval, about a line at no change. */
export function differenceChart(cells: readonly Cell[]): Markup {
  const reach = 1.1 * Math.max(0.05, ...cells.flatMap(({ interval }) => interval.map(Math.abs)));
  const at = (difference: number): number => 0.5 + difference / reach / 2;
  const zero: Tick = { at: 0.5, kind: 'floor', title: 'No change' };
  return markup`${cells.map((cell) =>
    barRow(
      shortMetricName(cell.metric),
      track(at(cell.difference), [at(cell.interval[0]), at(cell.interval[1])], toneOfChange(cell), [zero]),
      changeWithInterval(cell),
      isRegression(cell) ? '▼ worse' : isImprovement(cell) ? '▲ better' : '',
    ),
  )}`;
}

export interface Axis {
  metric: string;
  rate: number;
  baseline: number | undefined;
}

export function radar(axes: readonly Axis[]): Markup {
  const place = (axis: number, share: number): [x: number, y: number] => {
    const angle = (2 * Math.PI * axis) / axes.length;
    return [
      Math.round(10 * RADIUS * share * Math.sin(angle)) / 10,
      Math.round(-10 * RADIUS * share * Math.cos(angle)) / 10,
    ];
  };
  const shape = (kind: string, shares: readonly number[]): Markup =>
    markup`<polygon class="${kind}" points="${shares.map((share, axis) => place(axis, share).join(',')).join(' ')}"/>`;
  const spokes = axes.map(({ metric, rate }, axis) => {
    const [[x, y], [labelX, labelY], [dotX, dotY]] = [place(axis, 1), place(axis, 1.12), place(axis, rate)];
    const anchor = Math.abs(x) < 1 ? 'middle' : x > 0 ? 'start' : 'end';
    return markup`<line x2="${x}" y2="${y}"/><circle cx="${dotX}" cy="${dotY}" r="2.5"/><text x="${labelX}" y="${labelY + 3}" text-anchor="${anchor}">${shortMetricName(metric)}</text>`;
  });
  const earlier = axes.flatMap(({ baseline }) => baseline ?? []);
  const label = axes.map(({ metric, rate }) => `${shortMetricName(metric)} ${percent(rate)}`).join(', ');
  return markup`<svg class="radar" viewBox="-190 -130 380 260" role="img" aria-label="${label}">${[
    RINGS.map((ring) => shape('ring', Array<number>(axes.length).fill(ring))),
    earlier.length === axes.length && shape('before', earlier),
    shape(
      'now',
      axes.map(({ rate }) => rate),
    ),
    spokes,
  ]}</svg>`;
}
