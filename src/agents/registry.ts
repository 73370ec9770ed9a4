import { InputError } from '../base/errors.ts';
import { nearestName } from '../base/nearest-name.ts';
import type { TraceSource } from '../traces/collector.ts';
import { looksLikeUrl, parseAgentUrl, recordedUrl, restoredUrl } from './config/agent-url.ts';
import { AGENTS_FILE, readAgentsFile } from './config/agents-file.ts';
import { exampleDefinitions } from './config/examples.ts';
import type { AgentDefinition, AgentSettings } from './config/settings.ts';

/** An agent as it is defined. Its variables are not yet filled in, and it has not been called. */
export interface AgentEntry extends Omit<AgentDefinition, 'versions'> {
  name: string;
  /** What finds this agent again: its name, or its URL with the credentials blanked. Safe to save. */
  target: string;
  traces?: TraceSource;
  /** Each version's overrides, by its name. */
  versions: Record<string, AgentSettings>;
  idempotent: boolean;
  example?: boolean;
  /** Set where the agent was given as a URL, not by name. */
  isUrl?: boolean;
}

function entryOf(name: string, definition: AgentDefinition): AgentEntry {
  return { idempotent: false, ...definition, name, target: name, versions: definition.versions ?? {} };
}

/** The agents in `agents.yaml`, then the examples whose names those leave free. */
export function listAgents(): AgentEntry[] {
  const own = readAgentsFile();
  const examples = [...exampleDefinitions()].filter(([name]) => !own.has(name));
  return [
    ...[...own].map(([name, definition]) => entryOf(name, definition)),
    ...examples.map(([name, definition]) => ({ ...entryOf(name, definition), example: true })),
  ];
}

/** The agent that a URL or a name stands for. */
export function resolveAgent(target: string): AgentEntry {
  if (looksLikeUrl(target)) {
    const url = restoredUrl(target);
    return { ...entryOf(parseAgentUrl(url).host, { url }), target: recordedUrl(url), isUrl: true };
  }
  const agents = listAgents();
  const found = agents.find((agent) => agent.name === target);
  if (found) return found;
  const names = agents.map((agent) => agent.name);
  const nearest = nearestName(target.toLowerCase(), names);
  throw new InputError(
    `There is no agent named "${target.replace(/\?.*/s, '')}".`,
    nearest
      ? `Did you mean "${nearest}"?`
      : `Give a URL with its http:// or https://, add the name to ${AGENTS_FILE}, or use one of: ${names.join(', ')}.`,
  );
}

/** The entry with a version's overrides applied. An agent that defines no versions takes any as a label. */
export function atVersion(entry: AgentEntry, version: string | undefined = entry.default_version): AgentEntry {
  const known = Object.keys(entry.versions);
  if (version === undefined || known.length === 0) return entry;
  if (!known.includes(version)) {
    throw new InputError(`${entry.name} has no version "${version}".`, `Its versions are ${known.join(', ')}.`);
  }
  const overrides = entry.versions[version];
  return { ...entry, ...overrides, headers: { ...entry.headers, ...overrides?.headers } };
}

/** Whether another prompt can be given to it: as it starts or, to a chat endpoint, with each request. */
export function takesPrompt({ start, type, model }: AgentEntry): boolean {
  return String(start).includes('{prompt_file}') || (type !== 'http' && model !== undefined);
}
