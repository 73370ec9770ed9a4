// Screens describe what they show as lines of spans. Only `paint` turns them into terminal text, so no user's or
// agent's escape code gets through, and no line outgrows its pane.
import chalk, { type ChalkInstance } from 'chalk';
import cliTruncate from 'cli-truncate';
import { safeText } from '../../src/base/safe-text.ts';
import { isNarrow, widthOf } from '../../src/base/text-width.ts';

export { widthOf };

const TONES = {
  good: chalk.green,
  bad: chalk.red,
  warn: chalk.yellow,
  accent: chalk.cyan,
  dim: chalk.dim,
  strong: chalk.bold,
  title: chalk.bold.cyan,
  selected: chalk.inverse,
  added: chalk.green.underline,
  removed: chalk.red.strikethrough,
} satisfies Record<string, ChalkInstance>;

export type Tone = keyof typeof TONES;
export interface Span {
  text: string;
  tone?: Tone;
}
/** Falsy parts are left out, so that `[failed && span('✘', 'bad'), name]` works. */
export type Line = readonly (Span | string | false | undefined)[];

export const span = (text: string, tone?: Tone): Span => ({ text, tone });

export function spansOf(line: Line): Span[] {
  return line.flatMap((part) => (typeof part === 'string' ? span(part) : part || []));
}

export function lineWidth(line: Line): number {
  return spansOf(line).reduce((sum, { text }) => sum + widthOf(text), 0);
}

function cut(text: string, width: number): string {
  // Combining marks let many code units share a column, but not without end.
  const shown = safeText(text.slice(0, 8 * width + 64)).replaceAll('\n', ' ');
  if (widthOf(shown) <= width) return shown;
  if (width < 1) return '';
  return isNarrow(shown) ? `${shown.slice(0, width - 1)}…` : cliTruncate(shown, width);
}

/** Text cut or padded to exactly `width` columns. */
export function cell(text: string, width: number, align: 'left' | 'right' = 'left'): string {
  const shown = cut(text, width);
  const padding = ' '.repeat(Math.max(0, width - widthOf(shown)));
  return align === 'left' ? shown + padding : padding + shown;
}

/** The spans that fit in `width` columns, padded to fill them. */
export function fit(line: Line, width: number, filler: Span = span(' ')): Span[] {
  const fitted: Span[] = [];
  let room = width;
  for (const { text, tone } of spansOf(line)) {
    if (room <= 0) break;
    const shown = cut(text, room);
    fitted.push(span(shown, tone));
    room -= widthOf(shown);
  }
  return room > 0 ? [...fitted, span(filler.text.repeat(room), filler.tone)] : fitted;
}

/** `left` and `right` at the two ends of `width` columns. The left one gives way. */
export function spread(left: Line, right: Line, width: number): Line {
  const room = width - lineWidth(right);
  return room === width ? left : [...fit(left, room - 1), ' ', ...right];
}

/** The parts that are present, with a separator between them. */
export function joined(parts: readonly (Line | false | undefined)[], separator: string = ' · '): Line {
  return parts.filter((part) => !!part).flatMap((part, at) => (at > 0 ? [span(separator, 'dim'), ...part] : part));
}

export function paint(line: Line, width: number): string {
  return fit(line, width)
    .map(({ text, tone }) => (tone ? TONES[tone](text) : text))
    .join('');
}
