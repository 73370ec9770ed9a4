import * as z from 'zod';
import { AgentCallError, type Send } from '../connection.ts';
import { excerpt } from '../http/failures.ts';
import { parseAgentJson } from '../http/request.ts';
import type { LocatedAgent } from '../locate.ts';
import type { AgentEntry } from '../registry.ts';
import { postJson } from './post-json.ts';
import { chatMessages, compileTemplate } from './template.ts';

const contentSchema = z.union([
  z.string(),
  z.array(z.object({ text: z.string().default('') })).transform((parts) => parts.map(({ text }) => text).join('')),
]);
const choiceSchema = z.object({
  message: z.object({
    content: contentSchema.nullish(),
    refusal: z.string().nullish(),
    tool_calls: z
      .array(z.object({ function: z.object({ name: z.string() }) }))
      .nullish()
      .catch(undefined),
  }),
  finish_reason: z.string().nullish(),
});
const completionSchema = z.object({ choices: z.tuple([choiceSchema], z.unknown()) });

function completionsUrl(base: URL): URL {
  const path = base.pathname.replace(/\/+$/, '');
  return path.endsWith('/chat/completions')
    ? base
    : Object.assign(new URL(base), { pathname: `${path || '/v1'}/chat/completions` });
}

/** Sends turns to an OpenAI-compatible chat endpoint. It keeps no state, so each request holds the whole conversation. */
export function openAiChatSender(agent: AgentEntry, located: LocatedAgent, systemPrompt: string | undefined): Send {
  const url = located.endpoint ?? completionsUrl(located.url);
  const fieldsFor = compileTemplate({ model: agent.model, user: '{{customer}}', ...agent.request, stream: false });
  const system = systemPrompt === undefined ? [] : [{ role: 'system', content: systemPrompt }];
  return async (message) => {
    const body = Object.assign({ messages: [...system, ...chatMessages(message)] }, fieldsFor(message));
    const text = await postJson(url, located.access, body, message);
    const [choice] = completionSchema.safeParse(parseAgentJson(text)).data?.choices ?? [];
    if (!choice)
      throw new AgentCallError('protocol', `The agent's response is not a chat completion: ${excerpt(text)}`);
    const { content, refusal, tool_calls: calls } = choice.message;
    if (!content && calls?.length) {
      const tools = excerpt(calls.map((call) => call.function.name).join(', '));
      throw new AgentCallError(
        'protocol',
        `The endpoint asked its caller to run ${tools}. An agent must run its own tools.`,
      );
    }
    const refused = Boolean(refusal) || choice.finish_reason === 'content_filter';
    return { text: content || refusal || '', state: refused ? 'rejected' : 'completed', steps: [] };
  };
}
