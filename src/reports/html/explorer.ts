import { Pairing } from '../../analysis/compare/pairing.ts';
import { count } from '../../base/wording.ts';
import { inTurns } from '../../cases/probes/probe.ts';
import { shortMetricName } from '../../scoring/metrics.ts';
import type { Diagnostics } from '../../session/diagnostics.ts';
import { Scorer } from '../../session/scorer.ts';
import type { SliceFigures } from '../../session/slices.ts';
import type { Row } from '../../session/state.ts';
import type { Against } from '../comparison-blocks.ts';
import { type Markup, markup } from '../markup.ts';
import { OUTCOMES, outcomeOf } from '../outcome.ts';
import type { Subject } from '../subject.ts';
import { type Change, caseEntry } from './case-entry.ts';

const ORDER = ['regressed', ...OUTCOMES];

function select(name: string, label: string, options: readonly (readonly [value: string, text: string])[]): Markup {
  const items = options.map(([value, text]) => markup`<option value="${value}">${text}</option>`);
  return markup`<select name="${name}" aria-label="${label}"><option value="">Any ${label}</option>${items}</select>`;
}

/** The trials that most need reading, with each slice taking its turn so that none is crowded out. */
function chosenRows(slices: readonly SliceFigures[], groupOf: (row: Row) => string, most: number): Row[] {
  const chosen: Row[][] = [];
  let room = most;
  for (const group of ORDER) {
    const each = slices.map(({ rows }) => rows.filter((row) => groupOf(row) === group).slice(0, room));
    const kept = new Set(inTurns(each).slice(0, room));
    chosen.push(each.flat().filter((row) => kept.has(row)));
    room -= kept.size;
    if (room === 0) break;
  }
  return chosen.flat();
}

/** The case explorer, a case at a time. `filter.js` narrows it; without scripts it is a plain list. */
export function* explorer(
  { session, summary, argument }: Subject,
  { slices, diagnostics, against }: { slices: readonly SliceFigures[]; diagnostics: Diagnostics; against?: Against },
  most: number,
): Generator<Markup> {
  const scorer = new Scorer(session.state);
  const flips = new Map(against?.comparison.flips.map((flip) => [flip.caseId, flip]));
  const pairing = against && new Pairing(against.baseline.session.state, session.state);
  const changeOf = (row: Row): Change | undefined => {
    const flip = flips.get(row.caseId);
    const was = flip && pairing?.trials(row.caseId).find(([, is]) => is === row)?.[0];
    return was && against && { flip, was, baseline: against.baseline.session };
  };
  const groupOf = (row: Row): string =>
    flips.get(row.caseId)?.regressed.length ? 'regressed' : outcomeOf(scorer.score(row));
  const rows = chosenRows(slices, groupOf, most);
  const total = slices.reduce((sum, slice) => sum + slice.rows.length, 0);
  if (rows.length < total) {
    yield markup`<p class="notice">This file holds ${count(rows.length, 'case')} of ${total.toLocaleString('en-US')}, failures first; the figures above count them all. For more, use <code>--max-cases</code> or <code>trustdeck report ${argument} --format csv</code>.</p>`;
  }
  const same = (name: string): [string, string] => [name, name];
  const outcomes = [...OUTCOMES, ...(against ? ['regressed', 'improved', 'flipped'] : [])];
  yield markup`<form id="filters" hidden><input name="text" type="search" placeholder="Search tickets, replies and tool calls" aria-label="search">${[
    select('outcome', 'outcome', outcomes.map(same)),
    select(
      'slice',
      'slice',
      slices.filter((_, at) => at < most).map(({ slice }) => same(slice)),
    ),
    select(
      'metric',
      'metric',
      Object.keys(summary.metrics).map((metric) => [metric, shortMetricName(metric)]),
    ),
    select(
      'kind',
      'kind of failure',
      diagnostics.failures.map(({ kind, title }) => [kind, title]),
    ),
  ]}<button type="reset">Clear</button><output aria-live="polite"></output></form>\n<div>`;
  for (const row of rows) yield caseEntry(session, row, scorer, changeOf(row));
  yield markup`</div><button id="more" hidden>Show more</button>`;
}
