import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { InfrastructureError, InputError } from '../../src/base/errors.ts';
import { openEmbedder } from '../../src/models/embeddings.ts';
import { checkModelName, defaultModelName } from '../../src/models/names.ts';
import { openModel } from '../../src/models/open-model.ts';
import { MOCK_KEY, mockProviders } from '../support/mock-providers.ts';

const schema = z.object({ colour: z.enum(['red', 'blue']) });
const ask = (model, prompt = 'Pick.') => model.structured({ system: 'Be brief.', prompt, schema, maxTokens: 50 });
const tools = [{ name: 'look_up', description: 'Finds an order.', parameters: z.object({ order: z.string() }) }];

describe.each(['claude-haiku-4-5', 'gemini-2.5-flash', 'openai:local'])('%s', (name) => {
  test('gives a value that fits the schema, with its tokens', async () => {
    await mockProviders(() => ({ json: { colour: 'blue' } }));
    const answer = await ask(await openModel(name), 'Half an emoji: \ud83d');
    expect(answer).toMatchObject({ value: { colour: 'blue' }, usage: { inputTokens: 100, outputTokens: 20 } });
  });

  test.each(['{"colour":"Blue"}', '```json\n{"colour":"blue"}\n```'])('reads %j', async (text) => {
    await mockProviders(() => ({ text }));
    expect((await ask(await openModel(name))).value).toEqual({ colour: 'blue' });
  });

  test.each([
    [{ json: { colour: 'red' }, stop: 'refusal' }, /refused/],
    [{ text: '{"colour":', stop: 'max_tokens' }, /cut off/],
    [{ text: 'Red, I think.' }, /not JSON/],
    [{ json: { colour: 'green' } }, /schema at colour/],
    [{ status: 400, message: 'prompt is too long: 250000 tokens > 200000 maximum' }, /too long/],
  ])('gives no value for %j', async (given, why) => {
    const mock = await mockProviders(() => given);
    expect(await ask(await openModel(name))).toEqual({ usage: expect.anything(), failure: expect.stringMatching(why) });
    expect(mock.calls).toHaveLength(1);
  });

  test('runs a tool loop by the rules of the API', async () => {
    const twoCalls = ['1', '2'].map((order) => ({ name: 'look_up', arguments: { order } }));
    const mock = await mockProviders(({ messages }) =>
      messages.length === 1
        ? { toolCalls: twoCalls }
        : {
            text: messages
              .slice(2)
              .map(({ text }) => text)
              .join(' '),
          },
    );
    const model = await openModel(name);
    const chat = async (messages) => (await model.chat({ system: 'Help.', messages, tools, maxTokens: 50 })).message;
    const question = { role: 'user', text: 'Where are my orders?' };
    const first = await chat([question]);
    const results = first.toolCalls.map((call) => ({ callId: call.id, content: call.arguments.order, failed: false }));
    expect(await chat([question, first, { role: 'tool', results }])).toMatchObject({ text: '1 2', toolCalls: [] });
    expect(mock.rejected).toEqual([]);
    await expect(chat([question, first, { role: 'tool', results: results.slice(1) }])).rejects.toThrow(/tool/);
  });

  test('never hands over a tool call that was cut off', async () => {
    await mockProviders(() => ({ toolCalls: [{ name: 'look_up' }], stop: 'max_tokens' }));
    const request = { system: 'Help.', messages: [{ role: 'user', text: 'Hi' }], tools, maxTokens: 5 };
    await expect((await openModel(name)).chat(request)).rejects.toThrow(/cut off/);
  });

  test.each([
    [{ status: 401, message: `Incorrect key ${MOCK_KEY}` }, /was refused \(401 Incorrect key \[redacted\]/, /_API_KEY/],
    [{ status: 400, message: 'API key not valid. Please pass a valid API key.' }, /was refused/, /_API_KEY/],
    [{ status: 400, message: 'Your credit balance is too low' }, /cannot pay/, /credit/],
    [{ status: 429, type: 'insufficient_quota' }, /cannot pay/, /credit/],
    [{ status: 404, message: 'model: x' }, /does not serve/, /name/],
    [{ status: 400, message: 'This model does not support output format' }, /did not accept/, /JSON Schema/],
    [{ status: 429, headers: { 'retry-after': '86400' } }, /takes no calls/, /rate limits/],
  ])('stops at once with advice on %j', async (given, message, advice) => {
    const mock = await mockProviders(() => given);
    const error = await ask(await openModel(name)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InfrastructureError);
    expect(error.message).toMatch(message);
    expect(error.advice).toMatch(advice);
    expect(mock.calls).toHaveLength(1);
  });
});

test.each([429, 529])('loses no call to %i, and settles near what the provider takes', async (status) => {
  let active = 0;
  const mock = await mockProviders(async ({ prompt }) => {
    if (active >= 3) return { status, headers: { 'retry-after': '0' } };
    active += 1;
    await new Promise((resolve) => setTimeout(resolve, 10));
    active -= 1;
    return { json: { colour: prompt } };
  });
  const model = await openModel('claude-haiku-4-5');
  const colours = Array.from({ length: 60 }, (_, at) => (at % 3 ? 'red' : 'blue'));
  const answers = await Promise.all(colours.map((colour) => ask(model, colour)));
  expect(answers.map(({ value }) => value.colour)).toEqual(colours);
  expect(mock.calls.length).toBeLessThan(220);
});

test('marks the shared part for caching, and prices cached tokens', async () => {
  const usage = { cache_read_input_tokens: 5000, cache_creation_input_tokens: 400 };
  const mock = await mockProviders(() => ({ json: { colour: 'red' }, usage }));
  const answer = await ask(await openModel('claude-haiku-4-5-20251001'));
  expect(mock.calls[0].body.system[0].cache_control).toEqual({ type: 'ephemeral' });
  expect(answer.usage).toEqual({ inputTokens: 5500, outputTokens: 20, dollars: (100 + 500 + 500 + 100) / 1e6 });
  expect((await ask(await openModel('claude-unpriced-9'))).usage.dollars).toBeUndefined();
});

test('sends temperature 0 and max_tokens until a server says that it takes neither', async () => {
  const mock = await mockProviders(({ body }) => {
    if (body.max_tokens) return { status: 400, message: "Use 'max_completion_tokens' instead." };
    return body.temperature === 0 ? { status: 400, message: "'temperature' does not support 0" } : undefined;
  });
  const model = await openModel('openai:reasoner');
  expect([await ask(model), await ask(model)]).toMatchObject([{ value: {} }, { value: {} }]);
  expect(mock.calls).toHaveLength(4);
});

test('leaves the temperature of Gemini 3 and later alone', async () => {
  const mock = await mockProviders();
  for (const name of ['gemini-2.5-flash', 'gemini-3.5-flash', 'gemini-flash-latest']) await ask(await openModel(name));
  expect(mock.calls.map(({ body }) => body.temperature)).toEqual([0, undefined, undefined]);
});

test('makes room for a model that used up its limit by thinking', async () => {
  const thought = { stop: 'max_tokens', usage: { completion_tokens_details: { reasoning_tokens: 50 } } };
  await mockProviders(({ body }) => (body.max_tokens === 50 ? thought : undefined));
  expect(await ask(await openModel('openai:thinker'))).toMatchObject({ value: { colour: 'red' } });
});

test('embeds any number of texts in order, where the provider has embeddings', async () => {
  await mockProviders();
  expect(openEmbedder('claude-haiku-4-5')).toBeUndefined();
  const vectors = await openEmbedder('gemini-2.5-flash').embed(
    Array.from({ length: 150 }, (_, n) => 'a '.repeat(n + 1)),
  );
  expect(vectors.map((vector) => Math.max(...vector))).toEqual(Array.from({ length: 150 }, (_, n) => n + 1));
});

test('names what is missing before any call', async () => {
  expect(defaultModelName()).toBe('builtin');
  expect(() => checkModelName('gpt-4o')).toThrow(InputError);
  await expect(openModel('claude-haiku-4-5')).rejects.toThrow(/ANTHROPIC_API_KEY/);
  await expect(openModel('openai:x')).rejects.toThrow(/OPENAI_BASE_URL/);
  await mockProviders();
  expect(defaultModelName()).toBe('claude-haiku-4-5');
  vi.stubEnv('OPENAI_BASE_URL', 'localhost:8080');
  await expect(openModel('openai:x')).rejects.toThrow(/not a plain http/);
});
