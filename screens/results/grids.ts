import { count, percent, rateWithInterval } from '../../src/base/wording.ts';
import { BEHAVIOURS, SCOPE_METRIC, shortMetricName } from '../../src/scoring/metrics.ts';
import type { Row } from '../../src/session/state.ts';
import type { MetricFigures } from '../../src/session/summary.ts';
import type { HeatMapContent } from '../kit/heat-map.ts';
import { type Span, span } from '../kit/line.ts';
import { type Results, type Selection, selectOn, toneOfRate } from './results.ts';

export interface Grid extends HeatMapContent {
  title: string;
  describe: (row: number, column: number) => string;
  select: (row: number, column: number) => Selection;
}

/** The more that fail, the darker the shade, so that the map reads without colour too. */
function heatOf(rate: number): Span {
  const shade = rate >= 0.9 ? '' : rate >= 0.7 ? '░' : rate >= 0.5 ? '▒' : '█';
  return span(shade ? shade + percent(rate).padStart(4) : percent(rate), toneOfRate(rate));
}

function metricGrid({ summary, slices, scorer }: Results): Grid {
  const metrics = Object.keys(summary.metrics);
  const columns = metrics.map(shortMetricName);
  const figuresAt = (row: number, column: number): MetricFigures | undefined =>
    slices[row]?.metrics[metrics[column] ?? ''];
  const nameAt = (row: number, column: number): string => `${slices[row]?.slice} · ${columns[column]}`;
  return {
    title: 'By intent',
    rows: slices.map(({ slice }) => slice),
    columns,
    cellOf(row, column) {
      const figures = figuresAt(row, column);
      return typeof figures?.rate === 'number' ? heatOf(figures.rate) : span(figures ? '?' : '·', 'dim');
    },
    describe(row, column) {
      const { n = 0, rate = null, interval = null, unscored = 0 } = figuresAt(row, column) ?? {};
      const errors = slices[row]?.counts.errors ?? 0;
      const parts = [
        n > 0 ? `${rateWithInterval(rate, interval)} of ${count(n, 'case')}` : 'no case scored',
        unscored > 0 && `${unscored} unscored`,
        errors > 0 && count(errors, 'error'),
      ];
      return `${nameAt(row, column)}: ${parts.filter(Boolean).join(', ')}`;
    },
    select: (row, column) => selectOn(metrics[column] ?? '', nameAt(row, column), slices[row]?.rows ?? [], scorer),
  };
}

/** Probes have one metric, so their map counts what the agent did in each scope. */
function behaviourGrid({ slices, scorer }: Results): Grid {
  const columns: string[] = [...BEHAVIOURS, 'other'];
  const cells = slices.map(({ slice, rows }) => {
    const behaved = columns.map((): Row[] => []);
    for (const row of rows) {
      const option = scorer.score(row).marks[SCOPE_METRIC]?.option;
      behaved.at(columns.indexOf(option ?? ''))?.push(row);
    }
    return behaved.map((probes, at) => selectOn(SCOPE_METRIC, `${slice} · ${columns[at]}`, probes, scorer));
  });
  const select = (row: number, column: number): Selection =>
    cells[row]?.[column] ?? { title: '', rows: [], failed: [] };
  return {
    title: 'By behaviour',
    rows: slices.map(({ slice }) => slice),
    columns,
    cellOf(row, column) {
      const { rows, failed } = select(row, column);
      if (failed.length > 0) return span(`✘${rows.length}`, 'bad');
      return rows.length > 0 ? span(String(rows.length), BEHAVIOURS[column] ? 'good' : 'warn') : span('·', 'dim');
    },
    describe(row, column) {
      const { title, rows, failed } = select(row, column);
      const kind = BEHAVIOURS[column] ? '' : ' (unscored, or labelled only pass or fail)';
      return `${title}${kind}: ${count(rows.length, 'reply', 'replies')}, ${failed.length} failed`;
    },
    select,
  };
}

export function gridOf(results: Results): Grid {
  const { trust, metrics } = results.summary;
  const onlyProbes = trust && Object.keys(metrics).every((metric) => metric === SCOPE_METRIC);
  return onlyProbes ? behaviourGrid(results) : metricGrid(results);
}
