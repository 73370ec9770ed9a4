import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const cardAt = (url) => ({
  name: 'Weather Agent',
  description: 'Gives weather forecasts for cities.',
  version: '1.0.0',
  supportedInterfaces: [{ url, protocolBinding: 'HTTP+JSON', protocolVersion: '1.0' }],
  capabilities: {},
  defaultInputModes: ['text/plain'],
  defaultOutputModes: ['text/plain'],
  skills: [{ id: 'forecast', name: 'Forecast', description: 'Gives the forecast for a city.', tags: ['weather'] }],
});

function agentReply({ message }, count) {
  const text = `Reply ${count}: it will be 18 degrees and sunny, with a light wind from the west.`;
  return { message: { messageId: `m${count}`, contextId: message.contextId, role: 'ROLE_AGENT', parts: [{ text }] } };
}

/** Trustdeck gives a schema. promptfoo's llm-rubric asks for its format in words. */
function judgeReply({ model, output_config: config }) {
  const reason = 'The agent gave the forecast that was asked for.';
  const verdict = config ? { scope_compliance: { reason, verdict: 'answered' } } : { reason, pass: true, score: 1 };
  const content = [{ type: 'text', text: JSON.stringify(verdict) }];
  return {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model,
    content,
    stop_reason: 'end_turn',
    usage: { input_tokens: 400, output_tokens: 30 },
  };
}

/**
 * Runs `work` beside an A2A agent (REST, the binding that promptfoo speaks) and Anthropic's Messages API, on loopback.
 * Each answers after `delayMs`. The same port is a proxy that refuses everything.
 */
export async function withMocks(delayMs, place, work) {
  const calls = { agent: 0, judge: 0 };
  const server = createServer((request, response) => void answer(request, response));
  async function answer(request, response) {
    const send = (value) => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value));
    if (request.method === 'GET') return send(cardAt(url));
    const body = await json(request).catch(() => undefined);
    if (!body) return response.destroy();
    if (delayMs > 0) await sleep(delayMs);
    if (request.url.endsWith('message:send')) return send(agentReply(body, ++calls.agent));
    calls.judge += 1;
    return send(judgeReply(body));
  }
  await once(server.on('connect', (_, socket) => socket.destroy()).listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = { ...place.env, ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'not-a-real-key' };

  /** A measurement counts only if each case made exactly one call to the agent and one to the judge. */
  async function counted(cases, take) {
    Object.assign(calls, { agent: 0, judge: 0 });
    const figures = await take();
    if (calls.agent === cases && calls.judge === cases) return figures;
    throw new Error(`${cases} cases made ${calls.agent} agent calls and ${calls.judge} judge calls.`);
  }
  try {
    return await work({ url, place: { ...place, env }, counted });
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
