import type { SessionState } from '../session/state.ts';

export interface Progress {
  /** Trials with an error, or with the current judge's verdicts. */
  done: number;
  total: number;
}

export function progressOf({ rows, judge }: SessionState): Progress {
  const progress = { done: 0, total: 0 };
  for (const row of rows) {
    if (row.struck) continue;
    progress.total += 1;
    if (row.stage === 'failed' || (row.stage === 'replied' && (!judge || judge.id in row.marks))) progress.done += 1;
  }
  return progress;
}

/** Milliseconds still to go, at the pace since `from`. Undefined until there is a pace. */
export function timeLeft(
  now: Progress,
  from: { done: number; elapsedMs: number },
  elapsedMs: number,
): number | undefined {
  const [done, ms] = [now.done - from.done, elapsedMs - from.elapsedMs];
  return done >= 3 && ms > 500 ? ((now.total - now.done) * ms) / done : undefined;
}
