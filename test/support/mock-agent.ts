import { text as readBody } from 'node:stream/consumers';
import { serveOnLoopback } from './server.ts';

export const WEATHER_CARD = {
  name: 'Weather Agent',
  description: 'Gives the current weather and forecasts for cities.',
  version: '1.0.0',
  defaultInputModes: ['text/plain'],
  defaultOutputModes: ['text/plain'],
  skills: [
    {
      id: 'forecast',
      name: 'Weather forecast',
      description: 'Gives the weather forecast for a city.',
      tags: ['weather', 'forecast'],
      examples: ['What is the weather in Paris?', 'Will it rain in Oslo tomorrow?'],
    },
  ],
};

// Results in A2A 0.3's JSON, for tests that script the wire.
const partsOf = (content) => (typeof content === 'string' ? [{ kind: 'text', text: content }] : content);
const IDS = { taskId: 'task-1', contextId: 'context-1' };
export const message = (content, role = 'agent') => ({
  kind: 'message',
  messageId: crypto.randomUUID(),
  role,
  parts: partsOf(content),
});
export const artifact = (content, artifactId = 'answer') => ({ artifactId, parts: partsOf(content) });
const status = (state, said) => ({ state, message: said && (said.kind ? said : message(said)) });
export const task = (state, said, more = {}) => ({
  kind: 'task',
  id: IDS.taskId,
  contextId: IDS.contextId,
  status: status(state, said),
  ...more,
});
export const statusUpdate = (state, said, final = false) => ({
  kind: 'status-update',
  ...IDS,
  status: status(state, said),
  final,
});
export const artifactUpdate = (content, append = false) => ({
  kind: 'artifact-update',
  ...IDS,
  artifact: artifact(content),
  append,
});

/**
 * An A2A 0.3 agent on loopback, until the test ends. `reply(text, { message, request, response })` may be async, and gives
 * a string, a result such as `task('rejected', 'No.')`, a list of events to stream, `{ error }`, `{ httpStatus, headers }`,
 * or nothing, which leaves the response to it. `prompts` is each text received, and `calls` each JSON-RPC request.
 */
export async function mockAgent({
  reply = (text) => `You said: ${text}`,
  getTask = () => ({ error: { code: -32001, message: 'Task not found' } }),
  card = {},
  cardPath = '/.well-known/agent-card.json',
  streaming = false,
} = {}) {
  const agent = { url: '', prompts: [], calls: [], requests: [] };

  function answerTo({ method, params }, request, response) {
    if (method === 'tasks/get') return getTask(params.id);
    if (method === 'tasks/cancel') return task('canceled');
    if (method !== 'message/send' && !(streaming && method === 'message/stream')) {
      return { error: { code: -32601, message: 'Method not found' } };
    }
    agent.prompts.push(params.message.parts[0].text);
    return reply(params.message.parts[0].text, { message: params.message, request, response });
  }

  agent.url = await serveOnLoopback(async (request, response) => {
    agent.requests.push({ method: request.method, url: request.url, headers: request.headers });
    const json = (value) => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value));
    if (request.method === 'GET') {
      if (request.url.split('?')[0] !== cardPath) return response.writeHead(404).end();
      return json({
        ...WEATHER_CARD,
        protocolVersion: '0.3.0',
        url: `${agent.url}/`,
        capabilities: { streaming },
        ...card,
      });
    }
    const body = await readBody(request).catch(() => '');
    if (body === '') return response.destroy();
    const call = JSON.parse(body);
    agent.calls.push(call);
    const answer = await Promise.resolve(answerTo(call, request, response));
    const envelope = (result) => ({ jsonrpc: '2.0', id: call.id, ...(result.error ? result : { result }) });
    if (answer === undefined) return;
    if (answer.httpStatus) return response.writeHead(answer.httpStatus, answer.headers).end(answer.body);
    if (!Array.isArray(answer)) return json(envelope(typeof answer === 'string' ? message(answer) : answer));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(answer.map((event) => `data: ${JSON.stringify(envelope(event))}\n\n`).join(''));
  });
  return agent;
}
