import { existsSync, statSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';

/** What each file in `commands/` exports. An action reports its outcome through `process.exitCode`. */
export interface CommandModule {
  /** Arguments as typed after `trustdeck`, shown under `--help`. */
  examples: string[];
  define(command: Command): void;
}

/** The options that every command takes. */
export interface CommonOptions {
  json?: boolean;
  workDir: string;
  verbose?: boolean;
}

export const SESSION_NAME = 'an id, a run label, a path or "latest"';

/** Parses a flag's value as a number within bounds. */
export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

export function integerBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim())) return numberBetween(least, most)(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function folderPath(path: string): string {
  if (existsSync(path) && !statSync(path).isDirectory()) throw new InvalidArgumentError('It is a file. Give a folder.');
  return path;
}

/** Collects a flag that may be given several times. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
