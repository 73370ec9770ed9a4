import { useState } from 'react';
import type { Size } from './context.ts';
import { useCursorAt } from './cursor.ts';
import { type Binding, GRID_KEYS, bind } from './keys.ts';
import { type Line, type Span, cell, span, widthOf } from './line.ts';

export interface HeatMap {
  row: number;
  column: number;
  /** A heading line, then the rows in view. */
  lines: Line[];
  /** For the pane's edge: `4 more ↑ 3 more ↓`, or nothing where the whole grid shows. */
  outOfView: string;
  keys: Binding[];
}

export interface HeatMapContent {
  rows: readonly string[];
  columns: readonly string[];
  /** At most five columns of text. Called only for the cells in view. */
  cellOf: (row: number, column: number) => Span;
  /** Where the cursor stays, as the content changes, until it is moved. */
  initial?: { row: number; column: number };
}

const LEAST_CELL = 7;
const MOST_CELL = 15;
const MOST_LABEL = 20;

/** A grid with a cursor, which scrolls both ways to stay within `size`. */
export function useHeatMap({ rows, columns, cellOf, initial }: HeatMapContent, size: Size): HeatMap {
  const [moved, moveTo] = useState<HeatMapContent['initial']>();
  const wanted = moved ?? initial ?? { row: 0, column: 0 };
  const column = Math.max(0, Math.min(columns.length - 1, wanted.column));
  const rowAtCursor = Math.max(0, Math.min(rows.length - 1, wanted.row));
  const down = useCursorAt(rowAtCursor, rows.length, size.height - 1, (row) => moveTo({ row, column }));
  const setColumn = (to: number): void => moveTo({ row: down.index, column: to });
  const shownRows = rows.slice(down.top, down.top + size.height - 1);
  const labelWidth = Math.min(MOST_LABEL, Math.max(0, ...shownRows.map(widthOf)));
  const room = size.width - labelWidth - 1;
  const cellWidth = Math.max(LEAST_CELL, Math.min(MOST_CELL, Math.floor(room / columns.length)));
  const fitting = Math.max(1, Math.floor(room / cellWidth));
  const left = Math.max(0, column - fitting + 1);
  const shownColumns = columns.slice(left, left + fitting);

  const headings = shownColumns.map((name, at) =>
    span(`${cell(name, cellWidth - 1, 'right')} `, left + at === column ? 'title' : 'dim'),
  );
  const body = shownRows.map((name, rowAt): Line => {
    const row = down.top + rowAt;
    const cells = shownColumns.map((_, at) => {
      const { text, tone } = cellOf(row, left + at);
      const selected = row === down.index && left + at === column;
      return span(cell(selected ? `[${text}]` : `${text} `, cellWidth, 'right'), selected ? 'selected' : tone);
    });
    return [span(cell(name, labelWidth), row === down.index ? 'title' : undefined), ' ', ...cells];
  });
  const across = bind(GRID_KEYS, { left: () => setColumn(column - 1), right: () => setColumn(column + 1) });
  const lines = [[' '.repeat(labelWidth + 1), ...headings], ...body];
  const beyond = {
    '↑': down.top,
    '↓': rows.length - down.top - shownRows.length,
    '←': left,
    '→': columns.length - left - shownColumns.length,
  };
  const outOfView = Object.entries(beyond)
    .flatMap(([arrow, more]) => (more > 0 ? `${more} more ${arrow}` : []))
    .join(' ');
  return { row: down.index, column, lines, outOfView, keys: [...down.keys, ...across] };
}
