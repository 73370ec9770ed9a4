import { constants } from 'node:os';
import { count } from '../base/wording.ts';
import { activeRuns } from '../run/run.ts';
import type { Session } from '../session/session.ts';
import { tell } from './output.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
type Signal = (typeof SIGNALS)[number];

const handlers: (() => void)[] = [];
let received: Signal | undefined;

function interrupt(signal: Signal): void {
  received ??= signal;
  handlers.at(-1)?.();
}

/** The shell's code for a command that a signal stopped, if one came. */
export const signalExitCode = (): number | undefined => received && 128 + constants.signals[received];

/** Tells the work in hand, once, that its terminal or its reader has gone. Says whether there is such work. */
export function hangUp(): boolean {
  if (handlers.length === 0) return false;
  if (received !== undefined) return true;
  // Node aborts as it exits if it cannot restore a terminal, so the process ends as a hang-up would have ended it.
  if (process.stdout.isTTY)
    process.once('exit', () => process.removeAllListeners('SIGHUP').kill(process.pid, 'SIGHUP'));
  interrupt('SIGHUP');
  return true;
}

/** While `work` goes on, Ctrl-C and its like call `onInterrupt` instead of ending the process. */
export async function withInterrupts<Result>(onInterrupt: () => void, work: () => Promise<Result>): Promise<Result> {
  if (handlers.push(onInterrupt) === 1)
    for (const signal of SIGNALS) process.on(signal, signal === 'SIGHUP' ? hangUp : interrupt);
  try {
    return await work();
  } finally {
    handlers.pop();
    if (handlers.length === 0) for (const signal of SIGNALS) process.off(signal, interrupt).off(signal, hangUp);
  }
}

/** Stops each run, which gives its calls in flight a moment to be recorded. */
export function askRunsToStop(): void {
  const waitedFor = activeRuns().reduce((sum, run) => sum + (run.phase === 'stopping' ? 0 : run.inFlight.size), 0);
  if (waitedFor > 0) tell(`Stopping. Waiting for ${count(waitedFor, 'reply', 'replies')}; Ctrl-C leaves at once.`);
  for (const run of activeRuns()) run.stop();
}

const told = new WeakSet<Session>();

/** Says, once, how to finish a run that was left unfinished. */
export function tellIfUnfinished(session: Session): void {
  const { header, ended } = session.state;
  if (ended || header.kind === 'ticket' || header.kind === 'import') return;
  if (!told.has(session)) tell(`The run is unfinished. Finish it with: trustdeck resume ${header.id}`);
  told.add(session);
}

export async function stopActiveRuns(): Promise<void> {
  const runs = activeRuns();
  askRunsToStop();
  await withInterrupts(askRunsToStop, () => Promise.allSettled(runs.map((run) => run.finished)));
  for (const { session } of runs) tellIfUnfinished(session);
}
