import type { Exhibit } from '../../src/analysis/calibration/evidence.ts';
import type { Size } from '../kit/context.ts';
import { type Line, span, spansOf } from '../kit/line.ts';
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

const isFilled = (line: Line): boolean => spansOf(line).some(({ text }) => text.trim() !== '');

const withoutMargin = (exhibits: readonly Exhibit[], width: number): Line[] =>
  exhibits.flatMap(({ title, text }) => [[span(title, toneOfTitle(title))], ...wrapped(text, width).filter(isFilled)]);

/** Fits a case into `room`. Blank lines give way first. For the conversation to show whole, so do the question and the margin. */
export function caseLayout(said: Exhibit[], evidence: Exhibit[], asked: string | undefined, room: Size): CaseLayout {
  const { width, height } = interior(room);
  // The advice that follows the question itself is left to the rubric.
  const brief = asked?.replace(/\?\s.*/s, '?');
  const question = brief ? wrapped(brief, room.width - 2, { tone: 'strong' }).slice(0, MOST_QUESTION_LINES) : [];
  const [top, rest] = [exhibitLines(said, width), exhibitLines(evidence, width)];
  const withEvidence = (first: Line[], then: Line[]): Line[] => (then.length > 0 ? [...first, [], ...then] : first);
  const airy = withEvidence(top, rest);
  if (airy.length + question.length <= height) return { lines: airy, said: top.length, question };

  const close = top.filter(isFilled);
  const wide = close.length > height ? withoutMargin(said, width) : close;
  const shortest = wide.length < close.length ? wide : close;
  return {
    lines: withEvidence(shortest, rest.filter(isFilled)),
    said: shortest.length,
    question: close.length + question.length <= height ? question : [],
  };
}
