import { EXIT } from '../base/errors.ts';
import { count, duration } from '../base/wording.ts';
import { progressOf, timeLeft } from '../run/progress.ts';
import type { Run } from '../run/run.ts';
import { Session } from '../session/session.ts';
import { canResume } from '../session/state.ts';
import type { CommonOptions } from './command.ts';
import { compactResult } from './compact-result.ts';
import { askRunsToStop, signalExitCode, tellIfUnfinished, withInterrupts } from './interrupts.ts';
import { opensScreen, tell } from './output.ts';
import { type Extras, printSession, showSession } from './present.ts';
import { showScreen } from './workbench.ts';

const PROGRESS_MS = 3000;
const VERDICT_CODES = { pass: EXIT.done, fail: EXIT.fail, inconclusive: EXIT.inconclusive };

function tellProgress(run: Run): () => void {
  const from = { done: progressOf(run.session.state).done, elapsedMs: 0 };
  let told = from.done;
  let notesTold = 0;
  const timer = setInterval(() => {
    const { notes } = run.session.state;
    notes.slice(notesTold).forEach((note) => tell(note));
    notesTold = notes.length;
    const progress = progressOf(run.session.state);
    const left = timeLeft(progress, from, run.elapsedMs);
    if (progress.done !== told)
      tell(`${progress.done} of ${count(progress.total, 'trial')}${left ? `, about ${duration(left)} left` : ''}`);
    told = progress.done;
  }, PROGRESS_MS);
  return () => clearInterval(timer);
}

/** Waits for a run's end, on its screen or with lines of progress. Leaving the screen, or a signal, stops it. */
export async function attend(run: Run, options: CommonOptions, show?: () => Promise<void>): Promise<void> {
  if (opensScreen(options)) return show ? show() : showSession(run.session, options);
  const stopTelling = tellProgress(run);
  await withInterrupts(askRunsToStop, () => Promise.allSettled([run.finished]));
  stopTelling();
}

/** Prints a run's session, and gives the exit code of its verdict. */
export function printVerdict(session: Session, options: CommonOptions, { json, lines }: Extras = {}): number {
  const compact = session.state.header.kind === 'scope';
  const { verdict, finished } = printSession(session, options, {
    json: (overview) => ({ ...(compact && compactResult(session, overview)), ...json?.(overview) }),
    lines,
  });
  if (finished) return VERDICT_CODES[verdict];
  tellIfUnfinished(session);
  return signalExitCode() ?? EXIT.inconclusive;
}

async function followAlone(start: () => Promise<Run>, options: CommonOptions): Promise<Run> {
  const run = await start();
  await attend(run, options);
  process.exitCode = printVerdict(run.session, options);
  return run;
}

/** All is made ready first, so that the comparison misses no case, and a bad baseline is refused before one is sent. */
async function followAgainst(start: () => Promise<Run>, baseline: Session, options: CommonOptions): Promise<Run> {
  const [{ watchAgainst }, { comparisonLines }] = await Promise.all([
    import('../analysis/compare/live.ts'),
    import('../analysis/compare/lines.ts'),
  ]);
  const run = await start();
  const watch = watchAgainst(baseline, run);
  await attend(run, options, () =>
    showScreen(options, async (h) =>
      h((await import('../../screens/session/session-screen.tsx')).SessionScreen, { session: run.session, baseline }),
    ),
  );
  const comparison = watch.result();
  const extras = { json: () => ({ comparison }), lines: ['', ...comparisonLines(comparison)] };
  process.exitCode = printVerdict(run.session, options, extras);
  return run;
}

/** Starts a run, sees it to its end, and prints its verdict, which stays in view once the screen has closed. */
export async function followRun(
  start: () => Promise<Run>,
  baselineDir: string | undefined,
  options: CommonOptions,
): Promise<void> {
  const run = await (baselineDir
    ? followAgainst(start, new Session(baselineDir), options)
    : followAlone(start, options));
  // The operator may have put a fault right on the screen, and resumed.
  if (canResume(run.session.state)) await run.finished;
}
