import { once } from 'node:events';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { TaskState } from '@a2a-js/sdk';
import { afterEach, expect, test, vi } from 'vitest';
import { RecentTasks } from '../../src/examples/recent-tasks.ts';
import { serveExample } from '../../src/examples/server.ts';
import { serveOnLoopback } from '../support/server.ts';
import { connectTo, messageOf } from './support.ts';

const card = { name: 'Echo', description: 'Repeats.', version: '1', simulated: true, skills: [] };
const agentThat = (answer) => ({ card, openConversation: () => answer });

afterEach(() => vi.unstubAllEnvs());

test('keeps a conversation for each context, opened for its customer', async () => {
  const { say } = await connectTo({
    card,
    openConversation(customer) {
      let turns = 0;
      return async (text) => `${customer} ${++turns} ${text}`;
    },
  });
  await say('a', { contextId: 'one', customer: 'ann' });
  expect((await say('b', { contextId: 'two', customer: 'bo' })).text).toBe('bo 1 b');
  expect((await say('c', { contextId: 'one' })).text).toBe('ann 2 c');
});

test('streams a reply by paragraph, and marks a simulation on its card', async () => {
  const { client, url } = await connectTo(agentThat(async () => 'One.\n\nTwo.'));
  const chunks = [];
  for await (const { payload } of client.sendMessageStream(messageOf('hi'))) {
    if (payload.$case === 'artifactUpdate') chunks.push(payload.value.artifact.parts[0].content.value);
  }
  expect(chunks).toEqual(['One.\n\n', 'Two.']);
  const served = await (await fetch(`${url}/.well-known/agent-card.json`)).json();
  expect(served.capabilities.extensions).toMatchObject([{ uri: 'urn:trustdeck:simulation' }]);
});

test('fails the task when the agent throws', async () => {
  const { say } = await connectTo(agentThat(() => Promise.reject(new Error('No model.'))));
  expect(await say('hi')).toEqual({ state: 'TASK_STATE_FAILED', text: 'No model.' });
});

test('cancelling a task stops its turn', async () => {
  const answer = vi.fn((_text, _trace, signal) => once(signal, 'abort'));
  const { client } = await connectTo(agentThat(answer));
  const { value } = await client.sendMessageStream(messageOf('hi')).next();
  const task = await client.cancelTask({ id: value.payload.value.id });
  expect(task.status.state).toBe(TaskState.TASK_STATE_CANCELED);
  expect(answer.mock.calls[0][2].aborted).toBe(true);
});

test("exports spans under the caller's trace id", async () => {
  const bodies = [];
  const endpoint = await serveOnLoopback(async (request, response) => {
    bodies.push(await buffer(request));
    response.end();
  });
  vi.stubEnv('OTEL_EXPORTER_OTLP_ENDPOINT', endpoint);
  const { say } = await connectTo(
    agentThat(async (_text, trace) => (await trace.tool('ping', {}, () => ({ ok: false, reason: 'closed' }))).reason),
  );
  const traceId = 'ab'.repeat(16);
  await say('hi', { headers: { traceparent: `00-${traceId}-${'cd'.repeat(8)}-01` } });
  await expect.poll(() => Buffer.concat(bodies).includes('invoke_agent Echo'), { timeout: 60_000 }).toBe(true);
  expect(Buffer.concat(bodies).includes('execute_tool ping')).toBe(true);
  expect(Buffer.concat(bodies).includes(Buffer.from(traceId, 'hex'))).toBe(true);
});

test('refuses a request made under another host name, and a port in use', async () => {
  const agent = agentThat(async () => 'hi');
  const { url } = await connectTo(agent);
  const [response] = await once(get(`${url}/.well-known/agent-card.json`, { headers: { host: 'a.test' } }), 'response');
  expect(response.resume().statusCode).toBe(403);
  await expect(serveExample(agent, Number(new URL(url).port))).rejects.toThrow('it is in use');
});

test('refuses an oversized message, and goes on serving', async () => {
  const { say } = await connectTo(agentThat(async () => 'hi'));
  await expect(say('x'.repeat(200_000))).rejects.toThrow('too large');
  expect((await say('x')).text).toBe('hi');
});

test('forgets the oldest tasks', async () => {
  const store = new RecentTasks();
  for (let id = 0; id < 2500; id++) await store.save({ id: String(id) });
  expect([await store.load('0'), await store.load('2499')]).toEqual([undefined, { id: '2499' }]);
});
