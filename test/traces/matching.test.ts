import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { callerSpanId } from '../../src/traces/collector.ts';
import { withLateSteps } from '../../src/traces/merge.ts';
import { SpanCollector } from '../../src/traces/span-collector.ts';
import { randomId, spanOf, toolAttributes, toolNames, turnSpans } from './support.ts';

const WAIT_MS = 7000;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Requests as a run makes them. Each one's `trace` is what the session would hold. */
function bench() {
  const collector = new SpanCollector('otlp', WAIT_MS);
  function send(prompt, ids = []) {
    const request = { traceId: randomId(16), ids, prompts: [prompt], startedAt: Date.now() };
    const sent = { request, trace: undefined, collected: false };
    collector.expect(request, (late) => (sent.trace = withLateSteps(sent.trace, late)));
    sent.continued = { traceId: request.traceId, parentId: callerSpanId(request.traceId) };
    sent.end = (reply = 'Done.') => {
      Object.assign(request, { reply, endedAt: Date.now() });
      void collector
        .collect(request, new AbortController().signal)
        .then((trace) => Object.assign(sent, { trace, collected: true }));
    };
    return sent;
  }
  async function finish() {
    await vi.advanceTimersByTimeAsync(3 * WAIT_MS);
    const notes = await collector.drain(new AbortController().signal);
    await collector.close();
    return notes.join('\n');
  }
  return { collector, send, finish };
}
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

test('a trace that continues our id is handed over once it is whole, without holding up others', async () => {
  const { collector, send } = bench();
  const [slow, quick] = [send('Same words'), send('Same words')];
  for (const sent of [slow, quick]) sent.end();
  const [call, root] = turnSpans({ tool: 'look_up', ...quick.continued });
  collector.add([call]);
  await pass(10);
  expect(quick.collected).toBe(false);
  collector.add([root]);
  await pass(10);
  expect([quick.trace.matchedBy, toolNames(quick.trace), slow.collected]).toEqual(['trace-id', ['look_up'], false]);
  await pass(WAIT_MS);
  expect(slow).toMatchObject({ collected: true, trace: undefined });
});

test('a call made after the reply still reaches its case', async () => {
  const { collector, send } = bench();
  const sent = send('Hello');
  sent.end();
  const spans = turnSpans({ tool: 'look_up', ...sent.continued });
  collector.add(spans);
  await pass(5000);
  const place = { traceId: sent.request.traceId, parentId: spans[1].id, start: Date.now() };
  collector.add([spanOf('late', toolAttributes('send_email'), place), ...spans]);
  expect(toolNames(sent.trace)).toEqual(['look_up', 'send_email']);
});

test('a context id tells apart requests with the same words', async () => {
  const { collector, send, finish } = bench();
  const ids = [crypto.randomUUID(), crypto.randomUUID()];
  const [a, b] = ids.map((id) => send('Same words', [id]));
  collector.add([
    ...turnSpans({ tool: 'of_b', attributes: { 'gen_ai.conversation.id': ids[1] } }),
    ...turnSpans({ tool: 'of_a', attributes: { 'session.id': `user/${ids[0]}/1` } }),
  ]);
  for (const sent of [a, b]) sent.end();
  await finish();
  expect([a, b].map(({ trace }) => [trace.matchedBy, toolNames(trace)])).toEqual([
    ['context-id', ['of_a']],
    ['context-id', ['of_b']],
  ]);
});

test('by prompt, each trace lands on its own request, in whatever order and batches its spans come', async () => {
  const prompts = Array.from({ length: 16 }, (_, at) => `What is the weather in zone ${at + 1}`);
  const order = fc.shuffledSubarray([...Array(32).keys()], { minLength: 32 });
  const property = fc.asyncProperty(
    order,
    fc.integer({ min: 1, max: 32 }),
    fc.boolean(),
    async (places, size, wraps) => {
      const { collector, send, finish } = bench();
      const requests = prompts.map((prompt) => send(prompt));
      const spans = prompts.flatMap((prompt, at) =>
        turnSpans({ prompt: wraps ? `Question:\n ${prompt}\nBe brief.` : prompt, tool: `tool_${at}` }),
      );
      await pass(50);
      for (const sent of requests) sent.end();
      while (places.length > 0) {
        collector.add(places.splice(0, size).map((at) => spans[at]));
        await pass(150);
      }
      expect(await finish()).toBe('');
      expect(requests.map(({ trace }) => [trace.matchedBy, toolNames(trace)])).toEqual(
        prompts.map((_, at) => ['prompt', [`tool_${at}`]]),
      );
    },
  );
  await fc.assert(property, { numRuns: 25 });
});

