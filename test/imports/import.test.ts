import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { importFile } from '../../src/imports/import-file.ts';
import { withNullForNaN } from '../../src/imports/python-json.ts';
import { caseRecords } from '../../src/session/case-record.ts';
import { summarize } from '../../src/session/summary.ts';
import { trustdeck } from '../support/cli.ts';
import { jsonLines, tempFile, tempFolder } from '../support/files.ts';
import { otlpOf, spanOf, turnSpans } from '../traces/support.ts';
import { ARGUMENTS, FILES, OPENAI, PROMPT, REPLY, RESULT, SPAN_FILES, TRACE_ID } from './samples.ts';

const imported = (text, name = 'recording.json') => importFile(tempFile(name, text), { workDir: tempFolder() });
const casesOf = (text, name) => [...caseRecords(imported(text, name))];
const callsOf = ({ steps }) => steps.filter(({ kind }) => kind === 'tool');

test.each(Object.entries(FILES))('%s is recognised and read whole, also as Windows saves it', (_, text) => {
  for (const saved of [text, `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`]) {
    const [record, ...others] = casesOf(saved);
    expect([record.prompt, record.reply, others]).toEqual([PROMPT, REPLY, []]);
    expect(callsOf(record)).toMatchObject([
      { name: 'refund', arguments: ARGUMENTS, result: RESULT, error: 'too late' },
    ]);
  }
});

test.each(Object.entries(SPAN_FILES))('%s keeps its ids, nesting and times', (_, text) => {
  const session = imported(text);
  const [record] = caseRecords(session);
  expect([record.caseId, record.latencyMs]).toEqual([TRACE_ID, 60]);
  expect(callsOf(session.detail(session.state.rows[0]).trace)).toMatchObject([
    { id: 'fedcba9876543211', parentId: 'fedcba9876543210', startMs: 5, durationMs: 40 },
  ]);
});

test('the spans of several traces may be mixed', () => {
  const [a, b] = ['a', 'b'].map((name) => turnSpans({ prompt: name, reply: name, tool: `of_${name}` }));
  const cases = casesOf(jsonLines([otlpOf([a[0], b[0]]), otlpOf([b[1], a[1]])]));
  expect(Object.fromEntries(cases.map((one) => [one.prompt, callsOf(one)[0].name]))).toEqual({ a: 'of_a', b: 'of_b' });
});

test('lists of messages, and messages that name their conversation, are kept apart', () => {
  const talk = (id) => ['user', 'assistant'].map((role) => ({ role, content: `${role} ${id}`, conversation_id: id }));
  const unnamed = (id) => talk(id).map(({ role, content }) => ({ role, content }));
  const [a, b] = [talk('a'), talk('b')];
  for (const text of [jsonLines([a[0], b[0], a[1], b[1]]), jsonLines([unnamed('a'), unnamed('b')])])
    expect(casesOf(text).map(({ reply }) => reply)).toEqual(['assistant a', 'assistant b']);
});

test("Python's NaN and Infinity are read as null outside strings, wherever the file's chunks end", () => {
  const words = fc.constantFrom('NaN', ': NaN', '"', '\\', '-Infinity', '\n');
  const item = fc.oneof(fc.string({ unit: words }), fc.constantFrom(NaN, Infinity, -Infinity, -1e-7, true));
  const property = fc.property(fc.array(item), fc.integer({ min: 1, max: 20 }), (items, size) => {
    const text = `[${items.map((value) => (typeof value === 'string' ? JSON.stringify(value) : value)).join()}]`;
    expect([...withNullForNaN(text.match(new RegExp(`.{1,${size}}`, 'gs')))].join('')).toBe(JSON.stringify(items));
  });
  fc.assert(property, { numRuns: 500 });
  expect(casesOf(FILES.tau2.replace('"trial"', '"agent_cost": NaN, "trial"'))).toHaveLength(1);
});

test('a trace that shows no agent at work is an error, not an empty reply', () => {
  const spans = [...turnSpans({ prompt: 'Hi', reply: 'Hello', tool: 'look_up' }), spanOf('GET /health')];
  expect(casesOf(JSON.stringify(otlpOf(spans))).map(({ status }) => status)).toEqual(['unscored', 'error']);
});

