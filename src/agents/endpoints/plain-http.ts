import { InputError } from '../../base/errors.ts';
import { fieldsOf, listOf } from '../../traces/json-values.ts';
import { toolAnswer, toolRequest } from '../../traces/messages.ts';
import { toolError } from '../../traces/tool-result.ts';
import type { Step } from '../../traces/trace.ts';
import { AgentCallError, type Send } from '../connection.ts';
import { excerpt } from '../http/failures.ts';
import { parseAgentJson } from '../http/request.ts';
import type { LocatedAgent } from '../locate.ts';
import type { AgentEntry } from '../registry.ts';
import { valueAt } from './json-path.ts';
import { postJson } from './post-json.ts';
import { compileTemplate } from './template.ts';

/** An item is a tool's name, or a call that may hold its own result or error. */
function toolSteps(listed: unknown): Step[] {
  return listOf(listed).map((item, index): Step => {
    const call = typeof item === 'string' ? { name: item } : fieldsOf(item);
    const { name, arguments: given } = toolRequest({ name: call.tool ?? call.tool_name, ...call });
    const { result, error = toolError({ error: call.error }) } = toolAnswer(call);
    return { kind: 'tool', id: `in-band-${index}`, name, arguments: given, result, error };
  });
}

/** Sends turns to a JSON endpoint, by the entry's request template and reply path. */
export function plainHttpSender(agent: AgentEntry, { url, endpoint = url, access }: LocatedAgent): Send {
  const { name, request = { message: '{{message}}' }, reply, conversation, tool_calls: toolCalls } = agent;
  if (reply === undefined) {
    throw new InputError(
      `${name} has no "reply" in agents.yaml.`,
      "Give the path of the agent's words in its response, such as reply: data.answer",
    );
  }
  if (!/\{\{\s*messages?\s*\}\}/.test(JSON.stringify(request))) {
    throw new InputError(
      `The "request" of ${name} never sends the user's words.`,
      'Put "{{message}}" or "{{messages}}" in it, with the quotes.',
    );
  }
  const bodyFor = compileTemplate(request);
  return async (message) => {
    const text = await postJson(endpoint, access, bodyFor(message), message);
    const response = parseAgentJson(text);
    const words = valueAt(response, reply);
    if (words === undefined || words === null) {
      throw new AgentCallError('protocol', `The agent's response has nothing at "${reply}": ${excerpt(text)}`);
    }
    const id = conversation === undefined ? undefined : valueAt(response, conversation);
    return {
      text: typeof words === 'string' ? words : JSON.stringify(words),
      state: 'completed',
      contextId: typeof id === 'string' || typeof id === 'number' ? String(id) : message.previous?.contextId,
      steps: toolCalls === undefined ? [] : toolSteps(valueAt(response, toolCalls)),
    };
  };
}
