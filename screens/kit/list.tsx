import type { ReactElement } from 'react';
import type { Size } from './context.ts';
import type { Cursor } from './cursor.ts';
import { type Line, span, spansOf } from './line.ts';
import { Pane, interior } from './pane.tsx';
import { wrapped } from './wrap.ts';

export interface ListProps<Item> {
  size: Size;
  title: Line | string;
  items: readonly Item[];
  cursor: Pick<Cursor, 'index' | 'top'>;
  /** Called only for the items in view, with the columns that each has. */
  lineOf: (item: Item, width: number, index: number) => Line;
  /** Says why there is no item. */
  empty: string;
  focused?: boolean;
}

/** A line behind the cursor's mark, or behind a gap as wide. */
export function marked(line: Line, selected: boolean): Line {
  if (!selected) return ['  ', ...line];
  return [span('▶ ', 'accent'), ...spansOf(line).map(({ text, tone }) => span(text, tone ?? 'title'))];
}

/** A windowed list in a pane: its cost does not grow with its length. */
export function List<Item>({
  size,
  title,
  items,
  cursor,
  lineOf,
  empty,
  focused = true,
}: ListProps<Item>): ReactElement {
  const { width, height } = interior(size);
  const { index, top } = cursor;
  const lines = items
    .slice(top, top + height)
    .map((item, at) => marked(lineOf(item, width - 2, top + at), top + at === index));
  return (
    <Pane
      size={size}
      title={title}
      lines={items.length > 0 ? lines : wrapped(empty, width, { tone: 'dim' })}
      note={items.length > 0 && index >= 0 ? `${index + 1} of ${items.length}` : ''}
      focused={focused}
    />
  );
}
