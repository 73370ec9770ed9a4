import { Box } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import type { Size } from './context.ts';
import { type Line, fit, lineWidth, span } from './line.ts';
import { Lines } from './lines.tsx';

/** The room inside a pane's border and margins. */
export const interior = ({ width, height }: Size): Size => ({ width: width - 4, height: Math.max(1, height - 2) });

export interface PaneProps {
  size: Size;
  title: Line | string;
  lines: readonly Line[];
  /** The first line to show, from `useScroll`. */
  top?: number;
  /** Stands in the bottom border. By default it says how far the lines are scrolled. */
  note?: string;
  focused?: boolean;
}

/** Lines in a titled border. */
export function Pane({ size, title, lines, top = 0, note, focused }: PaneProps): ReactElement {
  const { width, height } = interior(size);
  const tone = focused ? 'accent' : 'dim';
  const edge = (left: string, label: Line, right: string): Line => [
    span(left, tone),
    ...fit(lineWidth(label) > 0 ? [' ', ...label, ' '] : [], width + 2, span('─', tone)),
    span(right, tone),
  ];
  const last = Math.min(lines.length, top + height);
  const position =
    lines.length > height ? `${top + 1}–${last} of ${lines.length}${last < lines.length ? ' ↓' : ''}` : '';
  const body = Array.from({ length: height }, (_, at): Line => {
    return [span('│ ', tone), ...fit(lines[top + at] ?? [], width), span(' │', tone)];
  });
  const heading = typeof title === 'string' ? [span(title, 'strong')] : title;
  const framed = [edge('╭', heading, '╮'), ...body, edge('╰', [span(note ?? position, 'dim')], '╯')];
  return <Lines width={size.width} lines={framed} />;
}

const SIDE_BY_SIDE_WIDTH = 100;

/** Room for two panes: side by side on a wide terminal, and stacked on a narrow one. `share` is the first one's. */
export function split({ width, height }: Size, share: number = 0.5): [Size, Size] {
  const part = (whole: number): number => Math.max(3, Math.min(whole - 3, Math.round(whole * share)));
  if (width >= SIDE_BY_SIDE_WIDTH) {
    return [
      { width: part(width), height },
      { width: width - part(width), height },
    ];
  }
  return [
    { width, height: part(height) },
    { width, height: height - part(height) },
  ];
}

/** Lays panes out left to right, going down when a row is full, so that it suits either outcome of `split`. */
export function Panes({ children }: { children: ReactNode }): ReactElement {
  return <Box flexWrap="wrap">{children}</Box>;
}
