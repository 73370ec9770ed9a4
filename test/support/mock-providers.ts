// One loopback server that speaks Anthropic's Messages and Message Batches, and OpenAI's chat and embeddings.
import { json } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import {
  BadRequest,
  blocksOf,
  checkAnthropicRequest,
  checkBatchRequest,
  checkOpenAiRequest,
} from './provider-rules.ts';
import { serveOnLoopback } from './server.ts';

export const MOCK_KEY = 'mock-key-0123456789';
const ERROR_TYPES = { 401: 'authentication_error', 429: 'rate_limit_error', 529: 'overloaded_error' };

/** The plainest value that fits a JSON Schema: each enum's first option, and empty lists. */
export function exampleOf(schema) {
  if (schema.enum) return schema.enum[0];
  if (schema.anyOf) return exampleOf(schema.anyOf[0]);
  if (schema.type !== 'object') return { string: '', array: [], boolean: true, number: 0, integer: 0 }[schema.type];
  return Object.fromEntries(Object.entries(schema.properties).map(([key, child]) => [key, exampleOf(child)]));
}

/** A `respond` for the model judge. `choose(metric, call)` gives an option, some of a verdict's fields, or nothing to pass. */
export const judging = (choose) => (call) => ({
  json: Object.fromEntries(
    Object.entries(exampleOf(call.schema)).map(([metric, example]) => {
      const choice = choose(metric, call);
      const fields = typeof choice === 'string' ? { verdict: choice } : choice;
      return [metric, { ...example, reason: `About ${metric}.`, ...fields }];
    }),
  ),
});

function anthropicCall(body) {
  const messages = body.messages.flatMap((message) => {
    const ofType = (type) => blocksOf(message).filter((block) => block.type === type);
    const results = ofType('tool_result').map((block) => ({
      role: 'tool',
      id: block.tool_use_id,
      text: block.content,
    }));
    if (results.length > 0) return results;
    const toolCalls = ofType('tool_use').map(({ id, name, input }) => ({ id, name, arguments: input }));
    return {
      role: message.role,
      text: ofType('text')
        .map(({ text }) => text)
        .join(''),
      toolCalls,
    };
  });
  return {
    api: 'anthropic',
    system: blocksOf({ content: body.system ?? '' })
      .map(({ text }) => text)
      .join(''),
    messages,
    tools: body.tools?.map(({ name }) => name) ?? [],
    schema: body.output_config?.format?.schema,
  };
}

function openAiCall(body) {
  const messages = body.messages.map(({ role, content, tool_calls = [], tool_call_id }) => ({
    role,
    id: tool_call_id,
    text: content ?? '',
    toolCalls: tool_calls.map(({ id, function: call }) => ({ id, ...call, arguments: JSON.parse(call.arguments) })),
  }));
  return {
    api: 'openai',
    system: messages.find(({ role }) => role === 'system')?.text ?? '',
    messages: messages.filter(({ role }) => role !== 'system'),
    tools: body.tools?.map((tool) => tool.function.name) ?? [],
    schema: body.response_format?.json_schema.schema,
  };
}

function anthropicMessage({ id, text, toolCalls, stop, usage }, model) {
  const uses = toolCalls.map((call) => ({ type: 'tool_use', id: call.id, name: call.name, input: call.arguments }));
  return {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [...(text ? [{ type: 'text', text }] : []), ...uses],
    stop_reason: stop ?? (uses.length > 0 ? 'tool_use' : 'end_turn'),
    usage: { input_tokens: 100, output_tokens: 20, ...usage },
  };
}

function openAiCompletion({ id, text, toolCalls, stop, usage }, model) {
  const calls = toolCalls.map((call) => ({
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
  }));
  const message = { role: 'assistant', content: text || null, ...(calls.length > 0 && { tool_calls: calls }) };
  const usual = calls.length > 0 ? 'tool_calls' : 'stop';
  return {
    id: `chatcmpl-${id}`,
    object: 'chat.completion',
    model,
    choices: [{ index: 0, message, finish_reason: { refusal: 'content_filter', max_tokens: 'length' }[stop] ?? usual }],
    usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120, ...usage },
  };
}

const errorBody = ({ status, message = 'Mock error.', type = ERROR_TYPES[status] ?? 'invalid_request_error' }) => ({
  type: 'error',
  error: { type, message },
});

/** Texts that share words get vectors that point the same way. */
function wordVector(text) {
  const vector = Array.from({ length: 256 }, () => 0);
  for (const word of text.toLowerCase().match(/\w+/g) ?? []) {
    vector[Buffer.from(word).reduce((hash, byte) => (hash * 31 + byte) % 251, 0)] += 1;
  }
  return vector;
}

