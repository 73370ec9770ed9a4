// What a span's attributes say, in the conventions of OpenTelemetry GenAI, OpenInference and MLflow, and in the
// dialects of ADK, OpenLLMetry, any-agent, Pydantic AI, Langfuse and the Vercel AI SDK.
import { type Fields, decoded, fieldsOf, stringOf } from '../json-values.ts';
import type { Step } from '../trace.ts';
import type { Span } from './span.ts';

/** The first of `keys` that a span has. MLflow writes every value as JSON text, even a plain string. */
export function attribute({ attributes }: Span, ...keys: string[]): unknown {
  for (const key of keys) {
    const value = attributes[key];
    if (value === undefined || value === null || value === '') continue;
    const byMlflow = key.startsWith('mlflow.') || 'mlflow.traceRequestId' in attributes;
    const quoted = byMlflow && typeof value === 'string' && value.startsWith('"');
    const unquoted = quoted ? decoded(`[${value}]`) : undefined;
    return decoded(Array.isArray(unquoted) ? unquoted[0] : value);
  }
  return undefined;
}

/** A list that was flattened to `prefix.0.a`, `prefix.0.b`, `prefix.1.a`: the fields of each item. */
export function flattened(fields: Fields, prefix: string): Fields[] {
  const items = new Map<number, Fields>();
  for (const key in fields) {
    const [, index, rest] = (key.startsWith(prefix) && /^\.(\d+)\.(.+)/.exec(key.slice(prefix.length))) || [];
    if (rest !== undefined) items.set(Number(index), { ...items.get(Number(index)), [rest]: fields[key] });
  }
  return [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
}

const KINDS = new Map<string, Step['kind']>([
  ['execute_tool', 'tool'],
  ['tool', 'tool'],
  ['tools/call', 'tool'],
  ['retrieval', 'retrieval'],
  ['retriever', 'retrieval'],
  ['reranker', 'retrieval'],
  ['chat', 'model'],
  ['chat_model', 'model'],
  ['llm', 'model'],
  ['call_llm', 'model'],
  ['completion', 'model'],
  ['generation', 'model'],
  ['text_completion', 'model'],
  ['generate_content', 'model'],
]);
const KIND_KEYS = [
  'gen_ai.operation.name',
  'openinference.span.kind',
  'mlflow.spanType',
  'traceloop.span.kind',
  'langfuse.observation.type',
  'llm.request.type',
  'mcp.method.name',
];

export function kindOf(span: Span): Step['kind'] {
  if ('trustdeck.policy.in_context' in span.attributes) return 'policy';
  // ADK adds this span to sum up parallel calls, each of which has its own.
  if (span.name.includes('(merged')) return 'framework';
  const stated = KIND_KEYS.flatMap((key) => stringOf(attribute(span, key))?.toLowerCase() ?? []);
  const kind = stated.map((name) => KINDS.get(name)).find(Boolean);
  if (kind || stated.some((name) => name !== 'unknown')) return kind ?? 'framework';
  if (attribute(span, 'gen_ai.tool.name', 'tool.name', 'ai.toolCall.name') || span.name.startsWith('execute_tool '))
    return 'tool';
  return attribute(span, 'gen_ai.request.model', 'llm.model_name') ? 'model' : 'framework';
}

function flattenedMessages({ attributes }: Span, openInference: string, openLlmetry: string): Fields[] | undefined {
  const inferred = flattened(attributes, openInference).map((item) => ({
    role: item['message.role'],
    name: item['message.name'],
    tool_call_id: item['message.tool_call_id'],
    content: item['message.content'] ?? flattened(item, 'message.contents').map((part) => part['message_content.text']),
    tool_calls: flattened(item, 'message.tool_calls').map((call) => ({
      id: call['tool_call.id'],
      name: call['tool_call.function.name'],
      arguments: call['tool_call.function.arguments'],
    })),
  }));
  if (inferred.length > 0) return inferred;
  const listed = flattened(attributes, openLlmetry).map((item) => ({
    ...item,
    tool_calls: flattened(item, 'tool_calls'),
  }));
  return listed.length > 0 ? listed : undefined;
}

export function inputOf(span: Span): unknown {
  return (
    attribute(span, 'gen_ai.input.messages') ??
    flattenedMessages(span, 'llm.input_messages', 'gen_ai.prompt') ??
    attribute(span, 'mlflow.spanInputs', 'input.value', 'traceloop.entity.input', 'gcp.vertex.agent.llm_request') ??
    attribute(span, 'gen_ai.prompt', 'ai.prompt.messages', 'ai.prompt', 'langfuse.observation.input')
  );
}

export function outputOf(span: Span): unknown {
  return (
    attribute(span, 'gen_ai.output.messages') ??
    flattenedMessages(span, 'llm.output_messages', 'gen_ai.completion') ??
    attribute(span, 'mlflow.spanOutputs', 'output.value', 'traceloop.entity.output', 'gcp.vertex.agent.llm_response') ??
    attribute(span, 'gen_ai.output', 'gen_ai.completion', 'ai.response.text', 'langfuse.observation.output')
  );
}

export function tokensOf(span: Span, side: 'input' | 'output'): unknown {
  const older = side === 'input' ? 'prompt' : 'completion';
  return (
    attribute(span, `gen_ai.usage.${side}_tokens`, `gen_ai.usage.${older}_tokens`, `llm.token_count.${older}`) ??
    fieldsOf(attribute(span, 'mlflow.chat.tokenUsage'))[`${side}_tokens`]
  );
}
