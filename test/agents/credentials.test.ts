import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { WEATHER_CARD, mockAgent } from '../support/mock-agent.ts';
import { serveOnLoopback } from '../support/server.ts';
import { failureOf, jsonEndpoint, open, openEntry } from './support.ts';

const TOKEN = 'token-0123456789';
const headers = { Authorization: 'Bearer ${SHOP_TOKEN}', 'X-Tenant': '${SHOP_TOKEN}' };

beforeEach(() => void vi.stubEnv('SHOP_TOKEN', TOKEN));
afterEach(() => void vi.unstubAllEnvs());

const redirectingTo = (origin) =>
  serveOnLoopback((request, response) =>
    response.writeHead(307, { location: origin + request.url.split('?')[0] }).end(),
  );

test('the named origin gets the headers, for the card and for messages', async () => {
  const agent = await mockAgent();
  await (await openEntry({ url: agent.url, headers })).say();
  expect(agent.requests.map((request) => request.headers.authorization)).toEqual([
    `Bearer ${TOKEN}`,
    `Bearer ${TOKEN}`,
  ]);
});

test('an origin that is only redirected to gets no header, password or query', async () => {
  const agent = await mockAgent();
  const front = (await redirectingTo(agent.url)).replace('//', `//me:${TOKEN}@`);
  expect((await (await openEntry({ url: `${front}?key=${TOKEN}`, headers })).say()).text).toBe('You said: Hello');
  expect(agent.requests).toHaveLength(2);
  expect(JSON.stringify(agent.requests)).not.toMatch(new RegExp(`${TOKEN}|authorization`));
});

test('a request whose body holds a credential is not redirected to another origin', async () => {
  const other = await jsonEndpoint(() => ({ text: 'Done.' }));
  const request = { q: '{{message}}', api_key: '${SHOP_TOKEN}' };
  const { say } = await openEntry({ url: await redirectingTo(other.url), request, reply: 'text' });
  expect((await failureOf(say())).message).toMatch(/holds a credential/);
  expect(other.requests).toEqual([]);
});

test('a card that names another origin is followed with a note, and nothing is sent yet', async () => {
  const agent = await mockAgent({ card: { ...WEATHER_CARD, url: 'https://agents.invalid/rpc' } });
  const { notes } = await openEntry({ url: agent.url, headers });
  expect(notes).toEqual([expect.stringContaining('https://agents.invalid/rpc, without your headers')]);
});

test("a URL's password becomes Basic authentication, and is not in what a session keeps", async () => {
  const agent = await mockAgent();
  const { profile } = await open(`${agent.url.replace('//', `//me:${TOKEN}@`)}/?sig=${TOKEN}&assistant_id=7`);
  expect(agent.requests[0].headers.authorization).toBe(`Basic ${btoa(`me:${TOKEN}`)}`);
  expect(profile.target).toMatch(/REDACTED@.*sig=REDACTED&assistant_id=7$/);
});

test('a header with a line break is refused without being shown', async () => {
  vi.stubEnv('SHOP_TOKEN', `${TOKEN}\nX-Other: 1`);
  const failure = await failureOf(openEntry({ url: (await mockAgent()).url, headers }));
  expect(failure.message).toMatch(/^The header Authorization holds a line break/);
  expect(failure.message).not.toContain(TOKEN);
});
