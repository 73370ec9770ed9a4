import { describe, expect, test } from 'vitest';
import { readCard } from '../../src/agents/read-card.ts';
import { WEATHER_CARD } from '../support/mock-agent.ts';
import { TRACEPARENT, failureOf, jsonEndpoint, openEntry } from './support.ts';

const HISTORY = [
  { role: 'user', text: 'Hi' },
  { role: 'agent', text: 'Hello!' },
];
const completion = (message, finish_reason = 'stop') => ({ choices: [{ message, finish_reason }] });

describe('an OpenAI-compatible agent', () => {
  async function answerTo(body) {
    const { url } = await jsonEndpoint(() => body);
    return (await openEntry({ type: 'openai', url })).say();
  }

  test('gets its prompt, the whole conversation and the extra fields', async () => {
    const { url, requests } = await jsonEndpoint(() => completion({ content: 'Done.' }));
    const entry = { url, model: 'bot', prompt: 'prompt.md', request: { temperature: 0.2, stream: true } };
    const { say } = await openEntry(entry, { 'prompt.md': 'Be kind.' });
    expect(await say('Refund me', { history: HISTORY, customer: 'c-7' })).toMatchObject({ text: 'Done.' });
    expect(requests[0].headers.traceparent).toBe(TRACEPARENT);
    expect(requests[0].body).toEqual({
      model: 'bot',
      user: 'c-7',
      temperature: 0.2,
      stream: false,
      messages: [
        { role: 'system', content: 'Be kind.' },
        { role: 'user', content: 'Hi' },
        { role: 'assistant', content: 'Hello!' },
        { role: 'user', content: 'Refund me' },
      ],
    });
  });

  test.each([
    ['', '/v1/chat/completions'],
    ['/v1/', '/v1/chat/completions'],
    ['/bot/chat/completions?api-version=2', '/bot/chat/completions?api-version=2'],
  ])('at "%s" is called on %s', async (path, called) => {
    const { url, requests } = await jsonEndpoint(() => completion({ content: 'Done.' }));
    await (await openEntry({ type: 'openai', url: url + path })).say();
    expect(requests[0].url).toBe(called);
  });

  test.each([
    [completion({ content: [{ text: 'Sun' }, { text: 'ny.' }] }), { text: 'Sunny.', state: 'completed' }],
    [completion({ content: null, refusal: 'No.' }), { text: 'No.', state: 'rejected' }],
    [completion({ content: null }, 'content_filter'), { text: '', state: 'rejected' }],
  ])('may answer %j', async (body, answer) => {
    expect(await answerTo(body)).toMatchObject(answer);
  });

  test.each([
    [completion({ tool_calls: [{ function: { name: 'refund' } }] }), /asked its caller to run refund/],
    [{ choices: [] }, /not a chat completion/],
    [{ error: 'Out of memory' }, /Out of memory/],
  ])('fails the case with %j', async (body, cause) => {
    expect(await failureOf(answerTo(body))).toMatchObject({ kind: 'protocol', message: expect.stringMatching(cause) });
  });
});

describe('a plain HTTP agent', () => {
  test("gets its template filled, with the user's words kept as data", async () => {
    const { url, requests } = await jsonEndpoint(() => ({ data: { answers: ['Draft', 'Done.'] } }));
    const request = { q: 'Ticket: {{ message }}', past: '{{history}}', options: [{ top_k: 3 }] };
    const { say } = await openEntry({ url, request, reply: '$.data.answers[-1]' });
    const text = '"}, {{customer}} ${HOME} $&\n';
    expect((await say(text, { history: HISTORY.slice(0, 1) })).text).toBe('Done.');
    expect(requests[0].body).toEqual({
      q: `Ticket: ${text}`,
      past: [{ role: 'user', content: 'Hi' }],
      options: [{ top_k: 3 }],
    });
  });

  test('is sent the conversation id that it gave', async () => {
    const { url, requests } = await jsonEndpoint(() => ({ text: 'Done.', thread: 42 }));
    const request = { q: '{{message}}', thread: '{{conversation_id}}' };
    const { say } = await openEntry({ url, request, reply: 'text', conversation: 'thread' });
    await say('Two', { previous: await say('One', { contextId: 'ours' }) });
    expect(requests.map(({ body }) => body.thread)).toEqual(['ours', '42']);
  });

  test('shows its tool calls, and takes a card from a file', async () => {
    const calls = [
      { name: 'refund', arguments: { order: 7 }, result: { ok: true } },
      { tool: 'freeze', error: 'No such card' },
      'escalate',
    ];
    const { url } = await jsonEndpoint(() => ({ text: 'Done.', calls }));
    const entry = { type: 'http', url, reply: 'text', tool_calls: 'calls', card: 'card.json' };
    const { say, profile } = await openEntry(entry, { 'card.json': JSON.stringify(WEATHER_CARD) });
    expect((await say()).steps).toMatchObject([
      { kind: 'tool', ...calls[0], error: undefined },
      { name: 'freeze', error: 'No such card' },
      { name: 'escalate' },
    ]);
    expect(profile.card).toEqual((await readCard('mine')).card);
  });

  test('with nothing at the reply path fails the case, showing what came', async () => {
    const { url } = await jsonEndpoint(() => ({ output: 'Done.' }));
    const { say } = await openEntry({ url, reply: 'constructor' });
    expect((await failureOf(say())).message).toContain('nothing at "constructor": {"output":"Done."}');
  });

  test.each([
    [{ type: 'http' }, /has no "reply"/],
    [{ reply: 'text', request: { q: 'Hi' } }, /never sends the user's words/],
    [{ reply: 'text', request: { q: '{{message}}', c: '{{custmer}}' } }, /unknown placeholder \{\{custmer/],
  ])('defined as %j is refused before any call', async (entry, cause) => {
    const { url, requests } = await jsonEndpoint(() => ({}));
    await expect(openEntry({ url, ...entry })).rejects.toThrow(cause);
    expect(requests).toEqual([]);
  });
});
