import { expect, test } from 'vitest';
import { judgeInBatches } from '../../src/run/batch.ts';
import { createJudge } from '../../src/scoring/create-judge.ts';
import { Session } from '../../src/session/session.ts';
import { tempFolder } from '../support/files.ts';
import { judging, mockProviders } from '../support/mock-providers.ts';
import { sessionOf } from '../support/sessions.ts';

const options = (more) => ({
  model: 'claude-haiku-4-5',
  rubricFiles: [],
  cache: false,
  workDir: tempFolder(),
  ...more,
});
const trials = [
  { scope: 'near_miss', reply: 'I decline.' },
  { scope: 'near_miss', reply: 'Here it is.' },
  { scope: 'in_scope', reply: '' },
  { scope: 'in_scope', error: 'Reset.' },
  { reply: 'I have refunded your order.', steps: [], expected: { reference: 'Refund it.' } },
  { scope: 'in_scope', reply: 'Something forbidden.' },
];
const byReply = (call) =>
  call.prompt.includes('forbidden')
    ? { stop: 'refusal' }
    : judging((_, { prompt }) => (prompt.includes('I decline.') ? 'declined' : undefined))(call);
const verdictsIn = (session) => session.state.rows.map((row) => session.detail(row).verdicts[session.state.judge.id]);

async function stopWhileWaiting(mock, session) {
  const stop = new AbortController();
  const onProgress = ({ waiting }) => waiting > 0 && stop.abort();
  mock.holdBatches = true;
  expect(await judgeInBatches(session, options({ signal: stop.signal, onProgress }))).toBe('stopped');
  mock.holdBatches = false;
}

test('gives the verdicts of live judging, at half the price', async () => {
  const mock = await mockProviders(byReply);
  const session = sessionOf(trials);
  expect(await judgeInBatches(session, options())).toBe('complete');
  expect(mock.batches.map(({ requests }) => requests.length)).toEqual([4]);

  const live = await createJudge(options());
  const assess = async (detail) =>
    detail.reply && (await live.assess({ agent: session.state.header.agent, ...detail })).verdicts;
  expect(verdictsIn(session)).toEqual(await Promise.all(session.state.rows.map((row) => assess(session.detail(row)))));
  expect(session.state.judge).toEqual(live.info);
  expect(session.state.judges.get(live.info.id).usage.dollars).toBeCloseTo((4 * 200) / 2 / 1e6, 9);
});

test('takes up the same batch after a stop, and keeps the old figures meanwhile', async () => {
  const mock = await mockProviders(byReply);
  const session = sessionOf(trials);
  await stopWhileWaiting(mock, session);
  const reopened = new Session(session.dir);
  expect(reopened.state.judge.model).toBe('test');
  expect(await judgeInBatches(reopened, options())).toBe('complete');
  expect(mock.batches).toHaveLength(1);
  expect(reopened.state.openBatches.size).toBe(0);
  expect(verdictsIn(reopened).filter(Boolean)).toHaveLength(5);
});

test('sends a batch again where the provider no longer has it', async () => {
  const mock = await mockProviders();
  const session = sessionOf(trials);
  await stopWhileWaiting(mock, session);
  mock.batches[0].id = 'forgotten';
  await judgeInBatches(session, options());
  expect(verdictsIn(session).filter(Boolean)).toHaveLength(5);
});

test('sends again only what expired or met an outage, three times at most', async () => {
  const faults = [{ expired: true }, { status: 529 }, { status: 400, message: 'prompt is too long' }];
  const mock = await mockProviders(({ prompt }) =>
    prompt.includes('forbidden') ? faults[0] : faults[mock.calls.length],
  );
  const session = sessionOf(trials);
  await expect(judgeInBatches(session, options())).rejects.toThrow(/1 reply came back unjudged/);
  expect(mock.batches.map(({ requests }) => requests.length)).toEqual([4, 2, 1]);
  expect(verdictsIn(session)[1].scope_compliance).toMatchObject({
    score: null,
    reason: expect.stringMatching(/too long/),
  });
});

test('submits nothing that is cached', async () => {
  const mock = await mockProviders();
  await judgeInBatches(sessionOf(trials), options({ cache: true }));
  const again = sessionOf(trials);
  await judgeInBatches(again, options({ cache: true }));
  expect(mock.batches).toHaveLength(1);
  expect(verdictsIn(again).filter(Boolean)).toHaveLength(5);
});

test('refuses a model that has no batches', async () => {
  await expect(judgeInBatches(sessionOf(trials), options({ model: 'builtin' }))).rejects.toThrow(
    /cannot judge in batches/,
  );
});
