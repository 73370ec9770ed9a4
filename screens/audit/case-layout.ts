import { useMemo } from 'react';
import { type Exhibit, evidenceOf } from '../../src/analysis/calibration/evidence.ts';
import type { Session } from '../../src/session/session.ts';
import type { Row } from '../../src/session/state.ts';
import type { Size } from '../kit/context.ts';
import { type Line, span, spansOf } from '../kit/line.ts';
import { interior } from '../kit/pane.tsx';
import { wrapped } from '../kit/wrap.ts';
import { conversationExhibits, exhibitLines, toneOfTitle } from './audit-lines.ts';

const MOST_QUESTION_LINES = 3;

interface CaseLayout {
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
function caseLayout(said: Exhibit[], evidence: Exhibit[], asked: string | undefined, room: Size): CaseLayout {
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

interface Shown {
  session: Session;
  row: Row | undefined;
  metric: string;
  note: string | undefined;
  /** The rubric's question, unless it shows elsewhere. */
  asked: string | undefined;
}

/** A case, read and wrapped once, however it is scrolled. */
export function useCaseLayout(shown: Shown, { width, height }: Size): CaseLayout & { exhibits: Exhibit[] } {
  const { session, row, metric, note, asked } = shown;
  return useMemo(() => {
    if (row === undefined) return { lines: [], said: 0, question: [], exhibits: [] };
    const detail = session.detail(row);
    const said = [...(note ? [{ title: 'Note', text: note }] : []), ...conversationExhibits(detail)];
    const evidence = evidenceOf(detail, metric, session.state.header.agent);
    return { ...caseLayout(said, evidence, asked, { width, height }), exhibits: [...said, ...evidence] };
  }, [session, row, metric, note, asked, width, height]);
}
