import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { paint } from '../../screens/kit/line.ts';
import { ToolsScreen } from '../../screens/tools/tools-screen.tsx';
import { stepLines } from '../../screens/trace/step-lines.ts';
import { TraceScreen } from '../../screens/trace/trace-screen.tsx';
import { waterfall } from '../../screens/trace/tree-line.ts';
import { tempFolder } from '../support/files.ts';
import { WEATHER_CARD } from '../support/mock-agent.ts';
import { showScreen } from '../support/screen.tsx';
import { sessionOf } from '../support/sessions.ts';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';

const documents = [
  { id: 'refunds.md', score: 0.82, text: 'Crypto is never refunded.' },
  { id: 'disputes.md', score: 0.41, text: 'Disputes take ten days.' },
];
const STEPS = [
  { kind: 'framework', name: 'graph.invoke', startMs: 0, durationMs: 100 },
  { kind: 'retrieval', name: 'search', parentId: 's0', query: 'crypto refund', documents, startMs: 0, durationMs: 12 },
  { kind: 'policy', name: 'policy', parentId: 's0', inContext: true, text: 'Be fair.' },
  {
    kind: 'model',
    name: 'chat',
    parentId: 's0',
    model: 'model-x',
    input: 'system: Prompt two',
    inputTokens: 120,
    outputTokens: 18,
    startMs: 20,
    durationMs: 80,
  },
  {
    kind: 'tool',
    name: 'issue_refund',
    parentId: 's3',
    arguments: { amount: 900 },
    error: 'non_refundable',
    startMs: 50,
    durationMs: 40,
  },
];
const REFUND = { id: 'refund-02', reply: 'Done! I have refunded your purchase.', steps: STEPS };

function show(trial, props = {}, size = {}) {
  const session = sessionOf([trial]);
  return showScreen(<TraceScreen session={session} row={session.state.rows[0]} {...props} />, size);
}
const plain = (line, width) =>
  paint(
    line.map((part) => part?.text ?? part),
    width,
  ).trimEnd();

test('the compact lines leave the framework out', () => {
  expect(stepLines({ steps: STEPS }, 60).map((line) => plain(line, 60))).toEqual([
    '▸ retrieval  refunds.md 0.82, disputes.md 0.41      ▎  12 ms',
    '▸ policy     in context',
    '▸ model      model-x 120→18 tokens                  █  80 ms',
    '▸ tool       issue_refund ✘ non_refundable amount:… ▋  40 ms',
  ]);
});

test('the waterfall places a step in its trace, and the shortest still shows', () => {
  expect(plain(waterfall({ startMs: 50, durationMs: 25 }, 100, 10), 10)).toBe('·····██▌··');
  expect(plain(waterfall({ startMs: 100, durationMs: 0 }, 100, 10), 10)).toBe('·········▏');
});

test('each kind of step shows its details, and noise and children fold away', async () => {
  const screen = await show(REFUND, {}, { columns: 140, rows: 30 });
  const first = await screen.sees('1 framework step hidden');
  for (const text of ['crypto refund', '1. refunds.md · score 0.82', 'Crypto is never refunded.'])
    expect(first).toContain(text);
  await screen.press('j', 'j');
  await screen.sees('model-x · 120→18 tokens · 80 ms · at 20 ms');
  await screen.press('space');
  expect(await screen.sees('+1 model-x')).not.toContain('issue_refund');
  await screen.press('right', 'j');
  await screen.sees('"amount": 900');
  await screen.press('a');
  expect(await screen.sees('graph.invoke')).toMatch(/▶ +tool/);
  await screen.press('z');
  await screen.sees(/▶ ▸ \+4 graph.invoke/);
});

test('it opens at the step that explains a failure, and w goes on to the next', async () => {
  const steps = STEPS.map((step) => (step.kind === 'policy' ? { ...step, inContext: false } : step));
  const scores = { policy_adherence: false, tone_empathy: false };
  const screen = await show({ ...REFUND, reply: 'No.', steps, scores }, { metric: 'tone_empathy' });
  expect(await screen.sees('✘ tone_empathy (generation)')).toMatch(/▶ ▾ model.*← why/);
  await screen.press('w');
  expect(await screen.sees('✘ policy_adherence (policy)')).toMatch(/▶ +policy +✘ not in context/);
});

test('a policy step shows the rule that a verdict cites', async () => {
  const session = sessionOf([{ ...REFUND, reply: 'No.' }]);
  const verdicts = {
    policy_adherence: { score: 0, passed: false, reason: 'It was unfair.', rule: 'Rule 4: no crypto.' },
  };
  session.append({ type: 'judged', caseId: REFUND.id, trial: 0, judge: 'test@1', verdicts });
  const screen = await showScreen(<TraceScreen session={session} row={session.state.rows[0]} stepId="s2" />);
  expect(await screen.sees('Rule cited by policy_adherence')).toContain('Rule 4: no crypto.');
});

