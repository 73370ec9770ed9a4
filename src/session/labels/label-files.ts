import { appendFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ZodType } from 'zod';
import { sha256 } from '../../base/digest.ts';
import { fileLines } from '../../base/file-lines.ts';
import { safeFileName } from '../../base/safe-text.ts';
import { redact } from '../../base/secrets.ts';
import { cannotWrite, damaged } from '../storage-errors.ts';
import { type Label, labelSchema } from './label.ts';

interface Position {
  offset: number;
  line: number;
}

const labelsFolder = (dir: string): string => join(dir, 'labels');

// Copies are kept apart, so that a search for labels to carry reads only the few that people gave.
const carriedFile = (dir: string): string => join(dir, 'carried-labels.jsonl');

/** The files of the labels that were given in this session, one an annotator. */
export function annotatorFiles(dir: string): string[] {
  const folder = labelsFolder(dir);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.jsonl')) : [];
  return names.sort().map((name) => join(folder, name));
}

/** The paths of all of a session's label files. Carried labels come first, as its own replace them. */
export function labelFiles(dir: string): string[] {
  return [carriedFile(dir)].filter((path) => existsSync(path)).concat(annotatorFiles(dir));
}

/** Appends values as lines, in one write, and returns once they are on disk. It needs no lock. */
export function appendLines(path: string, values: readonly unknown[]): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    // A write starts with a line break, which closes any line that a crash left torn.
    appendFileSync(path, `\n${values.map((value) => `${redact(JSON.stringify(value))}\n`).join('')}`, { flush: true });
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** Appends labels to their annotators' files. */
export function appendLabels(dir: string, labels: readonly Label[]): void {
  const byOwner = new Map<string | undefined, Label[]>();
  for (const label of labels) {
    const owner = label.carriedFrom === undefined ? label.annotator : undefined;
    if (!byOwner.get(owner)?.push(label)) byOwner.set(owner, [label]);
  }
  const fileOf = (annotator: string): string =>
    join(labelsFolder(dir), `${safeFileName(annotator)}-${sha256(annotator).slice(0, 6)}.jsonl`);
  for (const [owner, owned] of byOwner) appendLines(owner === undefined ? carriedFile(dir) : fileOf(owner), owned);
}

/** The values that `appendLines` wrote, from `position` on. It moves `position` as it goes. */
export function* readLines<Value>(
  path: string,
  schema: ZodType<Value>,
  position: Position = { offset: 0, line: 0 },
  stop?: number,
): Generator<Value> {
  for (const { text, length } of fileLines(path, position.offset, stop)) {
    let value: Value | undefined;
    try {
      if (text !== '') value = schema.parse(JSON.parse(text));
    } catch (error) {
      // A line that is not JSON is one that a crash tore.
      if (!(error instanceof SyntaxError)) throw damaged(path, position.line + 1, error);
    }
    position.offset += length;
    position.line += 1;
    if (value !== undefined) yield value;
  }
}

/** Reads a session's labels, each once, however often it is asked. */
export class LabelReader {
  private readonly positions = new Map<string, Position>();

  *unread(dir: string, stopOf?: (path: string) => number): Generator<Label> {
    for (const path of labelFiles(dir)) {
      const position = this.positions.get(path) ?? { offset: 0, line: 0 };
      this.positions.set(path, position);
      yield* readLines(path, labelSchema, position, stopOf?.(path));
    }
  }
}
