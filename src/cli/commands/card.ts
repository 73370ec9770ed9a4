import type { Command } from 'commander';
import { readCard } from '../../agents/read-card.ts';
import { cardLines } from '../../agents/cards/card-lines.ts';
import type { CommonOptions } from '../command.ts';
import { printResult } from '../output.ts';

export const examples = ['card http://localhost:8000', 'card honest', 'card ./agent-card.json --json'];

export function define(command: Command): void {
  command
    .argument('<agent-or-file>', "a URL, a name in agents.yaml, or a card's file")
    .action(async (target: string, options: CommonOptions) => {
      const reading = await readCard(target);
      printResult(options, { ...reading.card, warnings: reading.warnings }, () => cardLines(reading));
    });
}
