import { type JudgeOptions, createJudge } from '../scoring/create-judge.ts';
import type { Session } from '../session/session.ts';
import { JudgeStage } from './judge-stage.ts';
import { Run } from './run.ts';

export interface JudgeAgainOptions extends JudgeOptions {
  concurrency?: number;
  /** Stops the run. */
  signal?: AbortSignal;
}

/**
 * Judges stored replies, and never calls the agent. Earlier judges' verdicts are kept. Replies that this judge has seen
 * are passed over, so a stopped run goes on where it was, unless the cache is off.
 */
export async function judgeAgain(session: Session, options: JudgeAgainOptions): Promise<Run> {
  const judge = await createJudge(options);
  const { concurrency = session.state.header.settings.concurrency, signal } = options;
  const run = new Run(session, async () => {
    const judging = new JudgeStage(run, judge, concurrency);
    await judging.catchUp(!options.cache);
    await judging.idle();
    if (run.halted.aborted || options.model === 'builtin') return;
    await (await import('./map-tools.ts')).mapUnmappedTools(session, options.model);
  });
  signal?.addEventListener('abort', () => run.stop(), { once: true });
  return run;
}
