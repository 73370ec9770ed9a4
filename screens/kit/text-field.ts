import { safeLine } from '../../src/base/safe-text.ts';
import type { Press } from './key-presses.ts';
import { type Line, span, widthOf } from './line.ts';

/** One line of text being typed, split at its cursor. */
export interface TextField {
  before: string;
  after: string;
}

export const fieldOf = (text: string): TextField => ({ before: text, after: '' });
export const textOf = ({ before, after }: TextField): string => before + after;

const firstOf = (text: string): string => /^./su.exec(text)?.[0] ?? '';
const lastOf = (text: string): string => /.$/su.exec(text.slice(-2))?.[0] ?? '';
const withoutLast = (text: string): string => text.slice(0, text.length - lastOf(text).length);
const withoutFirst = (text: string): string => text.slice(firstOf(text).length);

/** The field after a press, with the usual shell keys. */
export function edited(field: TextField, press: Press): TextField {
  const { before, after } = field;
  if ('pasted' in press) return { before: before + safeLine(press.pasted.replaceAll('\r', ' ')), after };
  if ('typed' in press) return { before: before + press.typed, after };
  switch (press.key) {
    case 'left':
      return { before: withoutLast(before), after: lastOf(before) + after };
    case 'right':
      return { before: before + firstOf(after), after: withoutFirst(after) };
    case 'home':
    case 'ctrl+a':
      return { before: '', after: before + after };
    case 'end':
    case 'ctrl+e':
      return fieldOf(before + after);
    case 'backspace':
      return { before: withoutLast(before), after };
    case 'delete':
      return { before, after: withoutFirst(after) };
    case 'ctrl+u':
      return { before: '', after };
    case 'ctrl+k':
      return fieldOf(before);
    case 'ctrl+w':
      return { before: before.slice(0, before.trimEnd().lastIndexOf(' ') + 1), after };
    case 'space':
      return { before: `${before} `, after };
    default:
      return firstOf(press.key) === press.key ? { before: before + press.key, after } : field;
  }
}

/** The field in `width` columns, scrolled so that its cursor shows. */
export function fieldLine({ before, after }: TextField, width: number): Line {
  let shown = before.slice(-width);
  while (shown !== '' && widthOf(shown) > width - 2) shown = withoutFirst(shown);
  return [shown, span('▏', 'accent'), after];
}
