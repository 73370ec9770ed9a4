import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { builtInProgram } from './built-in-program.ts';
import type { Plan } from './plan.ts';
import { type ConformanceReport, type ReportRow, buildReport, reportRow } from './report.ts';
import type { Outcome, Program } from './suite.ts';

export interface RunHooks {
  /** Called as each vector ends, with its place in the corpus. The report's rows are the final word. */
  onRow?: (row: ReportRow, index: number) => void;
  /** Ends the programs that are running, and rejects the run. */
  signal?: AbortSignal;
}

// More than the cores, since each run also waits for the harness to start it and to read it.
const RUNS_AT_ONCE = availableParallelism() * 2;

async function runTrials({ suite }: Plan, program: Program, scratch: string, hooks: RunHooks): Promise<Outcome[]> {
  return pLimit(RUNS_AT_ONCE).map(suite.trials, async (trial, index) => {
    const outcome = { ...trial.vector, ...(await trial.run(program, scratch)) };
    hooks.onRow?.(reportRow(outcome), index);
    return outcome;
  });
}

export async function runConformance(plan: Plan, hooks: RunHooks = {}): Promise<ConformanceReport> {
  const { suite, command } = plan;
  if (suite.refusals.length > 0) return buildReport(plan, { outcomes: [], notes: [], refusals: suite.refusals });
  const ended = new AbortController();
  const { signal } = ended;
  hooks.signal?.throwIfAborted();
  hooks.signal?.addEventListener('abort', () => ended.abort(hooks.signal?.reason), { signal });
  const timeoutSeconds = plan.timeoutSeconds ?? suite.timeoutSeconds;
  const program =
    command === undefined
      ? builtInProgram()
      : (await import('./external-program.ts')).externalProgram(command, timeoutSeconds, signal);
  const scratch = mkdtempSync(join(tmpdir(), 'trustdeck-conformance-'));
  try {
    const outcomes = await runTrials(plan, program, scratch, hooks);
    signal.throwIfAborted();
    return buildReport(plan, suite.review?.(outcomes) ?? { outcomes, notes: [], refusals: [] });
  } finally {
    ended.abort();
    rmSync(scratch, { recursive: true, force: true });
  }
}
