import { safeLine } from '../../base/safe-text.ts';
import { count } from '../../base/wording.ts';
import type { CardReading } from '../read-card.ts';

export function cardLines({ card, warnings }: CardReading): string[] {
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
