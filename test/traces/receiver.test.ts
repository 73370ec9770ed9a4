import { gzipSync } from 'node:zlib';
import { ROOT_CONTEXT, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { openOtlpReceiver } from '../../src/traces/otlp/receiver.ts';
import { hexId } from '../../src/traces/spans/span.ts';
import { stepsOfSpans } from '../../src/traces/spans/steps-of-spans.ts';
import { otlpOf, turnSpans } from './support.ts';

async function receiver() {
  const [spans, notes] = [[], []];
  const feed = await openOtlpReceiver({ add: (some) => spans.push(...some), note: (text) => notes.push(text) }, 0);
  onTestFinished(() => feed.close());
  const post = (body, headers, path = '/v1/traces') =>
    fetch(feed.endpoint + path, { method: 'POST', body, headers: { 'content-type': 'application/json', ...headers } });
  return { spans, notes, post, endpoint: feed.endpoint };
}

test.each(['none', 'gzip'])(
  "reads the protobuf of OpenTelemetry's exporter, with compression %s",
  async (compression) => {
    const { spans, endpoint } = await receiver();
    const exporter = new OTLPTraceExporter({ url: `${endpoint}/v1/traces`, compression });
    const provider = new BasicTracerProvider({ spanProcessors: [new BatchSpanProcessor(exporter)] });
    const tracer = provider.getTracer('test');
    const root = tracer.startSpan('chat', { attributes: { n: -3, zero: 0, x: 0.5, no: false, list: ['é', '日本'] } });
    root.addEvent('gen_ai.user.message', { content: 'Hello' });
    const call = tracer.startSpan('execute_tool refund', {}, trace.setSpan(ROOT_CONTEXT, root));
    call.recordException(new Error('declined'));
    call.setStatus({ code: SpanStatusCode.ERROR }).end();
    root.end();
    await provider.shutdown();

    const { traceId, spanId } = root.spanContext();
    expect(spans).toMatchObject([
      { traceId, parentId: spanId, error: 'declined' },
      {
        traceId,
        id: spanId,
        parentId: undefined,
        attributes: { n: -3, zero: 0, x: 0.5, no: false, list: ['é', '日本'] },
      },
    ]);
    expect(spans[1].attributes['gen_ai.input.messages']).toMatchObject([{ role: 'user', content: 'Hello' }]);
    expect(Math.abs(spans[1].start - Date.now())).toBeLessThan(120_000);
    expect(stepsOfSpans(spans).find(({ kind }) => kind === 'tool')).toMatchObject({
      name: 'refund',
      error: 'declined',
    });
  },
);

test('reads JSON, plain or compressed, and answers in kind', async () => {
  const { spans, post } = await receiver();
  const sent = turnSpans({ prompt: 'Hi', tool: 'look_up', start: 1_700_000_000_000 });
  const plain = await post(JSON.stringify(otlpOf([sent[0]])), { 'content-type': 'application/json; charset=utf-8' });
  expect([plain.status, plain.headers.get('content-type'), await plain.json()]).toEqual([200, 'application/json', {}]);
  await post(gzipSync(JSON.stringify(otlpOf([sent[1]]))), { 'content-encoding': 'gzip' });
  expect(spans).toEqual(sent);
});

test('an id is the same in hex and in base64, whatever characters it begins with', () => {
  const startsLikeHex = Buffer.from('0xAAAAAAAAAAAAAAAAAAAQ==', 'base64');
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 16, maxLength: 16, min: 1 }), (bytes) => {
      const [hex, base64] = ['hex', 'base64'].map((encoding) => Buffer.from(bytes).toString(encoding));
      for (const spelt of [base64, hex.toUpperCase(), `0x${hex}`, `tr-${hex}`]) expect(hexId(spelt, 16)).toBe(hex);
    }),
    { examples: [[startsLikeHex]] },
  );
});

test.each([
  ['broken JSON', '{"resourceSpans": [', {}, 400, 'not valid OTLP'],
  ['broken protobuf', Buffer.from([10, 200, 1]), { 'content-type': 'application/x-protobuf' }, 400, 'not valid OTLP'],
  ['broken gzip', 'plain', { 'content-encoding': 'gzip' }, 400, 'not valid OTLP'],
  ['deep nesting', '['.repeat(200) + ']'.repeat(200), {}, 400, 'nests deeper'],
  ['another type', 'hello', { 'content-type': 'text/plain' }, 415, 'application/x-protobuf'],
  ['another compression', '{}', { 'content-encoding': 'zstd' }, 415, 'only gzip'],
  [
    'a body that unpacks past the limit',
    gzipSync(Buffer.alloc(65 * 2 ** 20)),
    { 'content-encoding': 'gzip' },
    413,
    '64 MiB',
  ],
  ['a web page', '{}', { origin: 'http://localhost:3000' }, 403, 'web page'],
])('refuses %s, tells the user, and goes on', async (_, body, headers, status, cause) => {
  const { spans, notes, post } = await receiver();
  expect((await post(body, headers)).status).toBe(status);
  expect(notes).toEqual([expect.stringContaining(cause)]);
  await post(JSON.stringify(otlpOf(turnSpans({ tool: 'look_up' }))));
  expect(spans).toHaveLength(2);
});

test('takes metrics and logs without a word, and points other paths to the right one', async () => {
  const { notes, post } = await receiver();
  expect((await post('{}', {}, '/v1/metrics')).status).toBe(200);
  expect(notes).toEqual([]);
  const lost = await post('{}', {}, '/');
  expect([lost.status, await lost.text()]).toEqual([404, expect.stringContaining('/v1/traces')]);
  expect(notes).toEqual([expect.stringContaining('/v1/traces')]);
});

test('a port in use is named, with the flag that moves it', async () => {
  const { endpoint } = await receiver();
  await expect(openOtlpReceiver({}, Number(new URL(endpoint).port))).rejects.toMatchObject({
    message: expect.stringContaining('it is in use'),
    advice: expect.stringContaining('--otlp-port'),
  });
});
