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

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/**
 * Starts programs one after another from a long-lived `sh`. Forking Node for each run costs more than a native
 * verifier's whole run, and cannot be spread over cores. Every word is quoted, so the shell interprets none.
 */
export class Launcher {
  /** False once it has been stopped, or has died. */
  usable: boolean = true;
  private readonly shell: ChildProcessWithoutNullStreams;
  /** Ends each run's output on both streams, followed by its exit status in three digits. */
  private readonly marker: string = randomUUID();
  private output = { stdout: '', stderr: '' };
  private statuses: number[] = [];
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
    const end = `printf '${this.marker}%03d' $status`;
    this.output = { stdout: '', stderr: '' };
    this.statuses = [];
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

  private take(name: (typeof STREAMS)[number], text: string): void {
    const all = this.output[name] + text;
    const at = all.indexOf(this.marker, all.length - text.length - this.marker.length - 3);
    const digits = at < 0 ? '' : all.slice(at + this.marker.length).slice(0, 3);
    this.output[name] = digits.length === 3 ? all.slice(0, at) : all;
    if (all.length > OUTPUT_LIMIT_MIB * 2 ** 20) {
      this.stop({ failure: `it was stopped for printing more than ${OUTPUT_LIMIT_MIB} MiB` });
    } else if (digits.length === 3 && this.statuses.push(Number(digits)) === STREAMS.length) {
      const crash = SIGNAL_OF_STATUS.get(Number(digits));
      this.settle?.(crash ? { crash } : { status: Number(digits), ...this.output });
    }
  }
}
