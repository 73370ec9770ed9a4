import type { Section } from '../../src/traces/step-text.ts';
import { type Line, type Tone, span, spansOf } from '../kit/line.ts';
import { wrapped } from '../kit/wrap.ts';

const BLOCK_LENGTH = 2000;

/** A line of a `LongText`. */
export interface Place {
  block: number;
  line: number;
}

export const START: Place = { block: 0, line: 0 };

export const isBefore = (a: Place, b: Place): boolean => (a.block - b.block || a.line - b.line) < 0;

/** Cuts at a line break, else at a space, and never within a character. */
function* blocksOf(text: string): Generator<string> {
  let from = 0;
  while (text.length - from > BLOCK_LENGTH) {
    const piece = text.slice(from, from + BLOCK_LENGTH);
    const gap = [piece.lastIndexOf('\n'), piece.lastIndexOf(' ')].find((at) => at > 0);
    const length = gap ?? (/[\ud800-\udbff]$/.test(piece) ? BLOCK_LENGTH - 1 : BLOCK_LENGTH);
    yield piece.slice(0, length);
    from += length + (gap === undefined ? 0 : 1);
  }
  if (from < text.length) yield text.slice(from);
}

/** Sections of any length as wrapped lines. Only the blocks in view are wrapped, so megabytes cost no more than a page. */
export class LongText {
  private readonly blocks: { text: string; tone?: Tone }[];
  private readonly width: number;
  private readonly known = new Map<number, Line[]>();

  constructor(facts: string, sections: readonly Section[], width: number) {
    const inBlocks = (text: string, tone?: Tone): LongText['blocks'] =>
      Array.from(blocksOf(text), (block) => ({ text: block, tone }));
    this.width = width;
    this.blocks = [
      { text: facts, tone: 'dim' },
      ...sections.flatMap(({ heading, text, isFault }) => [
        { text: '' },
        ...inBlocks(heading, isFault ? 'bad' : 'strong'),
        ...inBlocks(text),
      ]),
    ];
  }

  linesFrom({ block, line }: Place, height: number): Line[] {
    const lines = this.linesOf(block).slice(line);
    for (let at = block + 1; at < this.blocks.length && lines.length < height; at++) lines.push(...this.linesOf(at));
    return lines.slice(0, height);
  }

  /** The place `by` lines on, or back where that is negative. It stops at either end. */
  moved(from: Place, by: number): Place {
    let { block, line } = { block: from.block, line: from.line + by };
    while (line < 0 && block > 0) line += this.linesOf(--block).length;
    while (line >= this.linesOf(block).length && block < this.blocks.length - 1) line -= this.linesOf(block++).length;
    return { block, line: Math.max(0, Math.min(line, this.linesOf(block).length - 1)) };
  }

  /** The top of the last page. */
  lastPage(height: number): Place {
    const block = this.blocks.length - 1;
    return this.moved({ block, line: this.linesOf(block).length }, -height);
  }

  /** How far down a place is, from 0 to 1. */
  share({ block, line }: Place): number {
    return (block + line / this.linesOf(block).length) / this.blocks.length;
  }

  /** The nearest line that matches, after `from` or before it. A match that wraps is placed at the start of its block. */
  find(pattern: RegExp, from: Place, direction: 1 | -1): Place | undefined {
    for (let block = from.block; block >= 0 && block < this.blocks.length; block += direction) {
      if (!pattern.test(this.blocks[block]?.text ?? '')) continue;
      const hits = this.linesOf(block).flatMap((line, at) =>
        spansOf(line).some(({ text }) => pattern.test(text)) ? [at] : [],
      );
      const places = (hits.length > 0 ? hits : [0]).map((line) => ({ block, line }));
      const found =
        direction > 0 ? places.find((place) => isBefore(from, place)) : places.findLast((at) => isBefore(at, from));
      if (found) return found;
    }
    return undefined;
  }

  private linesOf(block: number): Line[] {
    const { text = '', tone } = this.blocks[block] ?? {};
    const lines = this.known.get(block) ?? wrapped(text, this.width, { tone });
    this.known.set(block, lines);
    return lines;
  }
}

export function highlighted(line: Line, pattern: RegExp): Line {
  const around = new RegExp(`(${pattern.source})`, pattern.flags);
  return spansOf(line).flatMap(({ text, tone }) =>
    text.split(around).map((part, at) => span(part, at % 2 === 1 ? 'selected' : tone)),
  );
}
