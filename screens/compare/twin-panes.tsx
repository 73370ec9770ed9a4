import type { ReactElement } from 'react';
import type { CaseDiff, WordRun } from '../../src/analysis/compare/case-diff.ts';
import type { Size } from '../kit/context.ts';
import { type Line, type Span, span, spansOf } from '../kit/line.ts';
import { Pane, interior } from '../kit/pane.tsx';
import { wrapped } from '../kit/wrap.ts';

type Side = 'baseline' | 'candidate';

export function halves({ width, height }: Size): [Size, Size] {
  return [
    { width: width >> 1, height },
    { width: width - (width >> 1), height },
  ];
}

/** One side's text, wrapped, with its own words marked and a sign beside each line that has any. */
export function diffLines(words: readonly WordRun[], side: Side, width: number): Line[] {
  const [sign, tone] =
    side === 'baseline' ? [span('- ', 'bad'), 'removed' as const] : [span('+ ', 'good'), 'added' as const];
  const runs = words.filter((run) => run.side === 'both' || run.side === side);
  // Wrapping changes only spaces, so the other characters tell where each run lies.
  const marks = (function* (): Generator<boolean, undefined> {
    for (const run of runs) for (const _ of run.text.replace(/\s/g, '').normalize()) yield run.side === side;
  })();
  return wrapped(runs.map(({ text }) => text).join(''), width - 2).map((line) => {
    const spans: Span[] = [];
    for (const character of spansOf(line)
      .map(({ text }) => text)
      .join('')) {
      const last = spans.at(-1);
      const own = /\s/.test(character) ? last?.tone : marks.next().value ? tone : undefined;
      if (last && last.tone === own) last.text += character;
      else spans.push(span(character, own));
    }
    return [spans.some((one) => one.tone) ? sign : '  ', ...spans];
  });
}

export function replyLines({ words }: CaseDiff, size: Size): [Line[], Line[]] {
  const { width } = interior(halves(size)[0]);
  return [diffLines(words, 'baseline', width), diffLines(words, 'candidate', width)];
}

interface TwinPanesProps {
  size: Size;
  titles: [string, string];
  lines: [Line[], Line[]];
  top?: number;
  focused?: boolean;
}

/** The baseline on the left and the candidate on the right, scrolled together. */
export function TwinPanes({ size, titles, lines, top = 0, focused }: TwinPanesProps): ReactElement {
  const sizes = halves(size);
  const pane = (at: 0 | 1): ReactElement => (
    <Pane size={sizes[at]} title={titles[at]} lines={lines[at]} top={top} focused={focused} />
  );
  return (
    <>
      {pane(0)}
      {pane(1)}
    </>
  );
}