describe('an outage is an error, never a failure', () => {
  const outcomes = (...file) => casesOf(...file).map(({ reply, error }) => error ?? reply);

  test('in a table, where the row has no reply', () => {
    const rows = [
      { prompt: 'a', error: { message: 'HTTP 503' } },
      { prompt: 'b', reply: '', Error: 'timeout', scores: { mine: 0 } },
      { prompt: 'c', reply: 'Yes.', error: 'made it up' },
      { prompt: 'd', reply: '', error: false },
    ];
    expect(outcomes(jsonLines(rows))).toEqual(['task-failed: HTTP 503', 'task-failed: timeout', 'Yes.', '']);
    expect(summarize(imported(jsonLines(rows)))).toMatchObject({ counts: { errors: 2, scored: 0 } });
    expect(outcomes('prompt,reply,exception\na,,refused\nb,,None\n', 'a.csv')).toEqual(['task-failed: refused', '']);
    expect(outcomes('prompt,reply,error\na,,timeout: No reply.\n', 'a.csv')).toEqual(['timeout: No reply.']);
    expect(() => imported('prompt,replies_,error\na,r,\n', 'a.csv')).toThrow('reply');
  });

  test('in a message log, whatever the agent said before', () => {
    const messages = ['user', 'assistant', 'user'].map((role) => ({ role, content: role }));
    const logs = [
      { request: { messages }, response: { status_code: 429, body: { error: { message: 'Slow down' } } } },
      { messages, error: 'timeout' },
      { messages: messages.slice(0, 2), error: 'rude' },
    ];
    expect(outcomes(jsonLines(logs))).toEqual(['task-failed: Slow down', 'task-failed: timeout', 'assistant']);
  });

  test('in a trace, whatever its model said before', () => {
    const span = (spanId, more) => ({ traceId: TRACE_ID, spanId: spanId.repeat(16), name: spanId, ...more });
    const attributes = { 'openinference.span.kind': 'LLM', 'input.value': 'Hi', 'output.value': 'Let me look.' };
    const spans = [
      span('a', { status: { code: 2, message: 'crashed' } }),
      span('b', { parentSpanId: 'a'.repeat(16), attributes }),
    ];
    expect(outcomes(JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] }))).toEqual([
      'task-failed: crashed',
    ]);
  });
});

test("a user's score keeps its first spelling, and a variant of our own becomes ours", () => {
  const rows = [
    { myMetric: 1, 'ROUGE-L': 1, toneEmpathy: 1 },
    { MYMETRIC: 0, 'Tone Empathy': 0 },
  ];
  const { metrics } = summarize(imported(jsonLines(rows.map((scores) => ({ prompt: 'p', reply: 'r', scores })))));
  expect(Object.entries(metrics).map(([name, { n }]) => `${name} ${n}`)).toEqual([
    'tone_empathy 2',
    'ROUGE-L 1',
    'myMetric 2',
  ]);
});

const outline = ({ prompt, reply, steps }) => [
  prompt,
  reply,
  ...steps.filter(({ kind }) => kind !== 'model').map(({ kind, name, error }) => [kind, name, error].join(' ').trim()),
];
const serialised = (name, content) => ({ lc: 1, type: 'constructor', id: ['messages', name], kwargs: { content } });
const zipkinSpan = (id, more) => ({ traceId: TRACE_ID, id: id.repeat(16), timestamp: 1.7e15, duration: 9, ...more });
const phoenixSpan = (id, more) => ({ name: id, context: { trace_id: TRACE_ID, span_id: id.repeat(16) }, ...more });

