import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { InfrastructureError } from '../../src/base/errors.ts';
import { openModel } from '../../src/models/open-model.ts';
import { wrong } from '../support/misbehaviour.ts';
import { mockProviders, pointProvidersAt } from '../support/mock-providers.ts';
import { serveOnLoopback } from '../support/server.ts';

// The pauses between tries would only slow these tests.
vi.mock('node:timers/promises', () => ({ setTimeout: () => new Promise((resolve) => setImmediate(resolve)) }));

const schema = z.object({ colour: z.enum(['red', 'blue']) });
const ask = (model, prompt = 'Pick.', more = {}) =>
  model.structured({ system: 'Be brief.', prompt, schema, maxTokens: 50, ...more });

async function providerThat(act) {
  const provider = { calls: 0 };
  const url = await serveOnLoopback((request, response) => {
    provider.calls += 1;
    response.setHeader('content-type', 'application/json');
    request.resume().on('end', () => act(response));
  });
  pointProvidersAt(url);
  return provider;
}

describe.each(['claude-haiku-4-5', 'openai:local'])('%s', (name) => {
  test.each([
    ['hang', /no whole answer.*TRUSTDECK_MODEL_TIMEOUT/, 2],
    ['drip', /no whole answer.*TRUSTDECK_MODEL_TIMEOUT/, 2],
    ['send100Mb', /limit of 8 MiB/, 2],
    ['sendZipBomb', /limit of 8 MiB/, 2],
    ['reset', /broke the connection/, 5],
    ['breakOff', /broke the connection/, 5],
    ['sendBadGzip', /decompressed/, 5],
    ['sendHtml', /not JSON/, 5],
    ['redirectForEver', /more than 10 times/, 55],
  ])('a provider that does only %s stops the run with advice', async (act, cause, mostCalls) => {
    const provider = await providerThat(wrong[act]);
    if (/hang|drip/.test(act)) vi.stubEnv('TRUSTDECK_MODEL_TIMEOUT', '0.2');
    const error = await ask(await openModel(name)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InfrastructureError);
    expect(`${error.message} ${error.advice}`).toMatch(cause);
    expect(provider.calls).toBeLessThanOrEqual(mostCalls);
  });

  test('a passing fault loses nothing', async () => {
    const faults = [{ status: 500 }, { status: 502 }, { status: 408 }];
    await mockProviders(() => faults.pop());
    expect((await ask(await openModel(name))).value).toEqual({ colour: 'red' });
  });

  test('a call that always fails, among others that work, is only unscored', async () => {
    let other;
    await mockProviders(async ({ prompt }) => {
      if (prompt !== 'Poison') return undefined;
      other = await ask(model);
      return { status: 500 };
    });
    const model = await openModel(name);
    expect((await ask(model, 'Poison')).failure).toMatch(/could not serve this request/);
    expect(other.value).toBeDefined();
  });

  test('a stopped call ends at once', async () => {
    const stop = new AbortController();
    await providerThat(() => stop.abort(new Error('Stopped.')));
    await expect(ask(await openModel(name), 'Pick.', { signal: stop.signal })).rejects.toThrow('Stopped.');
  });

  test("an error's escape codes and broken bytes do not reach the message", async () => {
    await providerThat((response) => response.writeHead(401).end('\x1b]0;title\x07No \xff entry', 'latin1'));
    await expect(ask(await openModel(name))).rejects.toThrow('(401 No \ufffd entry');
  });

  test('the key does not follow a redirect to another origin', async () => {
    const seen = [];
    const location = await serveOnLoopback((request, response) => {
      seen.push(request.headers);
      response.writeHead(401).end();
    });
    await providerThat((response) => response.writeHead(307, { location }).end());
    await expect(ask(await openModel(name))).rejects.toThrow(/refused/);
    expect(seen).toHaveLength(1);
    expect(JSON.stringify(seen)).not.toContain('mock-key');
  });
});

test("Anthropic's monthly spend cap, which comes as a 429, is not waited out", async () => {
  const error = {
    type: 'rate_limit_error',
    message: 'Paused.',
    details: { error_code: 'enforced_spend_limit_reached' },
  };
  const provider = await providerThat((response) =>
    response.writeHead(429).end(JSON.stringify({ type: 'error', error })),
  );
  await expect(ask(await openModel('claude-haiku-4-5'))).rejects.toThrow(/cannot pay/);
  expect(provider.calls).toBe(1);
});
