// Against a mock, for what a real server seldom does. test/interop/traces runs the real one.
import { text as readBody } from 'node:stream/consumers';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { uploadToMlflow } from '../../src/run/upload.ts';
import { summarize } from '../../src/session/summary.ts';
import { openMlflowPoller } from '../../src/traces/mlflow/poller.ts';
import { serveOnLoopback } from '../support/server.ts';
import { sessionOf } from '../support/sessions.ts';
import { otlpSpanOf, turnSpans } from './support.ts';

afterEach(() => void vi.unstubAllEnvs());

/** `routes` answer by the last part of the path: with JSON, or with a number for a bare status. */
async function mockMlflow(routes = {}) {
  const requests = [];
  const usual = {
    'get-by-name': () => ({ experiment: { experiment_id: '1' } }),
    create: () => ({ run: { info: { run_id: 'r1', artifact_uri: 'mlflow-artifacts:/1/r1/artifacts' } } }),
  };
  const url = await serveOnLoopback(async (request, response) => {
    const { pathname: path, searchParams: query } = new URL(request.url, 'http://localhost');
    const seen = { path, query, body: await readBody(request), authorization: request.headers.authorization };
    requests.push(seen);
    const answer = { ...usual, ...routes }[path.split('/').at(-1)]?.(seen) ?? {};
    if (typeof answer === 'number') response.writeHead(answer).end();
    else response.end(JSON.stringify(answer));
  });
  vi.stubEnv('MLFLOW_TRACKING_URI', `${url}/`);
  return requests;
}

async function polling() {
  const [spans, notes] = [[], []];
  const sink = { add: (some) => spans.push(...some), note: (text) => notes.push(text), awaitedSince: () => 0 };
  const feed = await openMlflowPoller(sink, 'agents');
  onTestFinished(() => feed.close());
  const have = (n) => vi.waitFor(() => expect(spans).toHaveLength(n), { timeout: 60_000 });
  return { spans, notes, have, flush: () => feed.flush(new AbortController().signal) };
}

const stored = (id) => ({ trace_id: id, state: 'OK', tags: { 'mlflow.trace.spansLocation': 'TRACKING_STORE' } });
const spansFor = (tool) => turnSpans({ tool }).map(otlpSpanOf);

test('every page of the search is read, and each span is handed over once', async () => {
  const traces = new Map(Array.from({ length: 120 }, (_, at) => [`tr-${at}`, spansFor('look_up')]));
  await mockMlflow({
    search: ({ body }) => {
      const from = Number(JSON.parse(body).page_token ?? 0);
      const page = [...traces.keys()].slice(from, from + 50).map(stored);
      return { traces: page, next_page_token: from < 100 ? String(from + 50) : undefined };
    },
    batchGet: ({ query }) => ({
      traces: query.getAll('trace_ids').map((id) => ({ trace_info: stored(id), spans: traces.get(id) })),
    }),
  });
  const { spans, have, flush } = await polling();
  await have(240);
  traces.get('tr-119').push(spansFor('late')[0]);
  await flush();
  expect(spans.slice(240)).toMatchObject([{ name: 'execute_tool late', listedAs: 'tr-119' }]);
});

test("an older client's trace is read from its file, and one that cannot be read keeps no other back", async () => {
  const inFile = (id, where) => ({ trace_id: id, state: 'OK', tags: { 'mlflow.artifactLocation': where } });
  const spans = spansFor('look_up');
  await mockMlflow({
    search: () => ({ traces: [inFile('a', 's3://bucket/a'), inFile('b', 'mlflow-artifacts:/1/traces/b/artifacts')] }),
    'traces.json': () => ({ spans }),
  });
  const { notes, have } = await polling();
  await have(2);
  expect(notes[0]).toContain('not stored through the tracking server');
});

test.each([
  [{ MLFLOW_TRACKING_TOKEN: 'token-12345' }, 'Bearer token-12345'],
  [
    { MLFLOW_TRACKING_TOKEN: 't', MLFLOW_TRACKING_USERNAME: 'ann', MLFLOW_TRACKING_PASSWORD: 'pw' },
    `Basic ${btoa('ann:pw')}`,
  ],
])('%j signs in', async (variables, authorization) => {
  const requests = await mockMlflow();
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  await polling();
  expect(requests[0].authorization).toBe(authorization);
});

test('a server that cannot be used is refused before any case is sent', async () => {
  await mockMlflow({ 'get-by-name': () => 401 });
  await expect(polling()).rejects.toMatchObject({
    exitCode: 2,
    advice: expect.stringContaining('MLFLOW_TRACKING_TOKEN'),
  });
  vi.stubEnv('MLFLOW_TRACKING_URI', 'sqlite:///mlflow.db');
  await expect(polling()).rejects.toMatchObject({ exitCode: 1, message: expect.stringContaining('not an http') });
});

test('an upload waits out a busy server, and mends metric names that MLflow would refuse', async () => {
  let busy = 1;
  const requests = await mockMlflow({ 'log-batch': () => (busy-- > 0 ? 429 : {}) });
  expect(await uploadToMlflow(sessionOf([{ scores: { 'pass@3': true } }]))).toBe('mlflow://agent-trust/runs/r1');
  const { metrics } = JSON.parse(requests.findLast(({ path }) => path.endsWith('log-batch')).body);
  expect(metrics).toContainEqual(expect.objectContaining({ key: 'pass_3', value: 1 }));
  expect(JSON.parse(requests.at(-1).body).status).toBe('FINISHED');
});

test('a failed upload marks its run as failed, and never costs the result', async () => {
  const requests = await mockMlflow({ 'report.json': () => 500 });
  const session = sessionOf([{ scores: { groundedness: true } }]);
  expect(await uploadToMlflow(session)).toBeUndefined();
  expect(JSON.parse(requests.at(-1).body).status).toBe('FAILED');
  expect(summarize(session)).toMatchObject({
    counts: { scored: 1 },
    notes: [expect.stringContaining('upload to MLflow failed')],
  });
});

test('a null field is an absent one, and a trace that names no file is read from the database', async () => {
  const info = { trace_id: 'a', client_request_id: null, tags: null, trace_metadata: { user: null } };
  await mockMlflow({
    search: () => ({ traces: [info], next_page_token: null }),
    batchGet: () => ({ traces: [{ trace_info: info, spans: spansFor('look_up') }] }),
  });
  const { notes, have } = await polling();
  await have(2);
  expect(notes).toEqual([]);
});

test('a part of the upload that is refused keeps no other back, and the note names it', async () => {
  const requests = await mockMlflow({ 'log-batch': () => 400 });
  const session = sessionOf([{ scores: { groundedness: true } }]);
  await uploadToMlflow(session);
  expect(requests.map(({ path }) => path.split('/').at(-1)).slice(-3)).toEqual([
    'report.json',
    'cases.jsonl',
    'update',
  ]);
  expect(summarize(session).notes).toEqual([expect.stringContaining('failed for its parameters and metrics;')]);
});
