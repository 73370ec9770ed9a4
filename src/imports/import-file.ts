import { createHash } from 'node:crypto';
import { basename, parse } from 'node:path';
import { textChunks } from '../cases/tables/source.ts';
import { RECORDED_JUDGE } from '../scoring/judge.ts';
import {
  type CaseError,
  type SessionEvent,
  caseErrorSchema,
  plannedEvent,
  repliedEvent,
  tracedEvent,
} from '../session/events.ts';
import { type Session, createSession } from '../session/session.ts';
import { settingsWith } from '../session/settings.ts';
import { readRecordings } from './read-recordings.ts';
import type { Recording } from './recording.ts';

/** Gives each trial the number that it asks for, unless its case has had that one. */
function trialNumbers(): (caseId: string, wanted?: number) => number {
  const taken = new Set<string>();
  const nextFree = new Map<string, number>();
  return (caseId, wanted = 0) => {
    let trial = wanted;
    if (taken.has(`${trial}:${caseId}`)) {
      for (trial = nextFree.get(caseId) ?? 0; taken.has(`${trial}:${caseId}`);) trial += 1;
      nextFree.set(caseId, trial + 1);
    }
    taken.add(`${trial}:${caseId}`);
    return trial;
  };
}

/** Our own reports write an error after its kind. */
function caseErrorIn(text: string): CaseError {
  const kind = caseErrorSchema.shape.kind.options.find((name) => text.startsWith(`${name}: `));
  return kind ? { kind, message: text.slice(kind.length + 2) } : { kind: 'task-failed', message: text };
}

function* eventsOf(trials: Iterable<Recording>): Generator<SessionEvent> {
  const numberFor = trialNumbers();
  let judgeIsKnown = false;
  for (const { case: asked, trial: wanted, reply, error, steps, traceId, verdicts } of trials) {
    const ref = { caseId: asked.id, trial: numberFor(asked.id, wanted) };
    yield plannedEvent(asked, ref.trial);
    if (error !== undefined) yield { type: 'failed', ...ref, error: caseErrorIn(error) };
    else if (reply) yield repliedEvent(asked, ref.trial, reply);
    if (steps) yield tracedEvent(ref, { id: traceId, source: 'import', matchedBy: 'reply', steps });
    if (verdicts === undefined || error !== undefined) continue;
    if (!judgeIsKnown) yield { type: 'judge', judge: RECORDED_JUDGE };
    judgeIsKnown = true;
    yield { type: 'judged', ...ref, judge: RECORDED_JUDGE.id, verdicts };
  }
  yield { type: 'ended', at: new Date().toISOString(), reason: 'complete' };
}

function digestOf(path: string): string {
  const hash = createHash('sha256');
  for (const chunk of textChunks(path)) hash.update(chunk);
  return hash.digest('hex').slice(0, 24);
}

/** Makes a session of a file of recordings: all of it, or none where a record is bad. No judge is called. */
export function importFile(path: string, { workDir, label }: { workDir: string; label?: string }): Session {
  const recordings = readRecordings(path);
  const about = {
    kind: 'import' as const,
    label: label ?? recordings.label,
    agent: { ...recordings.agent, name: recordings.agent?.name ?? parse(path).name },
    settings: settingsWith({}),
    source: { name: basename(path), digest: digestOf(path) },
  };
  return createSession(workDir, about, eventsOf(recordings.trials));
}
