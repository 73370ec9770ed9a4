import { duration } from '../../src/base/wording.ts';
import { scopeTitle } from '../../src/scoring/trust.ts';
import { type Scorer, hasFailed } from '../../src/session/scorer.ts';
import type { Row } from '../../src/session/state.ts';
import { passGlyph } from '../kit/glyphs.ts';
import { type Line, type Span, cell, span, spread, widthOf } from '../kit/line.ts';

const WIDEST_SLICE = 12;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

function glyphOf(row: Row, scorer: Scorer, running: boolean): Span {
  if (row.struck) return span('–', 'dim');
  const scored = scorer.score(row);
  if (hasFailed(scored)) return passGlyph(false);
  if (scored.status === 'error') return span('!', 'bad');
  const waits = row.stage === 'sent' || (row.stage === 'replied' && Object.keys(scored.marks).length === 0);
  if (running && waits) return span(SPINNER.charAt(Math.floor(performance.now() / 150) % SPINNER.length), 'accent');
  return scored.status === 'pending' ? span('·', 'dim') : passGlyph(scored.status === 'scored' || null);
}

const sliceOf = (row: Row): string => (row.slice === row.scope ? scopeTitle(row.scope) : row.slice);

/** The width of the column of slices, for the rows in view. */
export const sliceWidthOf = (rows: readonly Row[]): number =>
  Math.min(WIDEST_SLICE, Math.max(0, ...rows.map((row) => (row.scope ? WIDEST_SLICE : widthOf(row.slice)))));

export function rowLine(row: Row, scorer: Scorer, running: boolean, width: number, sliceWidth: number): Line {
  const left = [
    glyphOf(row, scorer, running),
    span(row.labels.length > 0 ? '* ' : '  ', 'accent'),
    span(cell(sliceOf(row), sliceWidth), 'dim'),
    ' ',
    span(row.preview, row.struck ? 'removed' : row.stage === 'planned' ? 'dim' : undefined),
  ];
  return spread(
    left,
    row.latencyMs === undefined ? [] : [span(cell(duration(row.latencyMs), 6, 'right'), 'dim')],
    width,
  );
}
