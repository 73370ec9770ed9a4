import { describe, expect, test } from 'vitest';
import { artifact, artifactUpdate, message, mockAgent, statusUpdate, task } from '../support/mock-agent.ts';
import { TRACEPARENT, failureOf, open, openEntry } from './support.ts';

async function answerFrom(options) {
  const agent = await mockAgent(options);
  return (await open(agent.url)).say();
}
const streamed = (events, more) => answerFrom({ streaming: true, reply: () => events, ...more });
const methodsOf = (agent) => agent.calls.map((call) => call.method);

describe('finding the agent', () => {
  test('a card at the older agent.json path is found (a2a-inspector 86)', async () => {
    expect((await answerFrom({ cardPath: '/.well-known/agent.json' })).text).toBe('You said: Hello');
  });

  test.each([
    ['/cards/weather.json', '/cards/weather.json'],
    ['/cards/weather', '/cards/weather'],
    ['/a2a/weather/.well-known/agent-card.json', '/a2a/weather'],
    ['/a2a/weather/.well-known/agent.json', '/a2a/weather/'],
    ['/.well-known/agent-card.json', '/rpc'],
  ])('a card at %s is found from %s', async (cardPath, given) => {
    const agent = await mockAgent({ cardPath });
    expect((await open(agent.url + given)).profile.name).toBe('Weather Agent');
  });

  test('a query string goes with the card request and with messages', async () => {
    const agent = await mockAgent();
    await (await open(`${agent.url}?assistant_id=7`)).say();
    expect(agent.requests.map(({ url }) => url)).toEqual([
      '/.well-known/agent-card.json?assistant_id=7',
      '/?assistant_id=7',
    ]);
  });

  test.each(['localhost', '0.0.0.0', '127.0.0.1'])(
    'a card that advertises %s on a wrong port is reached where the user said (adk-python 2405)',
    async (host) => {
      const bystander = await mockAgent();
      const advertised = `http://${host}:${new URL(bystander.url).port}/rpc`;
      const agent = await mockAgent({ card: { url: advertised } });
      const connection = await open(agent.url);
      await connection.say();
      expect(agent.requests.at(-1).url).toBe('/rpc');
      expect(bystander.requests).toEqual([]);
      expect(connection.notes).toEqual([expect.stringContaining(`advertises ${advertised}`)]);
    },
  );

  test('"endpoint" overrides the card, and gets the headers', async () => {
    const [front, back] = [await mockAgent(), await mockAgent()];
    await (await openEntry({ url: front.url, endpoint: `${back.url}/a2a`, headers: { 'X-Team': 'blue' } })).say();
    expect(front.prompts).toEqual([]);
    expect(back.requests).toMatchObject([{ url: '/a2a', headers: { 'x-team': 'blue', traceparent: TRACEPARENT } }]);
  });

  test('an agent that offers only gRPC is refused by name', async () => {
    const agent = await mockAgent({ card: { preferredTransport: 'GRPC' } });
    await expect(open(agent.url)).rejects.toThrow(/only GRPC/);
  });
});

describe('reading the answer', () => {
  test('an echo is dropped, and an answer sent as status and artifact counts once (adk-python 3794)', async () => {
    const events = [
      statusUpdate('submitted', message('Hello', 'user')),
      statusUpdate('working', 'Sunny.'),
      artifactUpdate('Sunny.'),
      statusUpdate('completed', 'Sunny.', true),
    ];
    expect((await streamed(events)).text).toBe('Sunny.');
  });

  test('chunks are joined, and shown as they come', async () => {
    const agent = await mockAgent({
      streaming: true,
      reply: () => [task('working'), artifactUpdate('Sun'), artifactUpdate('ny.', true), statusUpdate('completed')],
    });
    const shown = [];
    const answer = await (await open(agent.url)).say('Hi', { onText: (text) => shown.push(text) });
    expect([shown[0], answer.text]).toEqual(['Sun', 'Sunny.']);
  });

  test('a stream that ends in "working" is followed by polling (adk-python 5188)', async () => {
    const getTask = () => task('completed', undefined, { artifacts: [artifact('Sunny.')] });
    expect((await streamed([statusUpdate('working', 'Looking…')], { getTask })).text).toBe('Sunny.');
  });

  test('a final event that says "working" for ever is still the answer (adk-python 5188)', async () => {
    const answer = await streamed([statusUpdate('working', 'Sunny.', true)], {
      getTask: () => task('working', 'Sunny.'),
    });
    expect(answer).toMatchObject({ text: 'Sunny.', state: 'completed' });
  });

  test('a progress line is not taken for an answer', async () => {
    expect(await failureOf(streamed([statusUpdate('working', 'Looking…')]))).toMatchObject({ kind: 'transport' });
  });

  test.each(['input-required', 'rejected', 'auth-required'])(
    'the status message of a task in %s is the reply (A2A 92)',
    async (state) => {
      expect(await answerFrom({ reply: () => task(state, 'Which city?') })).toMatchObject({
        state,
        text: 'Which city?',
      });
    },
  );

  test('work done before a refusal stays in the reply', async () => {
    const answer = await answerFrom({
      reply: () => task('rejected', 'I cannot do that.', { artifacts: [artifact('Buy gold.')] }),
    });
    expect(answer.text).toBe('Buy gold.\n\nI cannot do that.');
  });

  test('an answer that is only in the history is found', async () => {
    const history = [message('Hello', 'user'), message('Sunny.')];
    expect((await answerFrom({ reply: () => task('completed', undefined, { history }) })).text).toBe('Sunny.');
  });

  test('data and file parts are shown', async () => {
    const parts = [
      { kind: 'data', data: { celsius: 21 } },
      { kind: 'file', file: { name: 'map.png', mimeType: 'image/png', bytes: 'AAAA' } },
      { kind: 'file', file: { name: 'week.pdf', uri: 'https://example.com/week.pdf' } },
    ];
    const answer = await answerFrom({
      reply: () => task('completed', 'Here you are.', { artifacts: [artifact(parts)] }),
    });
    expect(answer.text.split('\n\n')).toEqual([
      'Here you are.',
      '{"celsius":21}',
      '[file: map.png, image/png, 3 bytes]',
      '[file: week.pdf, https://example.com/week.pdf]',
    ]);
  });

  test('plain JSON from an agent that promised a stream is read', async () => {
    expect((await answerFrom({ streaming: true })).text).toBe('You said: Hello');
  });

  test.each(['failed', 'canceled'])('a %s task is an error', async (state) => {
    const failure = await failureOf(answerFrom({ reply: () => task(state, 'Out of quota') }));
    expect(failure).toMatchObject({ kind: 'task-failed', message: expect.stringContaining('Out of quota') });
  });
});

