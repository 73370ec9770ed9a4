import { appendFileSync, closeSync, fsyncSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError } from '../base/errors.ts';
import { fileLines } from '../base/file-lines.ts';
import { FORMAT_VERSION, type Header, type SessionEvent, eventSchema, headerSchema } from './events.ts';
import { cannotWrite, damaged } from './storage-errors.ts';

export const logPath = (dir: string): string => join(dir, 'log.jsonl');

const versionSchema = z.object({ type: z.literal('session'), version: z.number() });

/** A log's header, and its length in bytes. */
export function readHeader(dir: string): { header: Header; length: number } {
  const path = logPath(dir);
  const [first] = fileLines(path);
  if (first === undefined) throw new InputError(`${path} holds no record.`, 'The run never began; start it again.');
  try {
    const json: unknown = JSON.parse(first.text);
    const { version } = versionSchema.parse(json);
    if (version <= FORMAT_VERSION) return { header: headerSchema.parse(json), length: first.length };
    throw new InputError(
      `${dir} was written by a newer Trustdeck (format ${version}; this one reads up to ${FORMAT_VERSION}).`,
      'Upgrade Trustdeck to open it.',
    );
  } catch (error) {
    throw error instanceof InputError ? error : damaged(path, 1, error);
  }
}

export const parseEvent = (line: string): SessionEvent => eventSchema.parse(JSON.parse(line));

/** The events at the given offsets and lengths, which come in pairs. */
export function readEventsAt(file: number, locations: readonly number[]): SessionEvent[] {
  const events: SessionEvent[] = [];
  for (let index = 0; index < locations.length; index += 2) {
    const bytes = Buffer.allocUnsafe(locations[index + 1] ?? 0);
    readSync(file, bytes, 0, bytes.length, locations[index] ?? 0);
    events.push(parseEvent(bytes.toString('utf8')));
  }
  return events;
}

/** Appends whole lines to a log whose lock is held. A line is the operating system's once `append` returns. */
export class LogWriter {
  private readonly path: string;
  private readonly file: number;
  private torn: boolean = true;

  constructor(dir: string) {
    this.path = logPath(dir);
    this.file = openSync(this.path, 'a');
  }

  /** `size` is where the last whole line ends. Whatever a crash or a full disk left beyond it is cut off first. */
  append(lines: string, size: number): void {
    try {
      if (this.torn) ftruncateSync(this.file, size);
      this.torn = true;
      appendFileSync(this.file, lines);
      this.torn = false;
    } catch (error) {
      throw cannotWrite(this.path, error);
    }
  }

  close(): void {
    try {
      fsyncSync(this.file);
    } finally {
      closeSync(this.file);
    }
  }
}
