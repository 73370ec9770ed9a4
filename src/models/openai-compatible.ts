// Chat Completions, as Gemini, llama.cpp, vLLM, Ollama and OpenAI serve it.
import * as z from 'zod';
import { CUT_OFF, REFUSED, THINKING_TOKENS, envelope, failureIfRefused, perSchema, structuredFrom } from './answers.ts';
import { Caller } from './caller.ts';
import type { Endpoint } from './endpoint.ts';
import type { ChatMessage, Model, ToolCall, Usage } from './model.ts';
import { postJson } from './post-json.ts';
import { usageOf } from './prices.ts';
import { CallRefused, ProviderError } from './provider-error.ts';

const toolCallSchema = z.looseObject({
  id: z.string(),
  function: z.looseObject({ name: z.string(), arguments: z.string() }),
});

const completionSchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      // It keeps its other fields, as Gemini's thought signatures must go back unchanged.
      message: z
        .looseObject({
          content: z.string().nullish(),
          refusal: z.string().nullish(),
          tool_calls: z.array(toolCallSchema).nullish(),
        })
        .optional(),
    }),
  ),
  usage: z
    .object({
      prompt_tokens: z.number().default(0),
      completion_tokens: z.number().default(0),
      total_tokens: z.number().default(0),
      prompt_tokens_details: z.object({ cached_tokens: z.number().nullish() }).nullish(),
      completion_tokens_details: z.object({ reasoning_tokens: z.number().nullish() }).nullish(),
    })
    .nullish(),
});
type Completion = z.infer<typeof completionSchema>;

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): object {
  return { ...z.toJSONSchema(schema, { io }), $schema: undefined };
}

const toolParameters = perSchema((schema) => jsonSchema(schema, 'input'));
const outputFormat = perSchema((zodSchema) => {
  const schema = jsonSchema(zodSchema, 'output');
  return {
    format: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } },
    // Local servers hold the model to the schema without showing it.
    instruction: `\n\nAnswer with JSON that fits this schema:\n${JSON.stringify(schema)}`,
  };
});

function usageOfCompletion(model: string, { usage }: Completion): Usage {
  const input = usage?.prompt_tokens ?? 0;
  const cacheRead = usage?.prompt_tokens_details?.cached_tokens ?? 0;
  // Gemini bills thinking as output, and counts it only in the total.
  const output = Math.max(usage?.completion_tokens ?? 0, (usage?.total_tokens ?? 0) - input);
  return usageOf(model, { input: input - cacheRead, cacheRead, output });
}

function failureOf({ choices: [choice] }: Completion): string | undefined {
  if (choice?.finish_reason === 'length') return CUT_OFF;
  const refused = !choice?.message || choice.message.refusal || choice.finish_reason?.startsWith('content_filter');
  return refused ? REFUSED : undefined;
}

function ranOutThinking({ choices: [choice], usage }: Completion): boolean {
  const { reasoning, reasoning_content } = choice?.message ?? {};
  const thought = reasoning || reasoning_content || usage?.completion_tokens_details?.reasoning_tokens;
  return choice?.finish_reason === 'length' && Boolean(thought);
}

function wireMessages(message: ChatMessage): unknown[] {
  if (message.role === 'user') return [{ role: 'user', content: message.text }];
  if (message.role === 'assistant') return [message.original ?? { role: 'assistant', content: message.text }];
  return message.results.map(({ callId, content }) => ({ role: 'tool', tool_call_id: callId, content }));
}

function toolCallOf({ id, function: { name, arguments: text } }: z.infer<typeof toolCallSchema>): ToolCall {
  try {
    return { id, name, arguments: JSON.parse(text || '{}') };
  } catch {
    // The tool's own check refuses it, and tells the model.
    return { id, name, arguments: text };
  }
}

export function openAiCompatibleModel(endpoint: Endpoint): Model {
  const { name } = endpoint;
  const caller = new Caller(endpoint);
  // Servers differ in these, and say so in their first answers.
  const learned = {
    // Google warns that Gemini 3 and later may loop at any but their default.
    takesTemperature: !/gemini-(?![12]\.)/.test(name),
    limitField: 'max_tokens',
    thinks: endpoint.provider === 'gemini',
  };

  async function complete(fields: object, maxTokens: number, signal: AbortSignal | undefined): Promise<Completion> {
    const { takesTemperature, limitField, thinks } = learned;
    const body = {
      model: endpoint.modelId,
      ...fields,
      temperature: takesTemperature ? 0 : undefined,
      [limitField]: maxTokens + (thinks ? THINKING_TOKENS : 0),
    };
    try {
      const completion = envelope(completionSchema, await postJson(endpoint, '/chat/completions', body, signal));
      if (thinks || !ranOutThinking(completion)) return completion;
      learned.thinks = true;
    } catch (error) {
      const complaint = error instanceof ProviderError && error.status === 400 && !error.isTooLong ? error.message : '';
      if (takesTemperature && complaint.includes('temperature')) learned.takesTemperature = false;
      else if (limitField === 'max_tokens' && complaint.includes('max_completion_tokens')) {
        learned.limitField = 'max_completion_tokens';
      } else throw error;
    }
    return complete(fields, maxTokens, signal);
  }

  const send: typeof complete = (fields, maxTokens, signal) =>
    caller.call(() => complete(fields, maxTokens, signal), signal);

  return {
    name,
    structured({ system, prompt, schema, maxTokens, signal }) {
      const { format, instruction } = outputFormat(schema);
      const messages = [
        { role: 'system', content: system.toWellFormed() + instruction },
        { role: 'user', content: prompt.toWellFormed() },
      ];
      return send({ messages, response_format: format }, maxTokens, signal).then((completion) => {
        const [usage, failure] = [usageOfCompletion(name, completion), failureOf(completion)];
        if (failure) return { usage, failure };
        return structuredFrom(completion.choices[0]?.message?.content ?? '', schema, usage);
      }, failureIfRefused);
    },

    async chat({ system, messages, tools, maxTokens, signal }) {
      const functions = tools.map((tool) => ({
        type: 'function',
        function: { name: tool.name, description: tool.description, parameters: toolParameters(tool.parameters) },
      }));
      const fields = {
        messages: [{ role: 'system', content: system }, ...messages.flatMap(wireMessages)],
        tools: functions.length > 0 ? functions : undefined,
      };
      const completion = await send(fields, maxTokens, signal);
      const original = completion.choices[0]?.message;
      const text = original?.content ?? original?.refusal ?? '';
      const toolCalls = original?.tool_calls?.map(toolCallOf) ?? [];
      const failure = failureOf(completion);
      if (failure && (toolCalls.length > 0 || text === '')) throw new CallRefused(failure);
      return { message: { role: 'assistant', text, toolCalls, original }, usage: usageOfCompletion(name, completion) };
    },
  };
}
