import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { constants } from 'node:os';
import type { Reply } from './suite.ts';

const OUTPUT_LIMIT_MIB = 4;
const STREAMS = ['stdout', 'stderr'] as const;

/** A shell reports death by a signal as 128 plus the signal's number. */
const SIGNAL_OF_STATUS = new Map(
  Object.entries(constants.signals)
    .toReversed()
    .map(([name, number]) => [128 + number, name]),
);

/** The shell ends each run's output, on both streams, with this and the exit status. */
const MARKER = randomUUID();
const ENDING = new RegExp(`${MARKER} (\\d+)\\.`);

type Texts = Record<(typeof STREAMS)[number], string>;
type Heard = { output: Texts; tails: Texts; endings: number };

function nothingHeard(): Heard {
  return { output: { stdout: '', stderr: '' }, tails: { stdout: '', stderr: '' }, endings: 0 };
}

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/**
 * Starts programs one after another from a long-lived `sh`. Forking Node for each run costs more than a native
 * verifier's whole run, and cannot be spread over cores. Every word is quoted, so the shell interprets none.
 */
export class Launcher {
  /** False once it has been stopped, or has died. */
  usable: boolean = true;
  private readonly shell: ChildProcessWithoutNullStreams;
  private heard: Heard = nothingHeard();
  private settle: ((reply: Reply) => void) | undefined;

  constructor(env: NodeJS.ProcessEnv) {
    // In a process group of its own, so that `stop` also ends whatever the program started.
    this.shell = spawn('/bin/sh', { env, detached: true });
    for (const name of STREAMS)
      this.shell[name].setEncoding('utf8').on('data', (text: string) => this.take(name, text));
    this.shell.stdin.on('error', () => {});
    this.shell.on('error', (error) => this.stop({ failure: `it could not be started: ${error.message}` }));
    this.shell.on('exit', (_, signal) => this.stop({ crash: signal ?? 'the loss of its parent' }));
  }

  run(command: readonly string[], env: Record<string, string>, timeoutSeconds: number): Promise<Reply> {
    const exports = Object.entries(env).map(([name, value]) => `export ${name}=${quoted(value)}; `);
    const end = `printf '${MARKER} %d.' $status`;
    this.heard = nothingHeard();
    this.shell.stdin.write(
      `(${exports.join('')}exec ${command.map(quoted).join(' ')}) </dev/null; status=$?; ${end} >&2; ${end}\n`,
    );
    const tooLong = { failure: `it was stopped after ${timeoutSeconds} s`, timedOut: true } as const;
    const timer = setTimeout(() => this.stop(tooLong), timeoutSeconds * 1000);
    return new Promise<Reply>((resolve) => (this.settle = resolve)).finally(() => clearTimeout(timer));
  }

  /** Ends the shell and all that it started. A run that is under way gets `reply`. */
  stop(reply: Reply): void {
    if (!this.usable) return;
    this.usable = false;
    try {
      if (this.shell.pid !== undefined) process.kill(-this.shell.pid, 'SIGKILL');
    } catch {
      // The whole group has already gone.
    }
    for (const name of STREAMS) this.shell[name].destroy();
    this.settle?.(reply);
  }

  private take(name: keyof Texts, text: string): void {
    const { output, tails } = this.heard;
    // Only the tail is searched, or a flood would take quadratic time.
    const recent = tails[name] + text;
    tails[name] = recent.slice(-2 * MARKER.length);
    output[name] += text;
    const ending = ENDING.exec(recent);
    if (output[name].length > OUTPUT_LIMIT_MIB * 2 ** 20) {
      this.stop({ failure: `it was stopped for printing more than ${OUTPUT_LIMIT_MIB} MiB` });
    } else if (ending) {
      output[name] = output[name].slice(0, ending.index - recent.length);
      tails[name] = '';
      if (++this.heard.endings < STREAMS.length) return;
      const status = Number(ending[1]);
      const crash = SIGNAL_OF_STATUS.get(status);
      this.settle?.(crash ? { crash } : { status, ...output });
    }
  }
}
