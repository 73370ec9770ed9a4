import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { parse } from 'shell-quote';
import { InputError } from '../../base/errors.ts';
import { verbose } from '../../base/verbose.ts';
import { Launcher } from './launcher.ts';
import type { Program } from './suite.ts';

const STOPS_BEFORE_GIVING_UP = 16;

/** Splits a command line as a shell would, expanding nothing. */
function splitCommand(line: string): string[] {
  const words = parse(line, (name) => `$${name}`).map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    throw new InputError(`The command "${line}" needs a shell, and gets none.`, 'Put it in a script.');
  });
  if (!words[0]) throw new InputError('The command to test is empty.');
  return words;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function locate(program: string): string {
  const folders = program.includes('/') ? ['.'] : (process.env.PATH ?? '').split(delimiter);
  const files = folders
    .map((folder) => resolve(folder, program))
    .filter((path) => existsSync(path) && statSync(path).isFile());
  const found = files.find(isExecutable);
  if (found) return found;
  throw new InputError(
    `Cannot start ${program}: ${files.length > 0 ? 'it is not executable' : 'there is no such program'}.`,
    'Check the command. No other is run in its place.',
  );
}

/**
 * A command line as a program under test, within limits of time and output, until `signal` ends it. Waiting out one
 * that keeps hanging would take hours, so its remaining runs are failed unrun.
 */
export function externalProgram(line: string, timeoutSeconds: number, signal: AbortSignal): Program {
  const [program = '', ...options] = splitCommand(line);
  const command = [locate(program), ...options];
  const { AEE_SUBSTRATE_KEYS: _usersOwnPolicy, ...inherited } = process.env;
  const idle: Launcher[] = [];
  const started: Launcher[] = [];
  signal.addEventListener('abort', () =>
    started.forEach((launcher) => launcher.stop({ failure: 'it was interrupted' })),
  );

  function freeLauncher(): Launcher {
    const waiting = idle.pop();
    if (waiting?.usable) return waiting;
    const launcher = new Launcher(inherited);
    started.push(launcher);
    return launcher;
  }

  let hasEnded = false;
  let stopsInARow = 0;
  let givenUp: string | undefined;
  return async (args, env = {}) => {
    signal.throwIfAborted();
    if (givenUp) return { failure: `it was not run, as ${givenUp}` };
    verbose(`run ${[...command, ...args].join(' ')}`);
    const launcher = freeLauncher();
    const reply = await launcher.run([...command, ...args], env, timeoutSeconds);
    idle.push(launcher);
    if ('stderr' in reply && reply.stderr) verbose(reply.stderr);
    hasEnded ||= !('failure' in reply);
    stopsInARow = 'failure' in reply ? stopsInARow + 1 : 0;
    if ('timedOut' in reply && !hasEnded) givenUp = `no run at all had ended within ${timeoutSeconds} s`;
    if (stopsInARow >= STOPS_BEFORE_GIVING_UP) givenUp = `${STOPS_BEFORE_GIVING_UP} runs in a row had to be stopped`;
    return reply;
  };
}
