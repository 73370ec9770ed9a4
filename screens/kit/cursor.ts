import { useState } from 'react';
import { type Binding, MOVE_KEYS, bind } from './keys.ts';

/** Items that stay in view beyond the cursor. */
const MOST_MARGIN = 4;

const clamp = (value: number, most: number): number => Math.max(0, Math.min(most, value));

function moveKeys(at: number, page: number, moveTo: (index: number) => void): Binding[] {
  return bind(MOVE_KEYS, {
    up: () => moveTo(at - 1),
    down: () => moveTo(at + 1),
    pageUp: () => moveTo(at - page),
    pageDown: () => moveTo(at + page),
    first: () => moveTo(0),
    last: () => moveTo(Infinity),
  });
}

export interface Cursor {
  index: number;
  /** The first item in view. */
  top: number;
  moveTo: (index: number) => void;
  keys: Binding[];
}

/** A cursor whose index its caller keeps, as one that follows an item through a changing list does. */
export function useCursorAt(index: number, count: number, height: number, onMove: (index: number) => void): Cursor {
  const [lastTop, setTop] = useState(0);
  const margin = Math.min(MOST_MARGIN, Math.floor(height / 5));
  const top = clamp(Math.min(index - margin, Math.max(lastTop, index + margin - height + 1)), count - height);
  if (top !== lastTop) setTop(top);
  const moveTo = (to: number): void => onMove(clamp(to, count - 1));
  return { index, top, moveTo, keys: moveKeys(index, height, moveTo) };
}

/** A cursor over `count` items, `height` of which are in view. */
export function useCursor(count: number, height: number, initial: number = 0): Cursor {
  const [index, setIndex] = useState(initial);
  return useCursorAt(clamp(index, count - 1), count, height, setIndex);
}

export interface Scroll {
  top: number;
  scrollTo: (top: number) => void;
  keys: Binding[];
}

/** Scrolls `count` lines through `height` rows. It starts again at `initial` whenever `subject` changes. */
export function useScroll(count: number, height: number, subject?: unknown, initial: number = 0): Scroll {
  const [scrolled, setScrolled] = useState({ subject, top: initial });
  const top = clamp(scrolled.subject === subject ? scrolled.top : initial, count - height);
  const scrollTo = (to: number): void => setScrolled({ subject, top: to });
  return { top, scrollTo, keys: moveKeys(top, Math.max(1, height - 1), scrollTo) };
}
