import { useMemo, useState } from 'react';
import { type Fault, notesOn } from '../../src/analysis/trace-view.ts';
import { percent } from '../../src/base/wording.ts';
import { stepFacts, stepSections } from '../../src/traces/step-text.ts';
import type { Step } from '../../src/traces/trace.ts';
import type { Size } from '../kit/context.ts';
import { type Binding, MOVE_KEYS, bind } from '../kit/keys.ts';
import type { Line } from '../kit/line.ts';
import { LongText, type Place, START, highlighted, isBefore } from './long-text.ts';

/** Lines kept in view above a match. */
const LEAD_IN = 2;

export interface Details {
  lines: Line[];
  /** How far they are scrolled. */
  note: string;
  keys: Binding[];
  /** Scrolls to the step's next or previous match, and says whether there was one. */
  toMatch(direction: 1 | -1): boolean;
}

/** A step's details, scrolled. They open at the first match of `pattern`, where that is not on the first page. */
export function useDetails(
  step: Step | undefined,
  faults: readonly Fault[],
  pattern: RegExp | undefined,
  { width, height }: Size,
): Details {
  const text = useMemo(
    () =>
      new LongText(step ? stepFacts(step) : '', step ? [...notesOn(step, faults), ...stepSections(step)] : [], width),
    [step, faults, width],
  );
  const firstMatch = useMemo(() => pattern && text.find(pattern, START, 1), [text, pattern]);
  const [moved, setMoved] = useState<{ step?: Step; pattern?: RegExp; top?: Place; match?: Place }>({});
  const { top: chosen, match = firstMatch } = moved.step === step && moved.pattern === pattern ? moved : {};

  const last = text.lastPage(height);
  const isOutOfSight = firstMatch !== undefined && isBefore(text.moved(START, height - 1), firstMatch);
  const wanted = chosen ?? (isOutOfSight ? text.moved(firstMatch, -LEAD_IN) : START);
  const top = isBefore(wanted, last) ? text.moved(wanted, 0) : last;
  const scrollTo = (place: Place, to: Place = place): void => setMoved({ step, pattern, top: place, match: to });
  const page = Math.max(1, height - 1);
  const position = isBefore(top, last) ? `${percent(text.share(text.moved(top, height)))} ↓` : 'end';
  return {
    lines: text.linesFrom(top, height).map((line) => (pattern ? highlighted(line, pattern) : line)),
    note: isBefore(START, last) ? position : '',
    keys: bind(MOVE_KEYS, {
      up: () => scrollTo(text.moved(top, -1)),
      down: () => scrollTo(text.moved(top, 1)),
      pageUp: () => scrollTo(text.moved(top, -page)),
      pageDown: () => scrollTo(text.moved(top, page)),
      first: () => scrollTo(START),
      last: () => scrollTo(last),
    }),
    toMatch(direction) {
      const found = pattern && text.find(pattern, match ?? top, direction);
      if (found) scrollTo(text.moved(found, -LEAD_IN), found);
      return found !== undefined;
    },
  };
}
