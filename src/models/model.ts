import * as z from 'zod';

export const usageSchema = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  /** Absent where the model's price is not known. */
  dollars: z.number().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

export interface StructuredRequest<Value> {
  /** The part that many calls share, which providers can cache. */
  system: string;
  prompt: string;
  schema: z.ZodType<Value>;
  maxTokens: number;
  signal?: AbortSignal;
}

/** `failure` says why there is no value: a refusal, a cut-off, or output that does not fit the schema. */
export type Structured<Value> = { usage: Usage } & ({ value: Value } | { failure: string });

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: z.ZodType;
}

export interface ToolCall {
  id: string;
  name: string;
  arguments: unknown;
}

export interface AssistantMessage {
  role: 'assistant';
  text: string;
  toolCalls: ToolCall[];
  /** The provider's own form of this message, which must go back to it unchanged. */
  original: unknown;
}

export type ChatMessage =
  | { role: 'user'; text: string }
  | AssistantMessage
  | { role: 'tool'; results: { callId: string; content: string; failed: boolean }[] };

export interface ChatRequest {
  system: string;
  messages: readonly ChatMessage[];
  tools: readonly ToolDefinition[];
  maxTokens: number;
  signal?: AbortSignal;
}

/** Calls wait out rate limits and outages. They reject with an `AdvisedError` when going on is of no use, as with a bad key. */
export interface Model {
  readonly name: string;
  structured<Value>(request: StructuredRequest<Value>): Promise<Structured<Value>>;
  chat(request: ChatRequest): Promise<{ message: AssistantMessage; usage: Usage }>;
}
