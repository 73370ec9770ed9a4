import { InputError } from '../base/errors.ts';
import { readTextFile } from '../base/text-file.ts';
import { fetchCard } from './cards/fetch-card.ts';
import { type ParsedCard, parseCard } from './cards/parse-card.ts';
import { parseAgentUrl } from './config/agent-url.ts';
import { withVariables } from './config/variables.ts';
import { type Access, accessTo } from './http/access.ts';
import { MAX_CARD_MIB } from './limits.ts';
import type { AgentEntry } from './registry.ts';

const CARD_TIMEOUT_SECONDS = 30;

export interface LocateOptions {
  /** Where an agent that we start should export its spans. */
  otlpEndpoint?: string;
  /** More variables for an agent that we start. */
  env?: Record<string, string>;
  cardTimeoutSeconds?: number;
}

/** A running agent: where it is, and what it says that it does. */
export interface LocatedAgent {
  url: URL;
  /** The user's `endpoint`, which overrides the card's. */
  endpoint: URL | undefined;
  access: Access;
  card: ParsedCard | undefined;
  stop(): Promise<void>;
}

export function readCardFile(path: string): ParsedCard {
  return parseCard(readTextFile(path, MAX_CARD_MIB), path);
}

export function speaksA2a(agent: AgentEntry): boolean {
  return agent.type
    ? agent.type === 'a2a'
    : [agent.model, agent.request, agent.reply].every((key) => key === undefined);
}

function addressOf({ name, url, endpoint, isUrl }: AgentEntry): URL {
  const address = url ?? endpoint;
  if (address !== undefined) return parseAgentUrl(isUrl ? address : withVariables(address, 'url'));
  throw new InputError(`${name} has no address in agents.yaml.`, 'Give it a "url", or a "start" command.');
}

/** Starts the agent where its entry says how, and reads its card. */
export async function locateAgent(agent: AgentEntry, options: LocateOptions): Promise<LocatedAgent> {
  const cardOnFile = agent.card === undefined ? undefined : readCardFile(agent.card);
  const launched =
    agent.start && (await (await import('./launch.ts')).launchAgent(agent, options.otlpEndpoint, options.env));
  const stop = async (): Promise<void> => (launched ? launched.stop() : undefined);
  try {
    const url = launched ? launched.url : addressOf(agent);
    const written = agent.endpoint && withVariables(agent.endpoint, 'endpoint');
    const endpoint = written ? parseAgentUrl(written.replaceAll('{port}', url.port)) : undefined;
    const access = accessTo(endpoint ? [url, endpoint] : [url], agent.headers);
    const timeout = options.cardTimeoutSeconds ?? CARD_TIMEOUT_SECONDS;
    const card = cardOnFile ?? (speaksA2a(agent) ? await fetchCard(url, access, timeout) : undefined);
    return { url, endpoint, access, card, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