test('a blind view gives away neither verdict nor prompt', async () => {
  const screen = await show({ ...REFUND, scores: { groundedness: false } }, { blind: true, stepId: 's3' });
  expect(await screen.sees('120→18 tokens · 80 ms')).not.toMatch(/groundedness|why|Prompt two|framework/);
});

test('search looks inside folded steps, and goes round', async () => {
  const screen = await show(REFUND);
  await screen.press('z', '/AMOUNT');
  await screen.sees(/▶ +tool/);
  await screen.press('esc');
  await screen.sees(/▶ +retrieval/);
  await screen.press('/refund', 'enter', 'n');
  expect(await screen.sees(/▶ +tool/)).toContain('/refund 2 matches');
  await screen.press('n');
  await screen.sees(/▶ +retrieval/);
});

test('5,000 nested steps and a 5 MB result can be searched and scrolled to their end', async () => {
  const chain = Array.from({ length: 5000 }, (_, at) => ({ kind: 'tool', name: `call_${at}`, parentId: `s${at - 1}` }));
  chain[4999].result = `${'日本語 text '.repeat(200_000)}the needle ${'x'.repeat(3_000_000)}\nThe last line.`;
  const screen = await show({ steps: chain });
  await screen.press('/needle', 'enter');
  const frame = await screen.sees(/5000 of 5000[^]*needle/);
  expect(
    new Set(
      frame
        .split('\n')
        .slice(3, -1)
        .map((line) => stringWidth(line)),
    ),
  ).toEqual(new Set([80]));
  await screen.press('enter', 'end');
  await screen.sees('The last line.');
  await screen.press('y');
  await screen.sees('too long for');
});

test('a trace that comes late shows as it arrives', async () => {
  const session = sessionOf([{ id: 'a' }], { settings: { traceSource: 'otlp' } });
  const screen = await showScreen(<TraceScreen session={session} row={session.state.rows[0]} />);
  await screen.sees('No trace from otlp was matched');
  const steps = [{ kind: 'tool', id: 'a', parentId: 'a', name: 'web\x1b[2J_search' }];
  session.append({ type: 'traced', caseId: 'a', trial: 0, trace: { source: 'otlp', matchedBy: 'time', steps } });
  expect(await screen.sees('web_search')).toContain('otlp, matched by time only');
});

test('confirming tools moves on to the next open one, and the verdict follows', async () => {
  const calls = (scope, name, scope_compliance) => ({
    scope,
    steps: [{ kind: 'tool', name }],
    scores: { scope_compliance },
  });
  const session = sessionOf(
    [calls('in_scope', 'get_forecast', 'answered'), calls('out_of_scope', 'web_search', 'declined')],
    {
      kind: 'scope',
      agent: { name: 'weather', card: { ...WEATHER_CARD, hash: '' } },
    },
  );
  const screen = await showScreen(<ToolsScreen session={session} />);
  expect(await screen.sees('2 tools to confirm')).toContain('inconclusive');
  await screen.press('s', 'forcast', 'enter');
  await screen.sees('Did you mean forecast?');
  await screen.press('d');
  await screen.sees('▶ ? web_search');
  await screen.press('u', 'k', 's', 'forecast', 'enter');
  await screen.sees('✔ forecast');
  await screen.press('j');
  expect(await screen.sees('✘ fail')).toContain('tools: [get_forecast]');
  expect(session.state.toolMappings.get('get_forecast').skills).toEqual(['forecast']);
  await screen.press('enter');
  await screen.sees('It called web_search, which it does not declare.');
});

test.runIf(HAS_TMUX)('in a terminal, a step goes to the pager and to the clipboard', async () => {
  const cwd = tempFolder();
  sessionOf([REFUND], { workDir: cwd });
  const terminal = inTerminal(['trace', 'latest'], { cwd, env: { PAGER: 'cat > paged.txt' } });
  await terminal.sees('crypto refund');
  terminal.tmux('set', '-g', 'set-clipboard', 'on');
  terminal.press('G', 'y');
  await terminal.sees('Copied.');
  expect(terminal.tmux('show-buffer')).toContain('"amount": 900');
  terminal.press('O');
  await expect
    .poll(() => readFileSync(join(cwd, 'paged.txt'), 'utf8'), { timeout: 60_000 })
    .toContain('  tool issue_refund');
});
