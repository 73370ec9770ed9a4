import { text as readBody } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { InfrastructureError } from '../../src/base/errors.ts';
import { wrong } from '../support/misbehaviour.ts';
import { artifactUpdate, message, mockAgent, statusUpdate, task } from '../support/mock-agent.ts';
import { serveOnLoopback } from '../support/server.ts';
import { failureOf, open, openEntry } from './support.ts';

const eventOf = (agent, result) => `data: ${JSON.stringify({ jsonrpc: '2.0', id: agent.calls[0].id, result })}\n\n`;
const asStream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });

async function a2aThat(act, streaming) {
  const agent = await mockAgent({ streaming, reply: (_, { response }) => void act(response) });
  return { ...(await open(agent.url)), received: agent.prompts };
}

async function endpointThat(act, entry) {
  const received = [];
  const url = await serveOnLoopback(async (request, response) => {
    received.push(await readBody(request));
    act(response);
  });
  return { ...(await openEntry({ url, ...entry })), received };
}

describe.each([
  ['an A2A agent', (act) => a2aThat(act, false)],
  ['a streaming A2A agent', (act) => a2aThat(act, true)],
  ['a chat endpoint', (act) => endpointThat(act, { type: 'openai' })],
  ['a plain endpoint', (act) => endpointThat(act, { reply: 'text' })],
])('%s', (_, agentThat) => {
  test.each([
    ['reset', 'transport', /broke the connection/],
    ['breakOff', 'transport', /broke the connection/],
    ['speakNoHttp', 'transport', /broke the connection/],
    ['send100Mb', 'protocol', /limit of 16 MiB/],
    ['sendZipBomb', 'protocol', /limit of 16 MiB/],
    ['sendBadGzip', 'protocol', /decompressed/],
    ['sendHtml', 'protocol', /not JSON: <html>Sign in/],
  ])('%s fails the case, and the message is not sent again', async (name, kind, cause) => {
    const { say, received } = await agentThat(wrong[name]);
    expect(await failureOf(say())).toMatchObject({ kind, message: expect.stringMatching(cause) });
    expect(received).toHaveLength(1);
  });

  test.each(['hang', 'drip'])('%s ends when the call is stopped, and its connection closes', async (name) => {
    const stop = new AbortController();
    let closed = false;
    const { say } = await agentThat((response) => {
      response.on('close', () => (closed = true));
      wrong[name](response);
      setTimeout(() => stop.abort(), 50);
    });
    expect(await failureOf(say('Hi', { signal: stop.signal }))).toMatchObject({ kind: 'transport' });
    await expect.poll(() => closed, { timeout: 30_000 }).toBe(true);
  });

  test('a redirect loop is left', async () => {
    const { say } = await agentThat(wrong.redirectForEver);
    expect((await failureOf(say())).message).toMatch(/more than 5 times/);
  });

  test.each([
    [429, { kind: 'throttled', retryAfterMs: 7000 }],
    [401, { kind: 'unauthorised' }],
    [503, { kind: 'transport' }],
    [302, { kind: 'protocol', message: expect.stringContaining('not sent again') }],
  ])('HTTP %i says whether the agent may have acted', async (status, failure) => {
    const { say, received } = await agentThat((response) =>
      response.writeHead(status, { 'retry-after': '7', location: '/elsewhere' }).end(),
    );
    expect(await failureOf(say())).toMatchObject(failure);
    expect(received).toHaveLength(1);
  });
});

describe('a stream', () => {
  async function streamThat(act, more) {
    const agent = await mockAgent({
      streaming: true,
      reply: (_, { response }) => void act(asStream(response), (result) => eventOf(agent, result)),
      ...more,
    });
    return { agent, answer: (await open(agent.url)).say('Hi', { onText() {} }) };
  }

  test('without end is cut off, and its task cancelled', async () => {
    const { agent, answer } = await streamThat((response, event) =>
      wrong.flood(response, event(artifactUpdate('la '.repeat(1000), true)).repeat(50)),
    );
    expect((await failureOf(answer)).message).toMatch(/limit of 16 MiB/);
    expect(agent.calls.at(-1).method).toBe('tasks/cancel');
  });

  test('of one endless line is cut off', async () => {
    const { answer } = await streamThat(wrong.send100Mb);
    expect(await failureOf(answer)).toMatchObject({ kind: 'protocol', message: expect.stringMatching(/limit|exceed/) });
  });

  test('that stays open after the answer is not waited for', async () => {
    const { answer } = await streamThat((response, event) => response.write(event(task('completed', 'Sunny.'))));
    expect((await answer).text).toBe('Sunny.');
  });

  test('that breaks is followed by asking after its task', async () => {
    const { agent, answer } = await streamThat(
      (response, event) => response.write(event(task('working')), () => response.destroy()),
      { getTask: () => task('completed', 'Sunny.') },
    );
    expect([(await answer).text, agent.prompts]).toEqual(['Sunny.', ['Hi']]);
  });

  test('that comes a byte at a time, with comments and CRLF, keeps its characters whole', async () => {
    const { answer } = await streamThat(async (response, event) => {
      const text = `: ping\n\n${event(message('晴れ ☀️'))}`.replaceAll('\n', '\r\n');
      for (const byte of Buffer.from(text)) await new Promise((resolve) => response.write(Buffer.of(byte), resolve));
      response.end();
    });
    expect((await answer).text).toBe('晴れ ☀️');
  });

  test.each([300, 100_000])('with a tool call nested %i deep fails only its case', async (depth) => {
    const call = [{ kind: 'data', data: { name: 'deep', args: { value: 'DEEP' } } }];
    const { answer } = await streamThat((response, event) =>
      response.end(
        event(statusUpdate('completed', message(call))).replace('"DEEP"', '['.repeat(depth) + ']'.repeat(depth)),
      ),
    );
    expect(await failureOf(answer)).toMatchObject({ kind: 'protocol' });
  });
});

test('bytes that are not UTF-8 are replaced, and the reply is kept', async () => {
  const { say } = await endpointThat((response) => response.end('{"text":"caf\xe9 au lait"}', 'latin1'), {
    reply: 'text',
  });
  expect((await say()).text).toBe('caf\ufffd au lait');
});

test('a reply over the limit fails its case', async () => {
  const agent = await mockAgent({ reply: () => 'x'.repeat(1_000_001) });
  expect((await failureOf((await open(agent.url)).say())).message).toMatch(/longer than the limit/);
});

test.each([{}, { kind: 'task' }, { kind: 'message', parts: 7 }, { kind: 'task', id: 't', status: { state: 'x' } }])(
  'the result %j fails its case',
  async (result) => {
    const agent = await mockAgent({ reply: () => result });
    expect((await failureOf((await open(agent.url)).say())).kind).toMatch(/protocol|transport/);
  },
);

test.each([
  ['hang', /no card within/],
  ['drip', /no card within/],
  ['reset', /broke the connection/],
  ['send100Mb', /limit of 2 MiB/],
  ['sendHtml', /an HTML page/],
  ['redirectForEver', /more than 5 times/],
])('a server that meets the request for its card with %s is refused', async (name, cause) => {
  const url = await serveOnLoopback((_, response) => wrong[name](response));
  const failure = await failureOf(open(url, { cardTimeoutSeconds: /hang|drip/.test(name) ? 0.2 : 60 }));
  expect(failure).toBeInstanceOf(InfrastructureError);
  expect(failure.message).toMatch(cause);
});
