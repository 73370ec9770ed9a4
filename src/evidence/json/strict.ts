import { getNodeValue, parseTree } from 'jsonc-parser';
import { messageOf } from '../../base/errors.ts';

/** The bytes are not I-JSON (RFC 7493), so two parsers could read them differently. */
export class StrictJsonError extends Error {}

const MAX_DEPTH = 128;
const FORBIDDEN_CODE_POINT = /[\p{Surrogate}\p{Noncharacter_Code_Point}]/u;

// A byte-order mark is kept in the text, where the grammar refuses it.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function checkCodePoints(text: string): string {
  if (FORBIDDEN_CODE_POINT.test(text)) throw new StrictJsonError('a string holds a lone surrogate or a noncharacter');
  return text;
}

/** The position just past the string literal that opens at `start`. */
function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); ; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text[before] === '\\') before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
}

/** Looks, in text that is known to be JSON, for what `JSON.parse` lets through. Says whether a name is escaped. */
function checkProfile(text: string): boolean {
  checkCodePoints(text);
  const tokens = /["{}[\]:]|\d[\d.eE+-]*/g;
  const openContainers: Set<string>[] = [];
  let [lastString, lastEscaped, anyNameEscaped] = ['', false, false];
  // `test` makes no match object, and only a number needs its start.
  for (let from = 0; tokens.test(text); from = tokens.lastIndex) {
    const last = tokens.lastIndex - 1;
    const token = text[last];
    if (token === '"') {
      tokens.lastIndex = endOfString(text, last);
      lastString = text.slice(last + 1, tokens.lastIndex - 1);
      lastEscaped = lastString.includes('\\');
      if (lastEscaped) lastString = checkCodePoints(JSON.parse(`"${lastString}"`));
    } else if (token === ':') {
      const names = openContainers.at(-1);
      if (names?.has(lastString)) throw new StrictJsonError(`the member ${JSON.stringify(lastString)} is repeated`);
      names?.add(lastString);
      anyNameEscaped ||= lastEscaped;
    } else if (token === '{' || token === '[') {
      if (openContainers.push(new Set()) > MAX_DEPTH) throw new StrictJsonError(`it nests deeper than ${MAX_DEPTH}`);
    } else if (token === '}' || token === ']') {
      openContainers.pop();
    } else if (Number(text.slice(from, last + 1).replace(/^\D*/, '')) > Number.MAX_SAFE_INTEGER) {
      throw new StrictJsonError('a number is 2^53 or more in size');
    }
  }
  return anyNameEscaped;
}

/** Parses bytes that every conforming parser reads alike, and throws `StrictJsonError` for all others. */
export function parseStrictJson(bytes: Uint8Array): unknown {
  try {
    const text = utf8.decode(bytes);
    const value: unknown = JSON.parse(text);
    // Node 24's JSON.parse can take an escaped name for one that it has seen before, such as "\"" for "\\".
    const tree = checkProfile(text) ? parseTree(text) : undefined;
    return tree ? getNodeValue(tree) : value;
  } catch (error) {
    throw error instanceof StrictJsonError ? error : new StrictJsonError(messageOf(error));
  }
}

/** As `parseStrictJson`, with undefined for bytes that it refuses. */
export function strictJsonOrUndefined(bytes: Uint8Array): unknown {
  try {
    return parseStrictJson(bytes);
  } catch {
    return undefined;
  }
}