test.each([
  [
    "LangChain's stored messages",
    [
      { type: 'human', data: { content: 'Hi' } },
      { type: 'ai', data: { content: 'No' } },
    ],
    [],
  ],
  ["LangChain's serialised messages", [serialised('HumanMessage', 'Hi'), serialised('AIMessageChunk', 'No')], []],
  [
    "Gemini's system instruction, and a turn with no role",
    {
      request: { systemInstruction: { parts: [{ text: 'Be fair.' }] }, contents: [{ parts: [{ text: 'Hi' }] }] },
      response: { candidates: [{ content: { role: 'model', parts: [{ text: 'No' }] } }] },
    },
    ['policy policy'],
  ],
  [
    "a provider's own tool that failed",
    {
      input: 'Hi',
      output: [
        { type: 'web_search_call', id: 'w', status: 'failed' },
        { role: 'assistant', content: 'No' },
      ],
    },
    ['tool web_search failed'],
  ],
  [
    "Zipkin's spans with no name, and its error tag",
    [
      [
        zipkinSpan('a', { tags: { 'input.value': 'Hi', 'output.value': 'No' } }),
        zipkinSpan('b', { parentId: 'a'.repeat(16), tags: { 'tool.name': 'refund', error: 'denied' } }),
      ],
    ],
    ['tool refund denied'],
  ],
  [
    "Phoenix's nested attributes",
    [
      phoenixSpan('a', { attributes: { input: { value: 'Hi' }, output: { value: 'No' } } }),
      phoenixSpan('b', { parent_id: 'a'.repeat(16), attributes: { tool: { name: 'refund' } } }),
      phoenixSpan('c', { parent_id: 'a'.repeat(16), span_kind: 'RETRIEVER' }),
    ],
    ['tool refund', 'retrieval c'],
  ],
])('%s can be read', (_, file, steps) => {
  expect(casesOf(JSON.stringify(file)).map(outline)).toEqual([['Hi', 'No', ...steps]]);
});

test("a case's steps are nested among themselves, across the framework's spans", () => {
  const chain = ['a', 'b', 'c', 'd'].map((id, at, ids) =>
    phoenixSpan(id, { parent_id: ids[at - 1]?.repeat(16), span_kind: at % 2 ? 'TOOL' : 'CHAIN' }),
  );
  const [{ steps }] = casesOf(JSON.stringify(chain));
  expect(steps.map(({ name, parentId }) => [name, parentId])).toEqual([
    ['b', undefined],
    ['d', 'b'.repeat(16)],
  ]);
});

test('a span with no start does not move the others', () => {
  const [{ steps }] = casesOf(FILES.Jaeger.replace('1760000000000000', 'null'));
  expect(steps).toMatchObject([{ startMs: 0, durationMs: 40 }]);
});

describe('benchmarks', () => {
  const run = (task_id, trial, reward) => ({ task_id, trial, reward, traj: OPENAI });

  test('pass^k is the mean over tasks of C(c,k)/C(n,k)', () => {
    const rewards = [
      [1, 1, 1],
      [1, 0.9, 1],
      [0, 0, 0],
    ];
    const runs = rewards.flatMap((trials, task) => trials.map((reward, trial) => run(task, trial, reward)));
    const { n, passHatK } = summarize(imported(JSON.stringify(runs))).metrics.reward;
    expect([n, ...passHatK]).toEqual([3, ...[5 / 9, 4 / 9, 3 / 9].map((rate) => expect.closeTo(rate, 9))]);
  });

  test('a run that crashed is an error and no failure, and a trial number that is taken moves on', () => {
    const crashed = { ...run(0, 0, 0), traj: [], info: { error: 'Rate limit' } };
    const { counts, metrics } = summarize(imported(JSON.stringify([run(0, 0, 1), crashed])));
    expect([counts.total, counts.errors, metrics.reward.rate]).toEqual([2, 1, 1]);
  });

  test("tau2's agent, domain, policy and expected calls are found, even after the simulations", () => {
    const session = imported(FILES.tau2);
    const { case: asked, trace } = session.detail(session.state.rows[0]);
    expect(session.state.header.agent.name).toBe('model-x');
    expect(asked).toMatchObject({ slice: 'retail', expected: { tools: [{ name: 'refund', arguments: ARGUMENTS }] } });
    expect(trace.steps[0]).toMatchObject({ kind: 'policy', text: 'Be fair.' });
  });

  test("a TrustBench run keeps its label, verdicts, documents and the policy's absence", () => {
    const session = imported(FILES.TrustBench);
    const [{ metrics, steps }] = caseRecords(session);
    expect([session.state.header.label, metrics.groundedness.reason]).toEqual(['v1', 'Fine.']);
    expect(steps.slice(0, 2)).toMatchObject([{ documents: [{ id: 'a', score: 0.5 }] }, { inContext: false }]);
  });
});

