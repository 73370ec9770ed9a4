import wrapAnsi from 'wrap-ansi';
import { safeText } from '../../src/base/safe-text.ts';
import { isNarrow } from '../../src/base/text-width.ts';
import { count } from '../../src/base/wording.ts';
import { type Line, type Tone, lineWidth, span } from './line.ts';

/** Wrapping is done on each draw, so longer text is left to the pager. */
export const MOST_WRAPPED = 12_000;

export interface WrapOptions {
  tone?: Tone;
  /** Stands before the first line; the others are indented to match. */
  lead?: Line;
}

/** Text as lines of at most `width` columns. */
export function wrapped(text: string, width: number, { tone, lead = [] }: WrapOptions = {}): Line[] {
  const indent = ' '.repeat(lineWidth(lead));
  const rows = safeText(text.slice(0, MOST_WRAPPED))
    .trimEnd()
    .split('\n')
    .flatMap((row) => {
      const margin = row.slice(0, Math.min(8, row.length - row.trimStart().length));
      const room = Math.max(8, width - indent.length - margin.length);
      if (isNarrow(row) && row.length <= room) return margin + row.trim();
      return wrapAnsi(row, room, { hard: true })
        .split('\n')
        .map((part) => margin + part);
    });
  const lines = rows.map((row, at): Line => [...(at === 0 ? lead : [indent]), span(row, tone)]);
  const rest = text.length - MOST_WRAPPED;
  return rest > 0 ? [...lines, [indent, span(`… ${count(rest, 'more character')}`, 'dim')]] : lines;
}