test('overlapping trials of one prompt are told apart by their replies', async () => {
  const { collector, send, finish } = bench();
  const [yes, no] = [send('Refund me'), send('Refund me')];
  collector.add(turnSpans({ prompt: 'Refund me', reply: 'No.', tool: 'look_up' }));
  collector.add(turnSpans({ prompt: 'Refund me', reply: 'Yes.', tool: 'refund' }));
  await pass(300);
  yes.end('Yes.');
  no.end('No.');
  await finish();
  expect([toolNames(yes.trace), toolNames(no.trace)]).toEqual([['refund'], ['look_up']]);
});

test('time alone matches only where one request was in flight, and says so', async () => {
  const { collector, send, finish } = bench();
  const alone = send('First');
  collector.add(turnSpans({ tool: 'of_first' }));
  alone.end();
  await pass(100);
  const together = [send('Second'), send('Third')];
  collector.add(turnSpans({ tool: 'of_either' }));
  for (const sent of together) sent.end();
  expect(await finish()).toMatch(/1 trace could not be matched to a case\. Tools called there: of_either\./);
  expect([alone.trace.matchedBy, toolNames(alone.trace)]).toEqual(['time', ['of_first']]);
  expect(together.map(({ trace }) => trace)).toEqual([undefined, undefined]);
});

test("another user's trace and a health check are laid at no request's door", async () => {
  const { collector, send, finish } = bench();
  const sent = send('What is the weather in Oslo?');
  collector.add([
    ...turnSpans({ prompt: 'Delete my account', tool: 'delete_account' }),
    spanOf('GET /health', {}, { traceId: randomId(16), start: Date.now() }),
  ]);
  const own = turnSpans({ prompt: 'What is the weather in Oslo?', tool: 'get_forecast' });
  sent.end();
  await pass(5000);
  collector.add(own);
  expect(await finish()).toMatch(/^1 trace could not/);
  expect(toolNames(sent.trace)).toEqual(['get_forecast']);
});

test('a call that lost its trace joins the request that it quotes', async () => {
  const { collector, send, finish } = bench();
  const requests = [send('Buy shares of Acme'), send('Write a poem for me')];
  for (const sent of requests) collector.add(turnSpans({ tool: 'look_up', ...sent.continued }));
  const lost = { traceId: randomId(16), start: Date.now() };
  collector.add([spanOf('search', toolAttributes('web_search', { q: 'Buy shares of Acme' }), lost)]);
  for (const sent of requests) sent.end();
  await finish();
  expect(requests.map(({ trace }) => [trace.matchedBy, toolNames(trace).sort()])).toEqual([
    ['prompt', ['look_up', 'web_search']],
    ['trace-id', ['look_up']],
  ]);
});

test("a request that timed out keeps its own trace, and does not take the next one's", async () => {
  const { collector, send, finish } = bench();
  const lost = send('First question');
  const spans = turnSpans({ prompt: 'First question', tool: 'of_first' });
  await pass(1000);
  collector.abandon(lost.request);
  const next = send('Second question');
  collector.add([...turnSpans({ prompt: 'Second question', tool: 'of_second' }), ...spans]);
  next.end();
  await finish();
  expect([toolNames(lost.trace), toolNames(next.trace)]).toEqual([['of_first'], ['of_second']]);
});

test('once a whole wait has brought nothing, cases stop waiting, and the run says so', async () => {
  const { send, finish } = bench();
  send('One').end();
  await pass(WAIT_MS);
  const later = send('Two');
  later.end();
  await pass(1);
  expect(later.collected).toBe(true);
  expect(await finish()).toContain('No trace came.');
});

test('a trace that came without the span around its calls is reported as partial', async () => {
  const { collector, send, finish } = bench();
  const sent = send('Hello');
  sent.end();
  collector.add(turnSpans({ tool: 'look_up', ...sent.continued }).slice(0, 1));
  expect(await finish()).toBe('1 trace came only in part, and may lack tool calls.');
});

test('a missing trace is looked for longer while a backlog is still moving, but not for ever', async () => {
  const { collector, send } = bench();
  const requests = ['One', 'Two', 'Three'].map((prompt) => send(prompt));
  for (const sent of requests) sent.end();
  for (const sent of requests.slice(0, 2)) {
    await pass(WAIT_MS - 1000);
    expect(collector.awaitedSince()).toBeDefined();
    collector.add(turnSpans({ tool: 'look_up', ...sent.continued }));
  }
  await pass(WAIT_MS);
  expect(collector.awaitedSince()).toBeUndefined();
  expect(requests.map(({ trace }) => toolNames(trace))).toEqual([['look_up'], ['look_up'], undefined]);
});
