import type { AgentProfile, Card } from '../../agents/profile.ts';
import { safeLine } from '../../base/safe-text.ts';
import { type Edit, PromptChange, describeEdit } from '../explain/clauses.ts';

const MOST_LISTED = 20;

/** One part of an agent that two sessions both recorded, and its edits. */
export interface AgentChange {
  part: 'prompt' | 'policy' | 'card' | 'tools';
  edits: Edit[];
}

function cardText({ name, version, description, skills }: Card): string {
  return [
    `Name: ${name}`,
    ...(version === undefined ? [] : [`Version: ${version}`]),
    description,
    ...skills.flatMap((skill) => [
      `Skill ${skill.id}: ${skill.name}`,
      skill.description,
      ...(skill.tags.length > 0 ? [`Tags of ${skill.id}: ${skill.tags.join(', ')}`] : []),
      ...skill.examples.map((example) => `Example of ${skill.id}: ${example}`),
    ]),
  ].join('\n');
}

const TEXTS: [AgentChange['part'], (agent: AgentProfile) => string | undefined][] = [
  ['prompt', ({ prompt }) => prompt],
  ['policy', ({ policy }) => policy],
  ['card', ({ card }) => card && cardText(card)],
  [
    'tools',
    ({ declaredTools }) =>
      declaredTools
        ?.toSorted()
        .map((tool) => `- ${tool}`)
        .join('\n'),
  ],
];

export function agentChanges(baseline: AgentProfile, candidate: AgentProfile): AgentChange[] {
  return TEXTS.flatMap(([part, textOf]) => {
    const [before, after] = [textOf(baseline), textOf(candidate)];
    return before === undefined || after === undefined ? [] : { part, edits: new PromptChange(before, after).edits };
  });
}

export function agentChangeLines(changes: readonly AgentChange[]): string[] {
  return changes
    .filter(({ edits }) => edits.length > 0)
    .flatMap(({ part, edits }) => [
      '',
      `Edits to the ${part}:`,
      ...edits.slice(0, MOST_LISTED).map((edit) => `  ${safeLine(describeEdit(edit))}`),
      ...(edits.length > MOST_LISTED ? [`  and ${edits.length - MOST_LISTED} more; --json has all.`] : []),
    ]);
}
