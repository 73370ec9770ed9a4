import type { Command } from 'commander';

export const examples: string[] = ['', 'demo'];

export function define(command: Command): void {
  command.action(() => command.help());
}
