import type { Exhibit } from '../../src/analysis/calibration/evidence.ts';
import type { Size } from '../kit/context.ts';
import { type Line, span } from '../kit/line.ts';
import { interior } from '../kit/pane.tsx';
import { wrapped } from '../kit/wrap.ts';
import { exhibitLines, toneOfTitle } from './audit-lines.ts';

const MOST_QUESTION_LINES = 3;

export interface CaseLayout {
  lines: Line[];
  /** How many of `lines` the conversation takes. The evidence follows it. */
  said: number;
  /** The rubric's question, to stand below the pane. */
  question: Line[];
}

/** Lines with no margin, and none blank. */
function denseLines(exhibits: readonly Exhibit[], width: number): Line[] {
  return exhibits.flatMap(({ title, text }) => [
    [span(title, toneOfTitle(title))],
    ...wrapped(text.replace(/\n\s*\n/g, '\n'), width),
  ]);
}

/** Fits a case into `room`. For the conversation to show whole, the question gives way first, and then the margins. */
export function caseLayout(said: Exhibit[], evidence: Exhibit[], asked: string | undefined, room: Size): CaseLayout {
  const { width, height } = interior(room);
  const question = asked ? wrapped(asked, room.width - 2, { tone: 'strong' }).slice(0, MOST_QUESTION_LINES) : [];
  const airy = exhibitLines(said, width);
  const dense = airy.length > height ? denseLines(said, width) : airy;
  const [linesOf, top] = dense.length < airy.length ? [denseLines, dense] : [exhibitLines, airy];
  return {
    lines: [...top, ...(evidence.length > 0 ? [[], ...linesOf(evidence, width)] : [])],
    said: top.length,
    question: airy.length + question.length <= height ? question : [],
  };
}
