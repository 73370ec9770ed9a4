import { JSONParser, TokenType } from '@streamparser/json';
import { AdvisedError, messageOf } from '../../base/errors.ts';
import { LIST_KEYS, type RawRow, faultAt, opening, recordRow, textChunks, textLines } from './source.ts';

const LIST_KEY = new RegExp(`^\\s*\\{[^[]*?"(${LIST_KEYS.join('|')})"\\s*:\\s*\\[\\s*[{\\]]`);
const ADVICE = 'Correct the JSON there. Look for a missing quote or bracket, or a comma too many.';

/** `lines` and `objects` are one object after another; `list` is an array, alone or under `key`. */
export interface JsonLayout {
  kind: 'lines' | 'objects' | 'list';
  key?: string;
}

export function jsonLayout(path: string): JsonLayout {
  const start = opening(path);
  if (/^\s*\[/.test(start)) return { kind: 'list' };
  const key = /\}[ \t]*\n\s*\{/.test(start) ? undefined : LIST_KEY.exec(start)?.[1];
  if (key) return { kind: 'list', key };
  return { kind: /^\s*\{[ \t]*\n/.test(start) ? 'objects' : 'lines' };
}

export function jsonRows(path: string): Iterable<RawRow> {
  const { kind, key } = jsonLayout(path);
  if (kind === 'lines') return lineRows(path);
  return streamedRows(path, kind === 'objects' ? '$' : key ? `$.${key}.*` : '$.*');
}

function* lineRows(path: string): Generator<RawRow> {
  for (const { line, text } of textLines(path)) {
    const trimmed = text.trim();
    if (trimmed === '') continue;
    let value: unknown;
    try {
      value = JSON.parse(trimmed);
    } catch (error) {
      throw faultAt(path, line, `this is not valid JSON (${messageOf(error)}).`, ADVICE);
    }
    yield recordRow(path, line, value);
  }
}

function* streamedRows(path: string, selector: string): Generator<RawRow> {
  const parser = new JSONParser({ paths: [selector], keepStack: false, separator: '' });
  const rows: RawRow[] = [];
  const openedAt: number[] = [];
  let line = 1;
  let valueLine = 1;
  parser.onToken = ({ token }): void => {
    if (token === TokenType.LEFT_BRACE) openedAt.push(line);
    valueLine = (token === TokenType.RIGHT_BRACE ? openedAt.pop() : undefined) ?? line;
  };
  parser.onValue = ({ value }): void => void rows.push(recordRow(path, valueLine, value));
  try {
    for (const chunk of textChunks(path)) {
      for (const piece of chunk.split(/^/m)) {
        parser.write(piece);
        if (piece.endsWith('\n')) line++;
      }
      yield* rows.splice(0);
    }
    if (!parser.isEnded) parser.end();
  } catch (error) {
    if (error instanceof AdvisedError) throw error;
    const found = /^Unexpected (?:\w+ \()?(".+?")/.exec(messageOf(error))?.[1];
    throw faultAt(
      path,
      line,
      `this is not valid JSON (${found ? `unexpected ${found}` : 'it ends too soon'}).`,
      ADVICE,
    );
  }
}
