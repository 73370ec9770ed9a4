/** All that is plain JSON, and then one of: a word that JSON lacks, or a string or such a word that the text's end cuts. */
const NEXT = /((?:[^"NI-]+|-(?=\d)|"[^"\\]*(?:\\.[^"\\]*)*")*)(?:(NaN|-?Infinity)|("[^"\\]*(?:\\.[^"\\]*)*)?(.*))/gs;
const LONGEST_WORD = '-Infinity'.length;

/** Python writes NaN and Infinity into JSON, where they are not allowed. This gives the same text with null in their place. */
export function* withNullForNaN(chunks: Iterable<string>): Generator<string> {
  let [held, isInString] = ['', false];
  for (const chunk of chunks) {
    // A string that goes on from the last chunk is opened again for the search, and that quote dropped afterwards.
    const reopened = isInString ? '"' : '';
    const text = reopened + held + chunk;
    let mended = '';
    for (const [, plain = '', word, openString, rest = ''] of text.matchAll(NEXT)) {
      mended += word ? `${plain}null` : plain + (openString ?? '');
      if (word) continue;
      isInString = openString !== undefined;
      held = rest.length < LONGEST_WORD ? rest : '';
      if (held === '') mended += rest;
      break;
    }
    yield mended.slice(reopened.length);
  }
  yield held;
}
