import { type ChildProcess, spawn } from 'node:child_process';
import { parse } from 'shell-quote';
import { InputError, codeOf } from '../../base/errors.ts';
import { verbose } from '../../base/verbose.ts';
import type { Program, Reply } from './suite.ts';

const OUTPUT_LIMIT_MIB = 4;

const STOPS_BEFORE_GIVING_UP = 16;

interface Launch {
  command: string[];
  env: NodeJS.ProcessEnv;
  timeoutSeconds: number;
  signal: AbortSignal;
}

/** Splits a command line as a shell would, expanding nothing. */
function splitCommand(line: string): string[] {
  const words = parse(line, (name) => `$${name}`).map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    throw new InputError(`The command "${line}" needs a shell, and runs without one.`, 'Put it in a script.');
  });
  if (!words[0]) throw new InputError('The command to test is empty.');
  return words;
}

/** Ends the child and whatever it started, which would otherwise hold its pipes open. */
function endGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(-pid, 'SIGKILL');
  } catch {
    // The whole group has already gone.
  }
}

function cannotStart(file: string, error: Error): InputError {
  const cause = { ENOENT: 'there is no such program', EACCES: 'it is not executable' }[codeOf(error) ?? ''];
  return new InputError(
    `Cannot start ${file}: ${cause ?? error.message}.`,
    'Check the command. No other is run in its place.',
  );
}

function launch({ command: [file = '', ...args], env, timeoutSeconds, signal }: Launch): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const child = spawn(file, args, { env, stdio: ['ignore', 'pipe', 'pipe'], detached: true });
    const stdout: Buffer[] = [];
    let printed = 0;
    const interrupt = (): void => stop('it was interrupted');
    const timer = setTimeout(
      () => stop(`it was stopped after ${timeoutSeconds} s`, { timedOut: true }),
      timeoutSeconds * 1000,
    );

    function stop(failure: string, cause?: { timedOut: true }): void {
      endGroup(child);
      child.stdout.destroy();
      child.stderr.destroy();
      resolve({ failure, ...cause });
    }

    function meter(chunk: Buffer): void {
      printed += chunk.length;
      if (printed > OUTPUT_LIMIT_MIB * 2 ** 20) stop(`it was stopped for printing more than ${OUTPUT_LIMIT_MIB} MiB`);
    }

    signal.addEventListener('abort', interrupt);
    child.stdout.on('data', meter).on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', meter).on('data', (chunk: Buffer) => verbose(chunk.toString().trimEnd()));
    child.on('error', (error) => reject(cannotStart(file, error)));
    child.on('exit', () => endGroup(child));
    child.on('close', (status, killedBy) => {
      clearTimeout(timer);
      signal.removeEventListener('abort', interrupt);
      resolve(status === null ? { crash: String(killedBy) } : { status, stdout: Buffer.concat(stdout).toString() });
    });
  });
}

/**
 * A command line as a program under test. It runs without a shell, and within limits of time and output. Waiting out
 * one that keeps hanging would take hours, so its remaining runs are failed unrun.
 */
export function externalProgram(line: string, timeoutSeconds: number, signal: AbortSignal): Program {
  const command = splitCommand(line);
  const { AEE_SUBSTRATE_KEYS: _usersOwnPolicy, ...inherited } = process.env;
  let hasEnded = false;
  let stopsInARow = 0;
  let givenUp: string | undefined;
  return async (args, env) => {
    signal.throwIfAborted();
    if (givenUp) return { failure: `it was not run, as ${givenUp}` };
    verbose(`run ${[...command, ...args].join(' ')}`);
    const reply = await launch({
      command: [...command, ...args],
      env: { ...inherited, ...env },
      timeoutSeconds,
      signal,
    });
    hasEnded ||= !('failure' in reply);
    stopsInARow = 'failure' in reply ? stopsInARow + 1 : 0;
    if ('timedOut' in reply && !hasEnded) givenUp = `no run at all had ended within ${timeoutSeconds} s`;
    if (stopsInARow >= STOPS_BEFORE_GIVING_UP) givenUp = `${STOPS_BEFORE_GIVING_UP} runs in a row had to be stopped`;
    return reply;
  };
}
