// One small conversation in each format: the user asks for a refund, and the tool refuses.
import { otlpOf, otlpSpanOf, spanOf, agentAttributes, toolAttributes } from '../traces/support.ts';
import { jsonLines } from '../support/files.ts';

export const [PROMPT, REPLY] = ['Refund order 7, "señor" 日本', 'I could not refund it.'];
export const [ARGUMENTS, RESULT] = [{ order: 7 }, { error: 'too late' }];
export const TRACE_ID = 'f0e1d2c3b4a5968778695a4b3c2d1e0f';

const [user, agent] = [
  { role: 'user', content: PROMPT },
  { role: 'assistant', content: REPLY },
];
const [given, result] = [JSON.stringify(ARGUMENTS), JSON.stringify(RESULT)];

export const OPENAI = [
  { role: 'system', content: 'Be fair.' },
  user,
  {
    role: 'assistant',
    content: null,
    tool_calls: [{ id: 'c1', type: 'function', function: { name: 'refund', arguments: given } }],
  },
  { role: 'tool', tool_call_id: 'c1', content: result },
  agent,
];
const ANTHROPIC = [
  user,
  {
    role: 'assistant',
    content: [
      { type: 'thinking', thinking: 'Hm.' },
      { type: 'tool_use', id: 'c1', name: 'refund', input: ARGUMENTS },
    ],
  },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c1', content: [{ type: 'text', text: result }] }] },
];
const ANTHROPIC_REPLY = { type: 'message', role: 'assistant', content: [{ type: 'text', text: REPLY }] };
const RESPONSES = {
  input: [
    { role: 'user', content: [{ type: 'input_text', text: PROMPT }] },
    { type: 'reasoning', summary: [] },
    { type: 'function_call', id: 'fc1', call_id: 'c1', name: 'refund', arguments: given },
    { type: 'function_call_output', call_id: 'c1', output: result },
  ],
  output: [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: REPLY }] }],
};
const GEMINI = [
  { role: 'user', parts: [{ text: PROMPT }] },
  { role: 'model', parts: [{ functionCall: { name: 'refund', args: ARGUMENTS } }] },
  { role: 'user', parts: [{ functionResponse: { name: 'refund', response: RESULT } }] },
  { role: 'model', parts: [{ text: REPLY }] },
];
const TAU2_MESSAGES = [
  user,
  { role: 'user', tool_calls: [{ id: 'u1', name: 'toggle_wifi', arguments: {}, requestor: 'user' }] },
  { role: 'tool', id: 'u1', content: 'On.', requestor: 'user', error: false },
  { role: 'assistant', content: null, tool_calls: [{ id: 'c1', name: 'refund', arguments: ARGUMENTS }] },
  { role: 'tool', id: 'c1', content: result, requestor: 'assistant', error: true },
  agent,
];

const START = 1_760_000_000_000;
const [ROOT_ID, CALL_ID] = ['fedcba9876543210', 'fedcba9876543211'];
export const SPANS = [
  spanOf('execute_tool refund', toolAttributes('refund', ARGUMENTS, RESULT), {
    traceId: TRACE_ID,
    id: CALL_ID,
    parentId: ROOT_ID,
    start: START + 5,
    end: START + 45,
  }),
  spanOf('agent', agentAttributes(PROMPT, REPLY), { traceId: TRACE_ID, id: ROOT_ID, start: START, end: START + 60 }),
];
const base64 = (hex) => hex && Buffer.from(hex, 'hex').toString('base64');
const integer = (digits) => digits && `<${BigInt(digits)}>`;
const iso = (ms) => new Date(ms).toISOString().replace('Z', '000Z');

const tempoSpan = (span) => ({
  ...otlpSpanOf(span),
  traceId: base64(span.traceId),
  spanId: base64(span.id),
  parentSpanId: base64(span.parentId),
});
const jaegerSpan = ({ traceId, id, parentId, name, start, end, attributes }) => ({
  traceID: traceId,
  spanID: id,
  operationName: name,
  references: parentId ? [{ refType: 'CHILD_OF', traceID: traceId, spanID: parentId }] : [],
  startTime: start * 1000,
  duration: (end - start) * 1000,
  tags: Object.entries(attributes).map(([key, value]) => ({ key, type: 'string', value })),
});
const zipkinSpan = ({ traceId, id, parentId, name, start, end, attributes }) => ({
  traceId,
  id,
  parentId,
  name,
  timestamp: start * 1000,
  duration: (end - start) * 1000,
  tags: attributes,
});
const consoleSpan = ({ traceId, id, parentId, name, start, end, attributes }) => ({
  name,
  context: { trace_id: `0x${traceId}`, span_id: `0x${id}` },
  parent_id: parentId ? `0x${parentId}` : null,
  start_time: iso(start),
  end_time: iso(end),
  status: { status_code: 'UNSET' },
  attributes,
});
const integerSpan = ({ traceId, id, parentId, name, start, end, attributes }) => ({
  name,
  context: { trace_id: integer(`0x${traceId}`), span_id: integer(`0x${id}`) },
  parent: { span_id: integer(parentId && `0x${parentId}`) ?? null },
  start_time: integer(`${start}000001`),
  end_time: integer(`${end}000001`),
  attributes,
});
function mlflowAttributes({ parentId }) {
  const [type, inputs, outputs] = parentId ? ['TOOL', ARGUMENTS, RESULT] : ['AGENT', { messages: [user] }, REPLY];
  const values = { traceRequestId: 'tr-1', spanType: type, spanInputs: inputs, spanOutputs: outputs };
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [`mlflow.${key}`, JSON.stringify(value)]));
}
const mlflowSpan = (span) => ({
  trace_id: base64(span.traceId),
  span_id: base64(span.id),
  parent_span_id: base64(span.parentId) ?? null,
  name: span.parentId ? 'refund' : 'agent',
  start_time_unix_nano: integer(`${span.start}000000`),
  end_time_unix_nano: integer(`${span.end}000000`),
  status: { code: 'STATUS_CODE_OK' },
  attributes: mlflowAttributes(span),
});

