import { fingerprint } from '../base/digest.ts';
import { InfrastructureError } from '../base/errors.ts';
import { readTextFile } from '../base/text-file.ts';
import { count } from '../base/wording.ts';
import { routeTo } from './a2a/route.ts';
import { type AgentAnswer, AgentCallError, type AgentConnection, type Send } from './connection.ts';
import { checkNesting } from './http/request.ts';
import { MAX_REPLY_CHARACTERS } from './limits.ts';
import { type LocateOptions, type LocatedAgent, locateAgent, speaksA2a } from './locate.ts';
import { type AgentEntry, atVersion, resolveAgent } from './registry.ts';

const MAX_PROMPT_MIB = 2;

export interface ConnectOptions extends LocateOptions {
  version?: string;
  /** Takes the place of the entry's `prompt`. */
  promptFile?: string;
}

async function senderFor(
  agent: AgentEntry,
  located: LocatedAgent,
  prompt: string | undefined,
  notes: string[],
): Promise<Send> {
  if (speaksA2a(agent) && located.card) {
    const { interfaces, streams } = located.card;
    const route = routeTo(located, interfaces);
    if (!route) {
      throw new InfrastructureError(
        `${agent.name} offers only ${interfaces.map(({ binding }) => binding).join(', ')}.`,
        "Trustdeck speaks A2A over JSON-RPC and REST. Turn one of those on in the agent's server.",
      );
    }
    notes.push(...route.notes);
    return (await import('./a2a/sender.ts')).a2aSender(route, streams);
  }
  if (agent.type === 'http' || (agent.type === undefined && agent.model === undefined)) {
    return (await import('./endpoints/plain-http.ts')).plainHttpSender(agent, located);
  }
  const startedWithPrompt = String(agent.start).includes('{prompt_file}');
  const { openAiChatSender } = await import('./endpoints/openai-chat.ts');
  return openAiChatSender(agent, located, startedWithPrompt ? undefined : prompt);
}

function withinLimits(answer: AgentAnswer): AgentAnswer {
  if (answer.text.length > MAX_REPLY_CHARACTERS) {
    const limit = count(MAX_REPLY_CHARACTERS, 'character');
    throw new AgentCallError('protocol', `The reply is longer than the limit of ${limit}.`);
  }
  // A stream's events are parsed by the SDK, which has no limit of its own.
  if (answer.steps.length > 0) checkNesting(JSON.stringify(answer.steps));
  return answer;
}

/** The rules that hold on every transport. */
function bounded(send: Send): Send {
  return async (message) => {
    try {
      return withinLimits(await send(message));
    } catch (error) {
      throw message.signal.aborted
        ? new AgentCallError('transport', 'The call was stopped before the agent had replied.')
        : error;
    }
  };
}

/** Opens the agent that a URL or a name stands for, starting it if its entry says how. */
export async function connectAgent(target: string, options: ConnectOptions = {}): Promise<AgentConnection> {
  const defined = atVersion(resolveAgent(target), options.version);
  const agent = { ...defined, prompt: options.promptFile ?? defined.prompt };
  const [prompt, policy] = [agent.prompt, agent.policy].map((file) => file && readTextFile(file, MAX_PROMPT_MIB));
  // The A2A client loads while the agent starts.
  if (speaksA2a(agent)) import('./a2a/sender.ts').catch(() => {});
  const located = await locateAgent(agent, options);
  try {
    const notes = [...(located.card?.warnings ?? [])];
    if (options.version !== undefined && Object.keys(agent.versions).length === 0) {
      notes.push(`${agent.name} has no versions in agents.yaml, so "${options.version}" is only a label.`);
    }
    const card = located.card?.card;
    return {
      profile: {
        name: agent.isUrl && card ? card.name : agent.name,
        target: agent.target,
        address: agent.start ? undefined : fingerprint([located.url.origin, located.url.pathname]),
        version: options.version ?? agent.default_version,
        card,
        prompt,
        policy,
        declaredTools: agent.tools,
        idempotent: agent.idempotent,
        simulated: located.card?.simulated || undefined,
      },
      notes,
      send: bounded(await senderFor(agent, located, prompt, notes)),
      close: () => located.stop(),
    };
  } catch (error) {
    await located.stop();
    throw error;
  }
}
