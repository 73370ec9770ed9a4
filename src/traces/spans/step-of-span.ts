import { decoded, fieldsOf, listOf, numberOf, stringOf, textOf } from '../json-values.ts';
import { contentText, describeMessage, messageOf, messagesIn, plainResult } from '../messages.ts';
import { toolError } from '../tool-result.ts';
import type { Step, StepOf } from '../trace.ts';
import { attribute, flattened, inputOf, kindOf, outputOf, tokensOf } from './attributes.ts';
import type { Span } from './span.ts';
import { askedIn } from './exchange.ts';

type Base = Omit<StepOf<'framework'>, 'kind'>;

/** OpenLLMetry records all of LangChain's callback, with a call's arguments or result in one field. */
function outOfCallback(value: unknown): unknown {
  const { kwargs, inputs, input_str, output, lc } = fieldsOf(value);
  return kwargs === undefined || lc !== undefined ? value : decoded(inputs ?? input_str ?? output ?? value);
}

function toolStep(span: Span, base: Base): StepOf<'tool'> {
  const named = attribute(span, 'gen_ai.tool.name', 'tool.name', 'ai.toolCall.name', 'traceloop.entity.name');
  const given = attribute(
    span,
    'gen_ai.tool.call.arguments',
    'gen_ai.tool.args',
    'gcp.vertex.agent.tool_call_args',
    'ai.toolCall.args',
    'tool_arguments',
  );
  const output = outOfCallback(
    attribute(
      span,
      'gen_ai.tool.call.result',
      'gcp.vertex.agent.tool_response',
      'ai.toolCall.result',
      'tool_response',
    ) ?? outputOf(span),
  );
  // LangChain records the tool message that wraps the result.
  const [wrapped] = messageOf(output)?.answers ?? [];
  const result = wrapped?.result ?? plainResult(output);
  return {
    ...base,
    kind: 'tool',
    name: stringOf(named) ?? span.name.replace(/^(execute_tool|tools\/call) /, ''),
    arguments: outOfCallback(given ?? inputOf(span)),
    result,
    error: base.error ?? wrapped?.error ?? toolError(result),
  };
}

function documentOf(value: unknown, rank: number): StepOf<'retrieval'>['documents'][number] {
  const fields = fieldsOf(value);
  const metadata = fieldsOf(decoded(fields.metadata));
  return {
    id: stringOf(fields.id ?? fields.doc_id ?? metadata.doc_uri ?? metadata.id ?? metadata.source) ?? `#${rank + 1}`,
    title: stringOf(fields.title ?? metadata.title),
    score: numberOf(fields.score ?? metadata.score ?? metadata.relevance_score),
    text: stringOf(fields.page_content ?? fields.content ?? fields.text ?? value),
  };
}

function retrievalStep(span: Span, base: Base): StepOf<'retrieval'> {
  const inferred = ['retrieval.documents', 'reranker.output_documents']
    .flatMap((prefix) => flattened(span.attributes, prefix))
    .map((item) =>
      Object.fromEntries(Object.entries(item).map(([key, value]) => [key.replace('document.', ''), value])),
    );
  const output = attribute(span, 'gen_ai.retrieval.documents') ?? outputOf(span);
  const documents = inferred.length > 0 ? inferred : listOf(fieldsOf(output).documents ?? output);
  const input = attribute(span, 'gen_ai.retrieval.query.text', 'reranker.query') ?? inputOf(span);
  return { ...base, kind: 'retrieval', query: askedIn(input) ?? textOf(input), documents: documents.map(documentOf) };
}

function modelStep(span: Span, base: Base): StepOf<'model'> {
  const [input, output] = [inputOf(span), outputOf(span)];
  const asked = messagesIn(input).map((message) => `${message.role}: ${describeMessage(message)}`);
  const instructions = contentText(attribute(span, 'gen_ai.system_instructions'));
  if (instructions && asked[0]?.startsWith('system: ') === false) asked.unshift(`system: ${instructions}`);
  const model = attribute(span, 'gen_ai.response.model', 'gen_ai.request.model', 'llm.model_name', 'mlflow.llm.model');
  return {
    ...base,
    kind: 'model',
    model: stringOf(model ?? fieldsOf(input).model),
    input: asked.join('\n\n') || textOf(input),
    output: messagesIn(output).map(describeMessage).join('\n') || textOf(output),
    inputTokens: numberOf(tokensOf(span, 'input')),
    outputTokens: numberOf(tokensOf(span, 'output')),
  };
}

const toMicroseconds = (ms: number): number => Math.round(ms * 1000) / 1000;

/** `origin` is the time at which the trace began. */
export function stepOfSpan(span: Span, origin: number): Step {
  const base: Base = {
    id: span.id,
    parentId: span.parentId,
    name: span.name,
    startMs: toMicroseconds(span.start - origin),
    durationMs: toMicroseconds(Math.max(0, span.end - span.start)),
    error: span.error,
  };
  const kind = kindOf(span);
  if (kind === 'tool') return toolStep(span, base);
  if (kind === 'retrieval') return retrievalStep(span, base);
  if (kind === 'model') return modelStep(span, base);
  if (kind === 'framework') return { ...base, kind };
  const inContext = textOf(attribute(span, 'trustdeck.policy.in_context'))?.toLowerCase() === 'true';
  return { ...base, kind, inContext, text: stringOf(span.attributes['trustdeck.policy.text']) };
}
