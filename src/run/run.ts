import { setMaxListeners } from 'node:events';
import { InfrastructureError } from '../base/errors.ts';
import type { Session } from '../session/session.ts';
import type { Row } from '../session/state.ts';

/** How long a stopping run waits for replies that are on their way. */
const GRACE_MS = 5000;

export type RunPhase = 'running' | 'paused' | 'stopping' | 'complete' | 'stopped';

const activeByDir = new Map<string, Run>();

/** The runs that this process is working on. */
export const activeRuns = (): Run[] => [...activeByDir.values()];
export const activeRunOf = (dir: string): Run | undefined => activeByDir.get(dir);

/** Work in progress on a session, and the operator's controls over it. All that it achieves is in the session's log. */
export class Run {
  readonly session: Session;
  /** Resolves once the work is complete or was stopped, and rejects with the fault that cut it short. */
  readonly finished: Promise<'complete' | 'stopped'>;
  /** The trials that are with the agent, and the text of each reply so far. */
  readonly inFlight = new Map<Row, string>();
  phase: RunPhase = 'running';
  fault: unknown;
  /** Why no more trials are needed. */
  endedEarly: string | undefined;
  /** Goes up with every change that is not in the log. */
  revision: number = 0;

  private readonly halting = new AbortController();
  private readonly aborting = new AbortController();
  private readonly listeners = new Set<() => void>();
  private readonly whenResumed: (() => void)[] = [];
  private spentMs: number = 0;
  private runningSince: number = performance.now();
  private deadlineMs: number | undefined;
  private timer: NodeJS.Timeout | undefined;

  /** Holds the session's lock until `work` has settled. */
  constructor(session: Session, work: (run: Run) => Promise<void>, deadlineSeconds?: number) {
    this.session = session;
    const unlock = session.lock();
    setMaxListeners(0, this.halting.signal, this.aborting.signal);
    activeByDir.set(session.dir, this);
    this.deadlineMs = deadlineSeconds && deadlineSeconds * 1000;
    this.watchDeadline();
    this.finished = this.carryOut(work, unlock);
    // A screen shows the fault, and need not wait for it.
    this.finished.catch(() => {});
  }

  /** Aborts when nothing new may be started. */
  get halted(): AbortSignal {
    return this.halting.signal;
  }

  /** Aborts when even the calls in flight must end. */
  get aborted(): AbortSignal {
    return this.aborting.signal;
  }

  get isOver(): boolean {
    return this.phase === 'complete' || this.phase === 'stopped';
  }

  /** Time spent working, pauses apart. */
  get elapsedMs(): number {
    return this.spentMs + (this.phase === 'running' ? performance.now() - this.runningSince : 0);
  }

  /** Waits out a pause, and says whether more work may be started. */
  async mayGoOn(): Promise<boolean> {
    while (this.phase === 'paused') await new Promise<void>((resolve) => this.whenResumed.push(resolve));
    return this.phase === 'running' && this.endedEarly === undefined;
  }

  pause(): void {
    if (this.phase === 'running') this.enter('paused');
  }

  resume(): void {
    if (this.phase === 'paused') this.enter('running');
  }

  /** Starts nothing new, and gives the calls in flight a moment to finish. Asked twice, it ends them at once. */
  stop(): void {
    if (this.isOver) return;
    if (this.phase === 'stopping') return this.aborting.abort();
    this.enter('stopping');
    this.halting.abort();
    this.timer = setTimeout(() => this.aborting.abort(), GRACE_MS);
  }

  /** Stops for a fault. The first one is reported. */
  fail(fault: unknown): void {
    if (this.aborted.aborted) return;
    this.fault ??= fault;
    if (this.phase !== 'stopping') this.stop();
  }

  /** Sends no more trials, and counts the run as finished. */
  endEarly(reason: string): void {
    this.endedEarly ??= reason;
    this.resume();
  }

  /** Notes what has come of a reply so far or, with no text, that its call has ended. */
  track(row: Row, text?: string): void {
    if (text === undefined) this.inFlight.delete(row);
    else this.inFlight.set(row, text);
    this.announce();
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private async carryOut(work: (run: Run) => Promise<void>, unlock: () => void): Promise<'complete' | 'stopped'> {
    await Promise.resolve(this)
      .then(work)
      .catch((error: unknown) => this.fail(error));
    const outcome = this.phase === 'stopping' ? 'stopped' : 'complete';
    activeByDir.delete(this.session.dir);
    try {
      unlock();
    } finally {
      this.enter(outcome);
    }
    if (this.fault !== undefined) throw this.fault as Error;
    return outcome;
  }

  private enter(phase: RunPhase): void {
    this.spentMs = this.elapsedMs;
    this.runningSince = performance.now();
    this.phase = phase;
    clearTimeout(this.timer);
    if (phase === 'running') this.watchDeadline();
    for (const wake of this.whenResumed.splice(0)) wake();
    this.announce();
  }

  private watchDeadline(): void {
    const { deadlineMs } = this;
    if (!deadlineMs) return;
    const passed = (): void =>
      this.fail(
        new InfrastructureError(
          `The job deadline of ${deadlineMs / 1000} s has passed.`,
          'Each resume has as long again; a new run can take a longer --job-deadline.',
        ),
      );
    this.timer = setTimeout(passed, Math.max(0, deadlineMs - this.spentMs));
  }

  private announce(): void {
    this.revision += 1;
    for (const listener of this.listeners) listener();
  }
}
