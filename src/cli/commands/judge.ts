import type { Command } from 'commander';
import { resolve } from 'node:path';
import { count } from '../../base/wording.ts';
import { judgeAgain } from '../../run/judge-again.ts';
import { type RunRequest, modelOr } from '../../run/requests.ts';
import type { JudgeOptions } from '../../scoring/create-judge.ts';
import { findSession } from '../../session/find.ts';
import type { Session } from '../../session/session.ts';
import { type CommonOptions, SESSION_NAME } from '../command.ts';
import { attend } from '../follow-run.ts';
import { signalExitCode, withInterrupts } from '../interrupts.ts';
import { tell } from '../output.ts';
import { printSession } from '../present.ts';
import { addJudgeOptions } from '../run-options.ts';

type Options = CommonOptions & RunRequest & { batch?: boolean };

export const examples: string[] = [
  'judge latest',
  'judge v2 --judge-model claude-sonnet-5-5 --rubric brand-voice.yaml',
  'judge production --batch',
];

async function inBatches(session: Session, judging: JudgeOptions): Promise<'complete' | 'stopped'> {
  const { judgeInBatches } = await import('../../run/batch.ts');
  const stopping = new AbortController();
  let told = '';
  return withInterrupts(
    () => stopping.abort(),
    () =>
      judgeInBatches(session, {
        ...judging,
        signal: stopping.signal,
        onProgress({ judged, total, waiting }) {
          const line = `${judged} of ${total} judged; waiting for ${count(waiting, 'batch', 'batches')}.`;
          if (waiting > 0 && line !== told) tell((told = line));
        },
      }),
  );
}

async function live(session: Session, judging: JudgeOptions, options: Options): Promise<'complete' | 'stopped'> {
  const run = await judgeAgain(session, { ...judging, concurrency: options.concurrency });
  await attend(run, options);
  return run.finished;
}

export function define(command: Command): void {
  addJudgeOptions(command.argument('<session>', SESSION_NAME))
    .option('--batch', "use Anthropic's Message Batches: half the price, and up to a day's wait")
    .action(async (name: string, options: Options) => {
      const { workDir, cache = true } = options;
      const session = findSession(workDir, name);
      const rubricFiles = options.rubric?.map((file) => resolve(file)) ?? session.state.header.settings.rubricFiles;
      const judging = { model: modelOr(options.judgeModel), rubricFiles, cache, workDir };
      const before = session.state.judge?.model;
      const outcome = await (options.batch ? inBatches(session, judging) : live(session, judging, options));
      if (before && before !== session.state.judge?.model)
        tell(`The figures now come from ${judging.model}. The verdicts of ${before} are kept.`);
      printSession(session, options);
      if (outcome === 'complete') return;
      tell('Judging is unfinished. The same command goes on from here.');
      process.exitCode = signalExitCode();
    });
}
