import { existsSync } from 'node:fs';
import { Command, Option } from 'commander';
import { description, version } from '../../package.json';
import { AdvisedError, EXIT, codeOf, explainError } from '../base/errors.ts';
import { enableVerbose, verbose } from '../base/verbose.ts';
import { COMMANDS } from './command-table.ts';
import { type CommandModule, folderPath } from './command.ts';
import { hangUp } from './interrupts.ts';
import { tell } from './output.ts';

function addCommonOptions(command: Command): void {
  if (command.commands.length > 0) return command.commands.forEach(addCommonOptions);
  command
    .option('--json', 'print exactly one JSON value on stdout')
    .addOption(
      new Option('--work-dir <dir>', 'keep sessions in <dir>/sessions')
        .env('AGENTTRUST_WORK_DIR')
        .default('.')
        .argParser(folderPath),
    )
    .option('--verbose', 'log each call on stderr')
    .on('option:verbose', enableVerbose);
}

async function define(command: Command, name: string): Promise<void> {
  const module: CommandModule = await import(`./commands/${name}.ts`);
  module.define(command);
  addCommonOptions(command);
  command.addHelpText(
    'after',
    ['\nExamples:', ...module.examples.map((example) => `  trustdeck ${example}`)].join('\n'),
  );
}

async function programFor(args: string[]): Promise<Command> {
  const program = new Command('trustdeck')
    .description(description)
    .version(version)
    .showHelpAfterError('Add --help to see the options and an example.');
  const called = args[0] === 'help' ? args[1] : args[0];
  const opensHome = args.every((arg) => !Object.hasOwn(COMMANDS, arg) && !/^(-h|--help|help)$/.test(arg));
  if (opensHome && (called === undefined || called.startsWith('-'))) {
    await define(program, 'home');
    return program;
  }
  for (const [name, summary] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name === called) await define(command, name);
  }
  return program.addHelpText(
    'after',
    '\nWith no command, the workbench opens. For example:\n  trustdeck\n  trustdeck demo',
  );
}

function fail(error: unknown): void {
  tell(`trustdeck: ${explainError(error)}`);
  if (error instanceof Error && error.stack) verbose(error.stack);
  process.exitCode = error instanceof AdvisedError ? error.exitCode : EXIT.infrastructure;
}

/** Options typed before the command's name belong to it, as in `trustdeck --json sessions`. */
function commandFirst(args: string[]): string[] {
  if (!args[0]?.startsWith('-')) return args;
  const at = args.findIndex((arg, index) => Object.hasOwn(COMMANDS, arg) && args[index - 1] !== '--work-dir');
  return at < 0 ? args : [...args.slice(at), ...args.slice(0, at)];
}

export async function main(typed: string[]): Promise<void> {
  // A reader that has gone, such as `head`, ends the command quietly. Progress that nobody reads does not.
  process.stdout.on('error', (error) => {
    if (hangUp()) return;
    if (codeOf(error) !== 'EPIPE' && codeOf(error) !== 'EIO') fail(error);
    process.exit();
  });
  process.stderr.on('error', () => {});
  process.on('uncaughtException', (error) => {
    fail(error);
    process.exit();
  });
  try {
    if (existsSync('.env')) process.loadEnvFile('.env');
    const args = commandFirst(typed);
    await (await programFor(args)).parseAsync(args, { from: 'user' });
  } catch (error) {
    fail(error);
  }
}
