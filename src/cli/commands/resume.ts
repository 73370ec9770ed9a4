import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { type ResumeOptions, resumeRun } from '../../run/resume.ts';
import { findSession } from '../../session/find.ts';
import { canResume } from '../../session/state.ts';
import { type CommonOptions, SESSION_NAME } from '../command.ts';
import { followRun, printVerdict } from '../follow-run.ts';
import { tell } from '../output.ts';

export const examples: string[] = ['resume latest', 'resume nightly --retry-errors'];

export function define(command: Command): void {
  command
    .argument('<session>', SESSION_NAME)
    .option(
      '--retry-errors',
      'send again the cases that ended in an error or lost their trace, although the agent may have acted on them',
    )
    .option('--judge-model <model>', 'go on with another judge, which judges the stored replies too')
    .action(async (name: string, options: CommonOptions & ResumeOptions) => {
      const session = findSession(options.workDir, name);
      const { header } = session.state;
      if (header.kind === 'import')
        throw new InputError('An imported session has no agent to call.', 'Judge its replies with "trustdeck judge".');
      if (canResume(session.state, options.retryErrors) || options.judgeModel)
        return followRun(() => resumeRun(session, options), header.settings.baseline, options);
      tell('This run had already finished.');
      process.exitCode = printVerdict(session, options);
    });
}
