import { safeLine } from './safe-text.ts';
import { redact } from './secrets.ts';

let enabled = false;

export function enableVerbose(): void {
  enabled = true;
}

/** A line on stderr under `--verbose`. */
export function verbose(message: string): void {
  if (enabled) process.stderr.write(`[${new Date().toISOString()}] ${redact(safeLine(message))}\n`);
}
