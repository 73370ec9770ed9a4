import { randomBytes } from 'node:crypto';

export const randomId = (bytes) => randomBytes(bytes).toString('hex');

/** A span as the readers give it. */
export const spanOf = (name, attributes = {}, more = {}) => ({
  traceId: 'a'.repeat(32),
  id: randomId(8),
  name,
  start: 0,
  end: (more.start ?? 0) + 10,
  attributes,
  ...more,
});

export const said = (role, text) => JSON.stringify([{ role, parts: [{ type: 'text', content: text }] }]);

export const agentAttributes = (prompt, reply) => ({
  'gen_ai.operation.name': 'invoke_agent',
  ...(prompt && { 'gen_ai.input.messages': said('user', prompt) }),
  ...(reply && { 'gen_ai.output.messages': said('assistant', reply) }),
});

export const toolAttributes = (name, given = {}, result = { ok: true }) => ({
  'gen_ai.operation.name': 'execute_tool',
  'gen_ai.tool.name': name,
  'gen_ai.tool.call.arguments': JSON.stringify(given),
  'gen_ai.tool.call.result': JSON.stringify(result),
});

/** One turn of an agent: a call of `tool`, and the span around it. */
export function turnSpans({
  prompt,
  reply,
  tool,
  attributes,
  traceId = randomId(16),
  parentId,
  start = Date.now(),
  end = start,
}) {
  const root = spanOf('agent', { ...agentAttributes(prompt, reply), ...attributes }, { traceId, parentId, start, end });
  return [spanOf(`execute_tool ${tool}`, toolAttributes(tool), { traceId, parentId: root.id, start, end }), root];
}

const nanoseconds = (ms) => String(BigInt(Math.round(ms)) * 1_000_000n);

export const otlpSpanOf = ({ traceId, id, parentId, name, start, end, attributes, error }) => ({
  traceId,
  spanId: id,
  parentSpanId: parentId,
  name,
  startTimeUnixNano: nanoseconds(start),
  endTimeUnixNano: nanoseconds(end),
  attributes: Object.entries(attributes).map(([key, value]) => ({ key, value: { stringValue: value } })),
  status: error ? { code: 2, message: error } : {},
});

/** An export request in OTLP's JSON. */
export const otlpOf = (spans) => ({
  resourceSpans: [{ resource: {}, scopeSpans: [{ scope: { name: 'test' }, spans: spans.map(otlpSpanOf) }] }],
});

export const toolNames = (trace) => trace?.steps.filter(({ kind }) => kind === 'tool').map(({ name }) => name);
