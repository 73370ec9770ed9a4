import { safeLine } from '../../base/safe-text.ts';
import { type Fitting, type Shape, fitted } from '../json/shape.ts';
import { isObject } from '../json/values.ts';
import type { Reply } from './suite.ts';

export type Answer<Fields> = { status: number; fields: Fields } | { error: string };

function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function lastLine(text: string): string {
  const trimmed = text.trimEnd();
  return trimmed.slice(trimmed.lastIndexOf('\n') + 1);
}

/** The JSON object that a program printed, in the part of its output that `pick` selects. */
export function readAnswer<Of extends Shape>(
  reply: Reply,
  shape: Of,
  pick: (stdout: string) => string,
): Answer<Fitting<Of>> {
  if ('failure' in reply) return { error: reply.failure };
  if ('crash' in reply) return { error: `it crashed with ${reply.crash}` };
  const printed = parseOrUndefined(pick(reply.stdout));
  if (isObject(printed)) {
    const fields = fitted(printed, shape);
    if (typeof fields !== 'string') return { status: reply.status, fields };
    return { error: `its "${fields}" is missing or not what the contract allows` };
  }
  const complaint = safeLine(lastLine(reply.stderr).slice(0, 200));
  return { error: `it exited with ${reply.status} and no JSON object as its answer${complaint && ` (${complaint})`}` };
}

/** A sentence if the two differ, as a list so that findings can be spread together. */
export function mismatch(what: string, expected: unknown, observed: unknown): string[] {
  const [wanted, got] = [expected, observed].map((value) => JSON.stringify(value ?? null));
  return wanted === got ? [] : [`${what}: expected ${wanted}, observed ${got}`];
}

/** Whether each run came to an end of its own, however bad. */
export function ranToEnd(...replies: Reply[]): boolean {
  return replies.every((reply) => !('failure' in reply));
}
