import type { Command } from 'commander';
import { launchRun } from '../../run/launch.ts';
import { type GoldenRequest, goldenLaunch } from '../../run/requests.ts';
import { type CommonOptions, repeatable } from '../command.ts';
import { followRun } from '../follow-run.ts';
import { addRunOptions } from '../run-options.ts';

export const examples: string[] = [
  'eval --run-label v1',
  'eval --agent-version v2 --run-label v2 --against v1',
  'eval support --golden tickets.csv --repeats 3 --gate groundedness=0.9',
];

export function define(command: Command): void {
  command
    .argument('[agent]', 'a URL, or a name in agents.yaml', 'northwind')
    .option('--golden <file>', "the golden set (default: Northwind's)")
    .option('--gate <metric=rate>', 'fail unless the metric passes this often; may be repeated', repeatable);
  addRunOptions(command).action(async (target: string, options: CommonOptions & GoldenRequest) => {
    const launch = await goldenLaunch(target, options);
    await followRun(() => launchRun(launch), launch.settings.baseline, options);
  });
}
