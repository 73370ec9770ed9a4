import { statSync } from 'node:fs';
import { InputError } from '../base/errors.ts';
import { routeTo } from './a2a/route.ts';
import { looksLikeUrl } from './config/agent-url.ts';
import { type LocateOptions, locateAgent, readCardFile, speaksA2a } from './locate.ts';
import type { Card } from './profile.ts';
import { atVersion, listAgents, resolveAgent } from './registry.ts';

export interface CardReading {
  card: Card;
  warnings: string[];
}

function namesFile(target: string): boolean {
  if (looksLikeUrl(target)) return false;
  if (/\.json$/i.test(target)) return true;
  const mayBeFile = /[/\\]/.test(target) || statSync(target, { throwIfNoEntry: false })?.isFile() === true;
  return mayBeFile && listAgents().every(({ name }) => name !== target);
}

/** The card of an agent, by URL or name, or the card in a file, which is read without any network call. */
export async function readCard(agentOrFile: string, options: LocateOptions = {}): Promise<CardReading> {
  if (namesFile(agentOrFile)) return readCardFile(agentOrFile);
  const agent = atVersion(resolveAgent(agentOrFile));
  if (agent.card !== undefined) return readCardFile(agent.card);
  const located = speaksA2a(agent) ? await locateAgent(agent, options) : undefined;
  await located?.stop();
  if (!located?.card) {
    throw new InputError(
      `${agent.name} does not speak A2A, so it serves no card.`,
      'Write one as a JSON file with a name, a description and skills, and name it under "card" in agents.yaml.',
    );
  }
  const { card, warnings, interfaces } = located.card;
  return { card, warnings: [...warnings, ...(routeTo(located, interfaces)?.notes ?? [])] };
}
