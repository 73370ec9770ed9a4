import { type Command, Option } from 'commander';
import { openExample } from '../../examples/catalogue.ts';
import type { ExampleOptions } from '../../examples/example-agent.ts';
import { type CommonOptions, integerBetween, repeatable } from '../command.ts';
import { printResult } from '../output.ts';

/** How long the last spans may take to leave, as their collector may have gone first. */
const FAREWELL_MS = 500;

export const examples: string[] = [
  'serve northwind --port 8000',
  'serve northwind --agent-version v2',
  'serve northwind --fault missing-article:lost-card',
];

export function define(command: Command): void {
  command
    .argument('<example>', 'northwind, honest, overreaching or covert')
    .option('--port <n>', 'listen on this port; 0 takes a free one', integerBetween(0, 65_535), 0)
    .option('--agent-version <version>', "one of Northwind's prompts: v1 (the default) or v2")
    .option('--prompt-file <file>', "use this file as Northwind's prompt")
    .addOption(
      new Option('--model <model>', 'run Northwind on this model; builtin is the stand-in').env('NORTHWIND_MODEL'),
    )
    .addOption(
      new Option('--fault <fault>', 'plant missing-article:<id>, no-policy, false-claim or wrong-tool in Northwind')
        .env('NORTHWIND_FAULT')
        .argParser<string[] | undefined>(repeatable),
    )
    .action(async (name: string, options: CommonOptions & ExampleOptions & { port: number }) => {
      const agent = await openExample(name, options);
      const { serveExample } = await import('../../examples/server.ts');
      const server = await serveExample(agent, options.port);
      const stop = (): void => {
        const exit = (): never => process.exit();
        setTimeout(exit, FAREWELL_MS);
        server.close().then(exit, exit);
      };
      process.once('SIGINT', stop).once('SIGTERM', stop);
      const { version, simulated } = agent.card;
      printResult(options, { name, version, simulated, url: server.url }, () => [
        `Serving ${name} ${version}${simulated ? ' (simulation)' : ''} at ${server.url}`,
      ]);
    });
}
