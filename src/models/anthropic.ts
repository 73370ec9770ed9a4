import type { Anthropic } from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import * as z from 'zod';
import {
  CUT_OFF,
  MOST_ANSWER_BYTES,
  REFUSED,
  THINKING_TOKENS,
  envelope,
  failureIfRefused,
  perSchema,
  structuredFrom,
} from './answers.ts';
import { AnthropicClient, MESSAGES_PATH, rethrowFromSdk } from './anthropic-client.ts';
import { Caller } from './caller.ts';
import type { Endpoint } from './endpoint.ts';
import type { ChatMessage, Model, Structured, StructuredRequest, Usage } from './model.ts';
import { usageOf } from './prices.ts';
import { CallRefused } from './provider-error.ts';

type MessageParams = Anthropic.MessageCreateParamsNonStreaming;

export const messageSchema = z.object({
  // Blocks keep their other fields, as thinking must go back with its signature.
  content: z.array(
    z.looseObject({
      type: z.string(),
      text: z.string().optional(),
      id: z.string().optional(),
      name: z.string().optional(),
    }),
  ),
  stop_reason: z.string().nullish(),
  usage: z.object({
    input_tokens: z.number(),
    output_tokens: z.number(),
    cache_read_input_tokens: z.number().nullish(),
    cache_creation_input_tokens: z.number().nullish(),
  }),
});
type Message = z.infer<typeof messageSchema>;

const STOP_FAILURES = new Map([
  ['refusal', REFUSED],
  ['max_tokens', CUT_OFF],
  ['model_context_window_exceeded', "The request and its answer do not fit the model's context window."],
  ['schema_enforcement_failed', "The provider could not hold the model's answer to the schema."],
]);

const outputConfig = perSchema((schema): Anthropic.OutputConfig => ({
  format: { type: 'json_schema', schema: zodOutputFormat(schema).schema },
}));
const inputSchema = perSchema((schema) => z.toJSONSchema(schema, { io: 'input' }) as Anthropic.Tool.InputSchema);

// No temperature: newer models refuse any but their default, and the API version that the SDK speaks has dropped it.
function baseParams(model: string, system: string, maxTokens: number): Omit<MessageParams, 'messages'> {
  const thinks = !model.startsWith('claude-haiku-4');
  return {
    model,
    max_tokens: maxTokens + (thinks ? THINKING_TOKENS : 0),
    system: system ? [{ type: 'text', text: system.toWellFormed(), cache_control: { type: 'ephemeral' } }] : undefined,
  };
}

export function structuredParams(model: string, request: StructuredRequest<unknown>): MessageParams {
  return {
    ...baseParams(model, request.system, request.maxTokens),
    messages: [{ role: 'user', content: request.prompt.toWellFormed() }],
    output_config: outputConfig(request.schema),
  };
}

function usageOfMessage(model: string, { usage }: Message, batched: boolean = false): Usage {
  return usageOf(model, {
    input: usage.input_tokens,
    output: usage.output_tokens,
    cacheRead: usage.cache_read_input_tokens ?? 0,
    cacheWrite: usage.cache_creation_input_tokens ?? 0,
    batched,
  });
}

const textOf = ({ content }: Message): string =>
  content.map(({ type, text }) => (type === 'text' ? text : '')).join('');

export function structuredOfMessage<Value>(
  model: string,
  message: Message,
  schema: z.ZodType<Value>,
  batched?: boolean,
): Structured<Value> {
  const usage = usageOfMessage(model, message, batched);
  const stop = message.stop_reason;
  if (stop === 'end_turn') return structuredFrom(textOf(message), schema, usage);
  return { usage, failure: STOP_FAILURES.get(stop ?? '') ?? 'The model stopped before it had finished.' };
}

function messageParam(message: ChatMessage): Anthropic.MessageParam {
  if (message.role === 'user') return { role: 'user', content: message.text.toWellFormed() };
  if (message.role === 'assistant') {
    return { role: 'assistant', content: (message.original as Anthropic.ContentBlockParam[]) ?? message.text };
  }
  return {
    role: 'user',
    content: message.results.map(({ callId, content, failed }) => ({
      type: 'tool_result',
      tool_use_id: callId,
      content,
      is_error: failed,
    })),
  };
}

export function anthropicModel(endpoint: Endpoint): Model {
  const { name } = endpoint;
  const client = new AnthropicClient(endpoint, MOST_ANSWER_BYTES);
  const caller = new Caller(endpoint);
  // Not `messages.create`, which prints a warning over the screen for each call to a deprecated model.
  const send = (params: MessageParams, signal: AbortSignal | undefined): Promise<Message> =>
    caller.call(
      () =>
        client
          .post(MESSAGES_PATH, { body: params, signal })
          .then((body) => envelope(messageSchema, body), rethrowFromSdk),
      signal,
    );

  return {
    name,
    structured: (request) =>
      send(structuredParams(name, request), request.signal).then(
        (message) => structuredOfMessage(name, message, request.schema),
        failureIfRefused,
      ),

    async chat({ system, messages, tools, maxTokens, signal }) {
      const message = await send(
        {
          ...baseParams(name, system, maxTokens),
          // The API refuses a turn with no content, though a model may end with one.
          messages: messages.map(messageParam).filter(({ content }) => content.length > 0),
          tools: tools.map(({ parameters, ...tool }) => ({
            name: tool.name,
            description: tool.description,
            input_schema: inputSchema(parameters),
          })),
        },
        signal,
      );
      const toolCalls = message.content
        .filter((block) => block.type === 'tool_use')
        .map((block) => ({ id: block.id ?? '', name: block.name ?? '', arguments: block.input }));
      const text = textOf(message);
      // A tool call that was cut off has only some of its arguments, and must not run.
      const failure = STOP_FAILURES.get(message.stop_reason ?? '');
      if (failure && (toolCalls.length > 0 || text === '')) throw new CallRefused(failure);
      return {
        message: { role: 'assistant', text, toolCalls, original: message.content },
        usage: usageOfMessage(name, message),
      };
    },
  };
}
