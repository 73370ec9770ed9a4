import { closeSync, openSync, readSync } from 'node:fs';
import { extname } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { unreadableFile } from '../../base/text-file.ts';

const CHUNK_BYTES = 1 << 16;
const ROW_LIMIT_MIB = 16;

export type TableFormat = 'json' | 'yaml' | 'delimited';

const FORMATS: Record<string, TableFormat> = {
  '.jsonl': 'json',
  '.ndjson': 'json',
  '.json': 'json',
  '.yaml': 'yaml',
  '.yml': 'yaml',
  '.csv': 'delimited',
  '.tsv': 'delimited',
  '.txt': 'delimited',
};

/** The keys under which a JSON or YAML file may hold its list of rows. */
export const LIST_KEYS = ['cases', 'probes', 'replies', 'labels', 'rows', 'data', 'items', 'tests'];

/** A row as its format gives it. */
export interface RawRow {
  line: number;
  names: readonly string[];
  values: readonly unknown[];
}

export function tableFormat(path: string): TableFormat {
  const format = FORMATS[extname(path).toLowerCase()];
  if (format) return format;
  throw new InputError(
    `${path} is not named as a kind of table that Trustdeck reads.`,
    'Save it as .jsonl, .json, .yaml, .csv or .tsv.',
  );
}

export function faultAt(path: string, line: number, cause: string, advice: string): InputError {
  return new InputError(`${path}, line ${line}: ${cause}`, advice);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function recordRow(path: string, line: number, value: unknown): RawRow {
  if (isRecord(value)) return { line, names: Object.keys(value), values: Object.values(value) };
  throw faultAt(path, line, 'this row has no named fields.', 'Write each row as an object, such as {"prompt": "…"}.');
}

export function checkRowLength(path: string, line: number, length: number): void {
  if (length <= ROW_LIMIT_MIB * 2 ** 20) return;
  const cause = `this row is longer than the limit of ${ROW_LIMIT_MIB} MiB.`;
  throw faultAt(path, line, cause, 'Look for a quote that is never closed, or shorten the row.');
}

function* decodedChunks(path: string): Generator<string> {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const decoder = new TextDecoder('utf-8', { fatal: true });
    const bytes = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let size = -1, afterReturn = false; size !== 0;) {
      size = readSync(file, bytes);
      const text = decoder.decode(bytes.subarray(0, size), { stream: size > 0 });
      yield text.slice(afterReturn && text.startsWith('\n') ? 1 : 0).replace(/\r\n?/g, '\n');
      afterReturn = text.endsWith('\r');
    }
  } catch (error) {
    throw unreadableFile(path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** A file's text in pieces, with every kind of line break as `\n`. A code fence, as pasted from a chat, reads as blank. */
export function* textChunks(path: string): Generator<string> {
  const chunks = decodedChunks(path);
  for (const first of chunks) {
    const fence = /^```\w*(?=\n)/.exec(first)?.[0];
    if (fence === undefined) yield first;
    else yield [first.slice(fence.length), ...chunks].join('').replace(/\n```\s{0,100}$/, '\n');
    yield* chunks;
  }
}

export function* textLines(path: string): Generator<{ line: number; text: string }> {
  let line = 1;
  let pending = '';
  for (const chunk of textChunks(path)) {
    const pieces = chunk.split('\n');
    const last = pieces.pop() ?? '';
    for (const piece of pieces) {
      yield { line: line++, text: pending + piece };
      pending = '';
    }
    pending += last;
    checkRowLength(path, line, pending.length);
  }
  if (pending) yield { line, text: pending };
}

/** The start of a file, enough to see how it is laid out. */
export function opening(path: string): string {
  const [first = ''] = textChunks(path);
  return first;
}
