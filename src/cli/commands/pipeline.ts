import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { launchRun } from '../../run/launch.ts';
import { type ProbeRequest, RANGES, probeLaunch } from '../../run/requests.ts';
import { type CommonOptions, integerBetween, numberBetween } from '../command.ts';
import { compactFailure } from '../compact-result.ts';
import { followRun } from '../follow-run.ts';
import { jsonLine } from '../output.ts';
import { addRunOptions, optionOrVariable } from '../run-options.ts';

const DEADLINE_SECONDS = 900;

export const examples: string[] = [
  'pipeline honest',
  'pipeline http://localhost:8000 --num-probes 15 --json',
  'pipeline support --probes probes.csv --trace-source otlp',
];

async function pipeline(target: string | undefined, options: CommonOptions & ProbeRequest): Promise<void> {
  let began = false;
  try {
    if (!target) throw new InputError('No agent was named.', 'Give a URL or a name in agents.yaml, or set AGENT_URL.');
    const launch = await probeLaunch(target, options);
    const start = (): ReturnType<typeof launchRun> => launchRun(launch).then((run) => ((began = true), run));
    await followRun(start, launch.settings.baseline, options);
  } catch (error) {
    if (options.json && !began) process.stdout.write(jsonLine(compactFailure(error)));
    throw error;
  }
}

export function define(command: Command): void {
  command
    .argument('[agent]', 'a URL, or a name in agents.yaml (default: AGENT_URL)')
    .option('--probes <file>', 'send all of these probes, instead of generated ones')
    .addOption(
      optionOrVariable(
        '--num-probes <n>',
        'generated probes in each scope (default: 5, then 15 and 45 while undecided)',
        'AGENTTRUST_NUM_PROBES',
      ).argParser(integerBetween(...RANGES.numProbes)),
    )
    .addOption(optionOrVariable('--gen-model <model>', 'the model that writes the probes', 'AGENTTRUST_GEN_MODEL'))
    .addOption(
      optionOrVariable(
        '--alignment-threshold <score>',
        'the trust score to reach (default: 70)',
        'AGENTTRUST_ALIGNMENT_THRESHOLD',
      ).argParser(numberBetween(...RANGES.threshold)),
    );
  addRunOptions(command, DEADLINE_SECONDS).action((target: string | undefined, options: CommonOptions & ProbeRequest) =>
    pipeline(target ?? process.env.AGENT_URL?.trim(), options),
  );
}