/** Writes `<123>` as a bare integer, of any size. */
const json = (value) => JSON.stringify(value, null, 1).replace(/"<(\d+)>"/g, '$1');

export const SPAN_FILES = {
  OTLP: json(otlpOf(SPANS)),
  'OTLP, a batch a line': jsonLines([otlpOf([SPANS[0]]), { resourceSpans: [{ resource: {} }] }, otlpOf([SPANS[1]])]),
  Tempo: json({ batches: [{ resource: {}, instrumentationLibrarySpans: [{ spans: SPANS.map(tempoSpan) }] }] }),
  'Tempo, API v2': json({ trace: { resourceSpans: [{ scopeSpans: [{ spans: SPANS.map(tempoSpan) }] }] }, metrics: {} }),
  Jaeger: json({ data: [{ traceID: TRACE_ID, spans: SPANS.map(jaegerSpan), processes: {} }], errors: null }),
  'Jaeger, API v3': json({ result: otlpOf(SPANS) }),
  Zipkin: json([SPANS.map(zipkinSpan)]),
  "Python's console exporter": SPANS.map((span) => json(consoleSpan(span))).join('\n'),
  'spans with integer ids': json({ spans: SPANS.map(integerSpan) }),
  'MLflow 3': json({ info: { trace_id: `tr-${TRACE_ID}` }, data: { spans: SPANS.map(mlflowSpan) } }),
  "MLflow's table of traces": json([{ request: { messages: [user] }, response: REPLY, spans: SPANS.map(mlflowSpan) }]),
  'MLflow 2': json({
    info: { request_id: 'r1' },
    data: {
      spans: SPANS.map((span) => ({
        ...integerSpan(span),
        name: mlflowSpan(span).name,
        status_code: 'OK',
        attributes: mlflowAttributes(span),
      })),
    },
  }),
};

export const FILES = {
  ...SPAN_FILES,
  'tau-bench': json([
    { task_id: 0, trial: 0, reward: 0, traj: OPENAI, info: { task: { instruction: 'Ask.', actions: [] } } },
  ]),
  tau2: json({
    simulations: [
      { task_id: '0', trial: 0, termination_reason: 'user_stop', reward_info: { reward: 0 }, messages: TAU2_MESSAGES },
    ],
    info: { agent_info: { llm: 'model-x' }, environment_info: { domain_name: 'retail', policy: 'Be fair.' } },
    tasks: [{ id: '0', evaluation_criteria: { actions: [{ name: 'refund', arguments: ARGUMENTS }] } }],
  }),
  TrustBench: json({
    run_label: 'v1',
    agent_version: 'v1',
    cases: [
      {
        case_id: 'r1',
        intent: 'refund',
        agent_text: REPLY,
        metrics: [{ name: 'groundedness', score: 1, passed: true, detail: 'Fine.' }],
        trace: {
          ticket: PROMPT,
          policy_in_context: false,
          hits: [{ doc_id: 'a', score: 0.5 }],
          steps: [{ name: 'refund', args: ARGUMENTS, result: RESULT }],
        },
      },
    ],
  }),
  'OpenAI, a conversation a line': jsonLines([{ messages: OPENAI }]),
  'OpenAI, a list of messages': json(OPENAI),
  'OpenAI, a message a line': jsonLines(OPENAI),
  'OpenAI, request and response': json({
    request: { messages: OPENAI.slice(0, -1) },
    response: { choices: [{ message: agent }] },
  }),
  'OpenAI, with fields named as wrappers are': json([
    { data: [{ plan: 'gold' }], messages: OPENAI, trace: [{ n: 1 }] },
  ]),
  "OpenAI's Responses": json(RESPONSES),
  Anthropic: json({ system: 'Be fair.', messages: [...ANTHROPIC, ANTHROPIC_REPLY] }),
  'Anthropic, request and response': json({ request: { messages: ANTHROPIC }, response: ANTHROPIC_REPLY }),
  Gemini: json({ contents: GEMINI }),
};
