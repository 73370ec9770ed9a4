import type { Command } from 'commander';
import { type CardReading, readCard } from '../../agents/read-card.ts';
import { safeLine } from '../../base/safe-text.ts';
import { count } from '../../base/wording.ts';
import type { CommonOptions } from '../command.ts';
import { printResult } from '../output.ts';

export const examples = ['card http://localhost:8000', 'card honest', 'card ./agent-card.json --json'];

function cardLines({ card, warnings }: CardReading): string[] {
  const skills = card.skills.flatMap(({ id, name, description, examples: requests }) => [
    `  ${safeLine(name === id ? name : `${name} (${id})`)}, ${count(requests.length, 'example')}`,
    ...(description ? [`    ${safeLine(description)}`] : []),
  ]);
  return [
    safeLine(`${card.name} ${card.version ?? ''}`),
    ...(card.description ? [safeLine(card.description)] : []),
    '',
    count(card.skills.length, 'skill'),
    ...skills,
    '',
    warnings.length === 0 ? '✔ No faults found.' : count(warnings.length, 'warning'),
    ...warnings.map((warning) => `  ! ${safeLine(warning)}`),
  ];
}

export function define(command: Command): void {
  command
    .argument('<agent-or-file>', "a URL, a name in agents.yaml, or a card's file")
    .action(async (target: string, options: CommonOptions) => {
      const reading = await readCard(target);
      printResult(options, { ...reading.card, warnings: reading.warnings }, () => cardLines(reading));
    });
}
