import { randomBytes } from 'node:crypto';
import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileLines } from '../base/file-lines.ts';
import { redact } from '../base/secrets.ts';
import { type CaseDetail, detailOf } from './detail.ts';
import { FORMAT_VERSION, type Header, type SessionEvent } from './events.ts';
import { LabelReader, appendLabels } from './labels/label-files.ts';
import type { Label } from './labels/label.ts';
import { LogWriter, logPath, parseEvent, readEventsAt, readHeader } from './log.ts';
import { applyEvent, applyLabel, initialState } from './reducer.ts';
import type { Row, SessionState } from './state.ts';
import { cannotWrite, damaged } from './storage-errors.ts';
import { lockForWriting } from './writer-lock.ts';

const LARGE_LOG_LINES = 50_000;

export const sessionsFolder = (workDir: string): string => resolve(workDir, 'sessions');

export interface Reading {
  /** How many bytes of a file to read. */
  stopOf?: (path: string) => number;
  parse?: (line: string) => SessionEvent;
}

/** A session's folder, and the state that its log and labels fold to. */
export class Session {
  dir: string;
  readonly state: SessionState;
  /** Goes up with every change to `state`. */
  revision: number = 0;

  private size: number;
  private lines: number = 1;
  private readonly labels = new LabelReader();
  private readonly listeners = new Set<() => void>();
  private writing: { log: LogWriter; unlock: () => void; holders: number } | undefined;

  /** Opens a saved session, for reading and labelling. */
  constructor(dir: string, reading?: Reading) {
    this.dir = resolve(dir);
    const { header, length } = readHeader(this.dir);
    this.state = initialState(header);
    this.size = length;
    this.refresh(reading);
  }

  /** Takes in what other processes have written since. */
  refresh({ stopOf, parse = parseEvent }: Reading = {}): void {
    const sizeBefore = this.size;
    for (const { text, length } of fileLines(logPath(this.dir), this.size, stopOf?.(logPath(this.dir)))) {
      try {
        this.apply(parse(text), length);
      } catch (error) {
        throw damaged(logPath(this.dir), this.lines + 1, error);
      }
    }
    let changed = this.size > sizeBefore;
    for (const label of this.labels.unread(this.dir, stopOf)) {
      applyLabel(this.state, label);
      changed = true;
    }
    if (changed) this.announce();
  }

  /** Takes the log for writing, until the function that it gives is called. Another process is then refused. */
  lock(): () => void {
    const writing = (this.writing ??= this.startWriting());
    writing.holders += 1;
    return () => {
      if (--writing.holders > 0) return;
      this.writing = undefined;
      writing.unlock();
      writing.log.close();
    };
  }

  /** Writes events in one go, then folds them in. It takes the lock for the moment, unless that is held already. */
  append(...events: SessionEvent[]): void {
    const unlock = this.lock();
    try {
      const written = events.map((event) => {
        const json = JSON.stringify(event);
        const line = redact(json);
        return { line, event: line === json ? event : parseEvent(line) };
      });
      this.writing?.log.append(written.map(({ line }) => `${line}\n`).join(''), this.size);
      for (const { line, event } of written) this.apply(event, Buffer.byteLength(line) + 1);
    } finally {
      unlock();
    }
    this.announce();
  }

  /** `append` for any number of events, which are drawn and written a few at a time. */
  appendAll(events: Iterable<SessionEvent>): void {
    const unlock = this.lock();
    try {
      const waiting: SessionEvent[] = [];
      for (const event of events) if (waiting.push(event) === 64) this.append(...waiting.splice(0));
      this.append(...waiting);
    } finally {
      unlock();
    }
  }

  /** The labels are on disk when this returns. */
  addLabels(labels: readonly Label[]): void {
    appendLabels(this.dir, labels);
    this.refresh();
  }

  detail(row: Row): CaseDetail {
    const file = openSync(logPath(this.dir), 'r');
    try {
      return detailOf(row, readEventsAt(file, row.locations));
    } finally {
      closeSync(file);
    }
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private startWriting(): NonNullable<Session['writing']> {
    let unlock: (() => void) | undefined;
    try {
      unlock = lockForWriting(this.dir);
      this.refresh();
      return { log: new LogWriter(this.dir), unlock, holders: 0 };
    } catch (error) {
      unlock?.();
      throw cannotWrite(this.dir, error);
    }
  }

  private apply(event: SessionEvent, length: number): void {
    applyEvent(this.state, event, this.size, length);
    this.size += length;
    this.lines += 1;
    // V8 would let garbage grow to several times a large session's rows before it collects any.
    if (this.lines === LARGE_LOG_LINES)
      process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=50');
  }

  private announce(): void {
    this.revision += 1;
    for (const listener of this.listeners) listener();
  }
}

export type NewSession = Omit<Header, 'type' | 'version' | 'id' | 'createdAt'>;

/**
 * Makes a session that holds `events`. It appears whole or not at all, so a crash cannot leave half a plan or half an
 * import. Ids sort by time.
 */
export function createSession(workDir: string, about: NewSession, events: Iterable<SessionEvent> = []): Session {
  const createdAt = new Date().toISOString();
  const id = `${createdAt.replace(/[-:Z]/g, '').replace(/[T.]/g, '-')}${randomBytes(1).toString('hex')}`;
  const header: Header = { type: 'session', version: FORMAT_VERSION, id, createdAt, ...about };
  const draft = join(sessionsFolder(workDir), `.new-${id}`);
  const dir = join(sessionsFolder(workDir), id);
  try {
    mkdirSync(draft, { recursive: true });
    writeFileSync(logPath(draft), `${redact(JSON.stringify(header))}\n`);
  } catch (error) {
    throw cannotWrite(sessionsFolder(workDir), error);
  }
  try {
    const session = new Session(draft);
    session.appendAll(events);
    renameSync(draft, dir);
    session.dir = dir;
    return session;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