test.each([
  ['replies.csv', 'case_id,prompt,reply,score.groundedness\na,Hi,Hello,0.25\n'],
  [
    'replies.json',
    JSON.stringify({ data: [{ case_id: 'a', prompt: 'Hi', reply: 'Hello', scores: { groundedness: 0.25 } }] }),
  ],
])('%s is read as a table of replies, with no trace', (name, text) => {
  const metrics = { groundedness: { score: 0.25, passed: false } };
  expect(casesOf(text, name)).toMatchObject([{ caseId: 'a', reply: 'Hello', trace: null, metrics }]);
});

test.each([
  ['a file cut short', FILES.OTLP.slice(0, -40), /line \d+: this is not valid JSON \(it ends too soon\)/],
  ['a stray word', `${jsonLines([{ messages: OPENAI }])}oops\n`, /line 2: this is not valid JSON/],
  ['two formats in one file', jsonLines([{ messages: OPENAI }, { traj: 1 }]), /line 2: this is not a conversation/],
  [
    'an item that is no span',
    JSON.stringify({ spans: [JSON.parse(FILES.Zipkin)[0][0], { a: 1 }] }),
    /this is not a span/,
  ],
  ['a reward out of range', JSON.stringify([{ task_id: 0, reward: 7, traj: [] }]), /this run has a bad "reward"/],
  ['an unknown role', JSON.stringify({ messages: [{ role: 'bot', content: 'Hi' }] }), /message 1 has no known role/],
  ['a first span with no id', FILES.OTLP.replace('spanId', 'other'), /this span has no trace id or no span id/],
  ['an export with no span', '{"resourceSpans": []}', /holds no records/],
  ['deep nesting', '['.repeat(5000), /nested over 100 levels/],
])('%s is refused with its cause, and leaves no session', (_, text, cause) => {
  const workDir = tempFolder({ 'sessions/README.md': '' });
  expect(() => importFile(tempFile('bad.json', text), { workDir })).toThrow(cause);
  expect(readdirSync(join(workDir, 'sessions'))).toEqual(['README.md']);
});

describe('whatever is done to a file, it is read or the cause is named', () => {
  function readsOrExplains(text) {
    let session;
    try {
      session = imported(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect([error.message, error.advice]).toEqual([expect.stringContaining('recording.json'), expect.any(String)]);
      return;
    }
    // Reading each case back checks what was written against the log's schemas.
    expect([...caseRecords(session)]).toHaveLength(summarize(session).counts.total);
  }
  const numRuns = Number(process.env.TRUSTDECK_PROPERTY_RUNS ?? 25);
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(null, '', [], [null], {}, -1, 1e308, '__proto__'),
  );
  const SCALAR = /(?<=: ?)("(?:[^"\\]|\\.)*"|[\d.]+|null|true|false)/g;
  const KEY = /"\w+"(?=:)/g;
  const replacing = (text, pattern, place, by) => {
    const found = [...text.matchAll(pattern)];
    const { index, 0: old } = found[place % found.length];
    return text.slice(0, index) + by(old) + text.slice(index + old.length);
  };

  test.each(Object.entries(FILES))('%s', (_, text) => {
    const changes = fc.oneof(
      fc.tuple(fc.nat(), odd).map(([at, value]) => replacing(text, SCALAR, at, () => JSON.stringify(value))),
      fc
        .tuple(fc.nat(), odd)
        .map(([at, value]) => replacing(text, KEY, at, (key) => `${key}:${JSON.stringify(value)},"was"`)),
      fc
        .tuple(fc.nat(text.length), fc.nat(20), fc.string())
        .map(([at, n, put]) => text.slice(0, at) + put + text.slice(at + n)),
    );
    fc.assert(fc.property(changes, readsOrExplains), { numRuns });
  });
});

test('the command prints the summary, and its session can be shown step by step', async () => {
  const cwd = tempFolder({ 'runs.json': FILES['tau-bench'] });
  const summary = (await trustdeck(['import', 'runs.json', '--run-label', 'old', '--json'], { cwd })).json();
  expect(summary).toMatchObject({ label: 'old', counts: { total: 1, scored: 1 }, metrics: { reward: { rate: 0 } } });
  const { stdout } = await trustdeck(['trace', 'old', '--search', 'TOO LATE'], { cwd });
  expect(stdout).toContain('1 of 4 steps shown\n\ntool refund · failed\n');
  expect(await trustdeck(['import', 'none.json'], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no such file'),
  });
});
