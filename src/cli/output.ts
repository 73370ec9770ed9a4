import { once } from 'node:events';
import { jsonLine } from '../base/json-line.ts';
import { safeText } from '../base/safe-text.ts';
import { redact } from '../base/secrets.ts';
import type { CommonOptions } from './command.ts';

export { jsonLine };

/** Whether a command opens its screen instead of printing. */
export function opensScreen(options: CommonOptions): boolean {
  return !options.json && process.stdin.isTTY === true && process.stdout.isTTY === true && process.env.TERM !== 'dumb';
}

export function printLines(lines: readonly string[]): void {
  process.stdout.write(`${redact(safeText(lines.join('\n')))}\n`);
}

/** Prints a result: one JSON value under `--json`, and plain lines otherwise. */
export function printResult(options: CommonOptions, json: unknown, lines: () => readonly string[]): void {
  if (options.json) process.stdout.write(jsonLine(json));
  else printLines(lines());
}

/** Writes long output as it is made, waiting for a slow reader. The chunks must already be safe to print. */
export async function printChunks(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) {
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
  }
}

/** Progress, notes and errors go to stderr, so that stdout holds only the result. */
export function tell(message: string): void {
  process.stderr.write(`${redact(safeText(message))}\n`);
}
