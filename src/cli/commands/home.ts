import type { Command } from 'commander';
import type { CommonOptions } from '../command.ts';
import { opensScreen } from '../output.ts';
import { showScreen } from '../workbench.ts';

export const examples: string[] = ['', 'demo'];

export function define(command: Command): void {
  command.action(async (options: CommonOptions) =>
    opensScreen(options)
      ? showScreen(options, async (h) => h((await import('../../../screens/home/home-screen.tsx')).HomeScreen))
      : (await import('./demo.ts')).printDemo(options),
  );
}
