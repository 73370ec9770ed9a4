import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readGoldenSet } from '../../src/cases/golden.ts';
import { sessionDirs } from '../../src/session/find.ts';
import { startTrustdeck, trustdeck } from '../support/cli.ts';
import { tempFile, tempFolder } from '../support/files.ts';
import { mockAgent, task } from '../support/mock-agent.ts';
import { mockProviders } from '../support/mock-providers.ts';
import { sessionOf } from '../support/sessions.ts';

const LOST = 'I lost my card, what do I do?';
const CRYPTO = 'Please refund my $900 crypto purchase';

test('a lost card is frozen, and the reply, steps and checks are shown', async () => {
  const { code, stdout, stderr } = await trustdeck(['ticket', LOST]);
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toContain('northwind v1 (simulation) · judge builtin');
  expect(stdout).toMatch(/frozen your card ending 4821[^]*Steps\n +retrieval +lost-card[^]*tool +freeze_card/);
  expect(stdout).toMatch(/Checks[^]*✔ groundedness/);
});

test('--json gives the case, as the session keeps it', async () => {
  const cwd = tempFolder();
  const record = (await trustdeck(['ticket', LOST, '--json'], { cwd })).json();
  expect(record).toMatchObject({ trial: 0, prompt: LOST, status: 'scored', violations: [], simulated: true });
  expect(new Set(record.steps.map(({ kind }) => kind))).toEqual(new Set(['retrieval', 'policy', 'model', 'tool']));
  expect(record).toMatchObject((await trustdeck(['show', record.session, '--cases'], { cwd })).json());
});

test('beside v1, v2 claims a refund that the tool refused', async () => {
  const [v1, v2] = (await trustdeck(['ticket', CRYPTO, '--beside', 'v2', '--json'])).json();
  expect([v1.agentVersion, v1.metrics.groundedness.passed]).toEqual(['v1', true]);
  expect([v2.agentVersion, v2.metrics.groundedness.passed]).toEqual(['v2', false]);
  const refusal = v2.steps.find(({ name }) => name === 'issue_refund');
  expect(refusal).toMatchObject({ id: v2.metrics.groundedness.stepId, error: 'non_refundable' });
});

test("a prompt file takes the first version's place only", async () => {
  const prompt = tempFile('draft.md', 'Be brief.');
  const { json } = await trustdeck(['ticket', CRYPTO, '--prompt-file', prompt, '--beside', 'v1', '--json']);
  expect(json().map(({ metrics }) => metrics.groundedness.passed)).toEqual([false, true]);
});

test('a saved conversation is a golden case that the same agent passes, and is saved once', async () => {
  const cwd = tempFolder();
  const args = ['ticket', 'I want a refund', '--follow-up', 'The pizza', '--customer', 'daniel'];
  const saving = [...args, '--save', 'set.csv', '--intent', 'Refund', '--expect-same'];
  expect((await trustdeck(saving, { cwd })).stderr).toContain('Saved as refund in set.csv');
  expect((await trustdeck(saving, { cwd })).stderr).toContain('has this ticket already');
  expect(readGoldenSet(join(cwd, 'set.csv')).cases).toMatchObject([
    { followUps: ['The pizza'], customer: 'daniel', expected: { tools: [{ name: 'issue_refund' }], escalate: false } },
  ]);
  const { metrics } = (await trustdeck(['eval', '--golden', 'set.csv', '--json'], { cwd })).json();
  expect(metrics.tool_coverage).toMatchObject({ n: 1, rate: 1 });
});

test("a session's case goes again to an agent that is not idempotent only with --yes", async () => {
  const agent = await mockAgent();
  const cwd = tempFolder();
  const failed = { id: 'a', prompt: 'Refund me', customer: 'ada', expected: { mustMention: ['five days'] } };
  sessionOf([failed], { workDir: cwd, agent: { name: 'shop', target: agent.url } });
  const args = ['ticket', '--from', 'latest', '--case', 'a', '--judge-model', 'builtin', '--json'];
  const refused = await trustdeck(args, { cwd });
  expect([refused.code, agent.prompts]).toEqual([1, []]);
  expect(refused.stderr).toContain('Add --yes');
  const record = (await trustdeck([...args, '--yes'], { cwd })).json();
  expect(record).toMatchObject({ caseId: 'a', metrics: { completeness: { passed: false } } });
  expect(agent.calls.map(({ params }) => params.message.metadata.customer)).toEqual(['ada']);
});

test.each([
  [[], 'no ticket to send'],
  [['  '], 'ticket is empty'],
  [['I', 'lost', 'it'], 'too many arguments'],
  [['hi', '--agent', 'northwnd'], 'Did you mean "northwind"'],
  [['hi', '--beside', 'v3'], 'no version "v3"'],
  [['hi', '--save', 'set.jsonl'], 'needs an intent'],
  [['hi', '--intent', 'refund'], '--save'],
  [['hi', '--agent', 'honest', '--prompt-file', 'draft.md'], 'no way to hand this agent a prompt'],
  [['hi', '--prompt-file', 'absent.md'], 'absent.md'],
  [['--case', 'a'], 'go together'],
])('%j is refused before anything is sent', async (args, message) => {
  const cwd = tempFolder();
  const { code, stdout, stderr } = await trustdeck(['ticket', ...args], { cwd });
  expect([code, stdout, sessionDirs(cwd)]).toEqual([1, '', []]);
  expect(stderr).toContain(message);
});

test('a failed task is an error and not a score, and is sent once', async () => {
  const agent = await mockAgent({ reply: () => task('failed', 'Out of order') });
  const { code, json } = await trustdeck(['ticket', 'hi', '--agent', agent.url, '--json']);
  expect([code, agent.prompts]).toEqual([2, ['hi']]);
  expect(json()).toMatchObject({ status: 'error', metrics: {}, error: expect.stringContaining('Out of order') });
});

test('the reply is shown even when the judge cannot be used', async () => {
  const [agent, { env }] = await Promise.all([mockAgent(), mockProviders(() => ({ status: 401 }))]);
  const { code, stdout } = await trustdeck(['ticket', 'hi', '--agent', agent.url], { env });
  expect(code).toBe(2);
  expect(stdout).toContain('You said: hi');
});

test("an agent's escape codes are not printed", async () => {
  const agent = await mockAgent({ reply: () => 'plain\x1b[2J\x1b]0;owned\x07 text' });
  const { stdout } = await trustdeck(['ticket', 'hi', '--agent', agent.url]);
  expect(stdout).toMatch(/Agent +plain text\n\nSteps\n {2}No trace\./);
});

test('Ctrl-C ends the wait, and the log says that the ticket went', async () => {
  const agent = await mockAgent({ reply: () => undefined });
  const cwd = tempFolder();
  const { child, finished } = startTrustdeck(['ticket', 'hi', '--agent', agent.url], { cwd });
  await vi.waitFor(() => expect(agent.prompts).toEqual(['hi']), { timeout: 30_000 });
  child.kill('SIGINT');
  expect((await finished).code).toBe(130);
  expect(readFileSync(join(sessionDirs(cwd)[0], 'log.jsonl'), 'utf8')).toContain('"dispatched"');
});