/**
 * Serves every provider until the test ends, and points this process at it. Give `env` to a child process.
 *
 * `respond(call)` sees `{api, model, system, prompt, messages, tools, schema, body}`, the same for both APIs. A message
 * is `{role: 'user' | 'assistant' | 'tool', text, toolCalls}`, and `prompt` is the last one's text. It gives:
 * - `{text}`, `{json}` or `{toolCalls: [{name, arguments}]}`, with `stop: 'refusal' | 'max_tokens'` and `usage` if wanted;
 * - `{status, message?, type?, headers?}` for an error, or `{expired: true}` in a batch;
 * - nothing, for "OK" or the plainest value that fits the schema.
 *
 * `calls` holds every accepted call, and `rejected` the message of each 400. Batches end once `holdBatches` is false.
 */
export async function mockProviders(respond = vi.fn()) {
  const mock = { calls: [], rejected: [], embedded: [], batches: [], holdBatches: false };

  async function answer(view, body, format) {
    const call = { ...view, model: body.model, prompt: view.messages.at(-1).text, body };
    const id = mock.calls.push(call);
    const given = (await respond(call)) ?? (call.schema ? { json: exampleOf(call.schema) } : { text: 'OK' });
    if (given.status) return { ...given, body: errorBody(given) };
    const toolCalls = (given.toolCalls ?? []).map((each, at) => ({ id: `call_${id}_${at}`, arguments: {}, ...each }));
    const text = 'json' in given ? JSON.stringify(given.json) : given.text;
    return { expired: given.expired, body: format({ ...given, id, text, toolCalls }, body.model) };
  }

  function describeBatch({ id, requests }) {
    const [processing, succeeded] = mock.holdBatches ? [requests.length, 0] : [0, requests.length];
    return {
      id,
      type: 'message_batch',
      processing_status: mock.holdBatches ? 'in_progress' : 'ended',
      request_counts: { processing, succeeded, errored: 0, canceled: 0, expired: 0 },
      results_url: mock.holdBatches ? null : `${mock.url}/v1/messages/batches/${id}/results`,
    };
  }

  async function batchLine({ custom_id, params }) {
    const { status, expired, body } = await answer(anthropicCall(params), params, anthropicMessage);
    const served = status ? { type: 'errored', error: body } : { type: 'succeeded', message: body };
    return `${JSON.stringify({ custom_id, result: expired ? { type: 'expired' } : served })}\n`;
  }

  async function route({ url, headers }, body) {
    if (headers.authorization !== `Bearer ${MOCK_KEY}`) return { status: 401, message: 'Invalid API key.' };
    if (url.startsWith('/v1/messages') && !headers['anthropic-version']) throw new BadRequest('No anthropic-version.');
    if (url === '/v1/messages') {
      checkAnthropicRequest(body);
      return answer(anthropicCall(body), body, anthropicMessage);
    }
    if (url === '/v1/chat/completions') {
      checkOpenAiRequest(body);
      return answer(openAiCall(body), body, openAiCompletion);
    }
    if (url === '/v1/embeddings') {
      if (body.input.length > 100) throw new BadRequest('At most 100 requests can be in one batch.');
      mock.embedded.push(...body.input);
      return { body: { data: body.input.map((text, index) => ({ index, embedding: wordVector(text) })) } };
    }
    if (url === '/v1/messages/batches') {
      checkBatchRequest(body);
      mock.batches.push({ id: `msgbatch_${mock.batches.length}`, requests: body.requests });
      return { body: describeBatch(mock.batches.at(-1)) };
    }
    const batch = mock.batches.find(({ id }) => id === url.split('/')[4]);
    if (!batch) return { status: 404, type: 'not_found_error', message: 'Not found.' };
    if (!url.endsWith('/results')) return { body: describeBatch(batch) };
    // Results come in no promised order.
    batch.results ??= (await Promise.all(batch.requests.map(batchLine))).reverse().join('');
    return { raw: batch.results };
  }

  mock.url = await serveOnLoopback(async (request, response) => {
    let outcome;
    try {
      outcome = await route(request, request.method === 'POST' ? await json(request) : undefined);
    } catch (error) {
      mock.rejected.push(error.message);
      outcome = { status: 400, message: error.message };
    }
    response.writeHead(outcome.status ?? 200, { 'content-type': 'application/json', ...outcome.headers });
    response.end(outcome.raw ?? JSON.stringify(outcome.body ?? errorBody(outcome)));
  });
  mock.env = pointProvidersAt(mock.url);
  return mock;
}

/** Sets every provider's address and key until the test ends, and gives those variables. */
export function pointProvidersAt(url) {
  const env = { ANTHROPIC_BASE_URL: url, GEMINI_BASE_URL: `${url}/v1`, OPENAI_BASE_URL: `${url}/v1` };
  for (const provider of ['ANTHROPIC', 'GEMINI', 'OPENAI']) env[`${provider}_API_KEY`] = MOCK_KEY;
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return env;
}