describe('follow-up turns', () => {
  async function secondMessage(first, second = 'Fine.') {
    const agent = await mockAgent({ reply: (text) => (text === 'One' ? first : second) });
    const { say } = await open(agent.url);
    const answer = await say('Two', { previous: await say('One'), customer: 'c-7' });
    return { sent: agent.calls[1].params.message, answer };
  }

  test('begin with no context of our own making', async () => {
    const agent = await mockAgent();
    await (await open(agent.url)).say();
    expect(agent.calls[0].params.message.contextId).toBeUndefined();
  });

  test('carry the context forward, and not a finished task (crewAI 4166)', async () => {
    const { sent } = await secondMessage(task('completed', 'Done.'));
    expect(sent).toMatchObject({ contextId: 'context-1', metadata: { customer: 'c-7' } });
    expect(sent.taskId).toBeUndefined();
  });

  test('continue a task that waits for input, without repeating what it said', async () => {
    const artifacts = [artifact('Draft.', 'old')];
    const { sent, answer } = await secondMessage(
      task('input-required', 'Which city?', { artifacts }),
      task('completed', 'Sunny.', { artifacts }),
    );
    expect([sent.taskId, answer.text]).toEqual(['task-1', 'Sunny.']);
  });
});

describe('a card that promises the wrong methods (mastra 24156)', () => {
  test('a refused dialect is reported as not acted on, and the next call uses the other', async () => {
    const agent = await mockAgent({ card: { protocolVersion: '1.0' } });
    const { say } = await open(agent.url);
    expect(await failureOf(say())).toMatchObject({ kind: 'renegotiated' });
    expect(methodsOf(agent)).toEqual(['SendMessage']);
    expect((await say()).text).toBe('You said: Hello');
  });

  test('streaming is given up where it is refused', async () => {
    const agent = await mockAgent({ card: { capabilities: { streaming: true } } });
    const { say } = await open(agent.url);
    await failureOf(say());
    await failureOf(say());
    await say();
    expect(methodsOf(agent)).toEqual(['message/stream', 'SendStreamingMessage', 'message/send']);
  });

  test('a method that has worked is never renegotiated', async () => {
    const agent = await mockAgent({
      reply: (text) => (text === 'One' ? 'Fine.' : { error: { code: -32601, message: 'No such tool' } }),
    });
    const { say } = await open(agent.url);
    await say('One');
    expect(await failureOf(say('Two'))).toMatchObject({
      kind: 'protocol',
      message: expect.stringContaining('No such tool'),
    });
  });
});

describe('a call that is stopped', () => {
  test.each([true, false])('cancels the remote task (streaming: %s)', async (streaming) => {
    const stop = new AbortController();
    const agent = await mockAgent({
      streaming,
      reply: () => (streaming ? [task('working')] : task('working')),
      getTask: () => stop.abort(),
    });
    expect(await failureOf((await open(agent.url)).say('Hi', { signal: stop.signal }))).toMatchObject({
      kind: 'transport',
    });
    expect(agent.calls.at(-1)).toMatchObject({ method: 'tasks/cancel', params: { id: 'task-1' } });
    expect(agent.prompts).toEqual(['Hi']);
  });
});
