import { type Comparison, isImprovement, isRegression } from '../../analysis/compare/comparison.ts';
import { describeCell, signedPoints } from '../../analysis/compare/wording.ts';
import { count, percent, rateWithInterval } from '../../base/wording.ts';
import { shortMetricName } from '../../scoring/metrics.ts';
import type { SliceFigures } from '../../session/slices.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import { casesIn } from '../session-blocks.ts';
import { toneOf, toneOfChange } from './charts.ts';

const MOST_SLICES = 40;

interface Tile {
  tone: string;
  figure: string;
  aside: string;
  title: string;
  /** The outcome that a click shows in the explorer. */
  shows: string;
}

/** Slices by metrics. Each tile opens onto its cases. */
function heatMap(
  slices: readonly SliceFigures[],
  metrics: readonly string[],
  tileOf: (slice: SliceFigures, metric: string) => Tile | undefined,
): Markup {
  const tile = (figures: SliceFigures, metric: string): Markup => {
    const found = tileOf(figures, metric);
    if (!found) return markup`<td class="none">–</td>`;
    const { tone, figure, aside, title, shows } = found;
    return markup`<td><button class="${tone}" title="${title}" data-slice="${figures.slice}" data-metric="${metric}" data-outcome="${shows}"><b>${figure}</b><small>${aside}</small></button></td>`;
  };
  const head = metrics.map((metric) => markup`<th scope="col">${shortMetricName(metric)}</th>`);
  const rows = slices
    .slice(0, MOST_SLICES)
    .map(
      (figures) =>
        markup`<tr><th scope="row">${figures.slice} <small>${casesIn(figures)}</small></th>${metrics.map((metric) => tile(figures, metric))}</tr>`,
    );
  const rest = slices.length > MOST_SLICES && markup`<p>These are the largest of ${count(slices.length, 'slice')}.</p>`;
  return markup`<div class="scroll"><table class="heat"><thead><tr><td></td>${head}</tr></thead><tbody>${rows}</tbody></table></div>${rest}`;
}

export function rateMap(slices: readonly SliceFigures[], metrics: readonly string[]): Content {
  const map = heatMap(slices, metrics, ({ slice, metrics: own }, metric) => {
    const { rate = null, interval = null, n = 0 } = own[metric] ?? {};
    if (rate === null) return undefined;
    return {
      tone: toneOf(rate),
      figure: percent(rate),
      aside: `${interval?.map((end) => Math.round(end * 100)).join('–')}, n=${n}`,
      title: `${metric} in ${slice}: ${rateWithInterval(rate, interval)} of ${count(n, 'case')}`,
      shows: rate < 1 ? 'failed' : '',
    };
  });
  return markup`${map}<p class="legend">Pass rates with their 95% intervals: green from 90%, amber from 70%, red below. Choose a tile to see its cases.</p>`;
}

export function changeMap(slices: readonly SliceFigures[], { overall, slices: cells, flips }: Comparison): Content {
  const byPlace = new Map(cells.map((cell) => [JSON.stringify([cell.slice, cell.metric]), cell]));
  const metrics = overall.map(({ metric }) => metric);
  const flipped = new Set(flips.map(({ slice }) => slice));
  const changed = slices.filter(({ slice }) => flipped.has(slice));
  if (changed.length === 0) return markup`<p>No case flipped.</p>`;
  const map = heatMap(changed, metrics, ({ slice }, metric) => {
    const cell = byPlace.get(JSON.stringify([slice, metric]));
    if (!cell) return undefined;
    const { regressed, improved, difference, n } = cell;
    const moved = regressed + improved > 0;
    return {
      tone: moved ? toneOfChange(cell) : 'still',
      figure: `${isRegression(cell) ? '▼ ' : isImprovement(cell) ? '▲ ' : ''}${signedPoints(difference)}`,
      aside: moved ? `${regressed}↓ ${improved}↑ of ${n}` : `n=${n}`,
      title: moved ? describeCell(cell) : 'No case flipped.',
      shows: moved ? 'flipped' : '',
    };
  });
  const still = slices.length - changed.length;
  return markup`${map}<p class="legend">▼ and ▲ are significant; blue is within chance.${still > 0 && ` No case flipped in ${count(still, 'other slice')}.`}</p>`;
}
