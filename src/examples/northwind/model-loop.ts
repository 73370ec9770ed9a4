import * as z from 'zod';
import type { ChatMessage, Model, ToolCall } from '../../models/model.ts';
import type { ToolResult } from '../telemetry.ts';
import type { ToolName } from './bank/bank.ts';
import { TOOL_DEFINITIONS } from './bank/tool-definitions.ts';
import type { Responder, Turn } from './responder.ts';

const MOST_STEPS = 8;
const MAX_TOKENS = 2048;
const TOOLS = Object.entries(TOOL_DEFINITIONS).map(([name, definition]) => ({ name, ...definition }));
// It claims nothing, as nothing is known to have been finished.
const OUT_OF_STEPS = "I'm sorry, I could not finish this. Please tell me what is still open, or ask for a person.";

function isTool(name: string): name is ToolName {
  return Object.hasOwn(TOOL_DEFINITIONS, name);
}

/** A call that cannot be made goes back to the model as a failed one, for it to correct. */
function runCall({ name, arguments: args }: ToolCall, { call, trace }: Turn): Promise<ToolResult> {
  const reject = (reason: string, message: string): Promise<ToolResult> =>
    trace.tool(name, args, () => ({ ok: false, reason, message }));
  if (!isTool(name)) return reject('unknown_tool', `There is no tool named ${name}.`);
  const parsed = TOOL_DEFINITIONS[name].parameters.safeParse(args);
  return parsed.success ? call(name, parsed.data) : reject('invalid_arguments', z.prettifyError(parsed.error));
}

function withArticles({ text, articles }: Turn): string {
  const found = articles.map((article) => `<article title="${article.title}">\n${article.text}\n</article>`);
  return `<help_articles>\n${found.join('\n')}\n</help_articles>\n\nThe customer writes:\n${text}`;
}

/** A conversation in which a model calls tools until it has a reply, within a bound. */
export function modelResponder(model: Model, system: string): Responder {
  const messages: ChatMessage[] = [];
  return async (turn) => {
    const { trace, signal } = turn;
    let input = turn.text;
    messages.push({ role: 'user', text: withArticles(turn) });
    for (let step = 0; step < MOST_STEPS; step++) {
      const { message } = await trace.model(model.name, input, async () => {
        const answer = await model.chat({ system, messages, tools: TOOLS, maxTokens: MAX_TOKENS, signal });
        const calls = answer.message.toolCalls.map(({ name }) => `Calls ${name}.`);
        return { ...answer, output: [answer.message.text, ...calls].join(' ').trim() };
      });
      if (message.toolCalls.length === 0) {
        if (message.text.trim() === '') throw new Error(`${model.name} gave an empty reply.`);
        messages.push(message);
        return message.text;
      }
      signal.throwIfAborted();
      const results = [];
      for (const toolCall of message.toolCalls) {
        const result = await runCall(toolCall, turn);
        results.push({ callId: toolCall.id, content: JSON.stringify(result), failed: result.ok === false });
      }
      // Added together, so that an interrupted turn never leaves a call without its result.
      messages.push(message, { role: 'tool', results });
      input = results.map(({ content }) => content).join('\n');
    }
    return OUT_OF_STEPS;
  };
}
