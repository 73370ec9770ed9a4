import stringWidth from 'string-width';

// Our own glyphs and Latin text are one column a character, which is far cheaper to know than to measure.
const NARROW = /^[ -~¡-¬®-ɏκΔ–—‖‘’“”•…₂←-↕−≠≤≥─-▟■▲▶▸▼▾◉○●✔✘⠀-⣿]*$/;
// oxlint-disable-next-line no-control-regex -- a style is an escape code
const STYLES = /\x1b\[[\d;]*m/g;

export const isNarrow = (text: string): boolean => NARROW.test(text);

/** The columns that one line of text takes in a terminal. */
export function widthOf(text: string): number {
  const plain = text.includes('\x1b') ? text.replace(STYLES, '') : text;
  return isNarrow(plain) ? plain.length : stringWidth(plain);
}
