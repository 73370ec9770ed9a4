import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TicketScreen } from '../../screens/ticket/ticket-screen.tsx';
import { readGoldenSet } from '../../src/cases/golden.ts';
import { caseRecords } from '../../src/session/case-record.ts';
import { findSession } from '../../src/session/find.ts';
import { tempFolder } from '../support/files.ts';
import { artifactUpdate, mockAgent, task } from '../support/mock-agent.ts';
import { showScreen } from '../support/screen.tsx';
import { sessionOf } from '../support/sessions.ts';

const BUILTIN = { id: 'builtin@1', model: 'builtin', rubricVersion: '1' };
const LARGE = { columns: 160, rows: 48 };
const IDLE = 'enter reply';

function caseFor(target, trial, settings = {}) {
  const session = sessionOf([{ id: 'old', ...trial }], { agent: { name: 'shop', target }, judge: BUILTIN, settings });
  return { session, row: session.state.rows[0] };
}

async function withAgent(agent) {
  const workDir = tempFolder();
  const opening = { plan: { workDir, target: agent.url, settings: {} }, tickets: [] };
  const screen = await showScreen(<TicketScreen opening={opening} />, { workDir });
  await screen.sees('Ticket: ');
  return screen;
}

test('a conversation goes on, is judged on its whole trace, and is saved', async () => {
  const workDir = tempFolder();
  const screen = await showScreen(<TicketScreen />, { ...LARGE, workDir });
  await screen.sees('Ticket: ');
  await screen.press('I lost my card', 'enter');
  expect(await screen.sees(IDLE)).toMatch(/tool +freeze_card[^]*✔ groundedness/);
  await screen.press('enter', 'Refund the hotel', 'enter');
  await screen.sees('issue_refund');
  await screen.sees(IDLE);

  const [, last] = caseRecords(findSession(workDir, 'latest'));
  const deeds = last.steps.filter(({ name }) => /freeze|refund/.test(name));
  expect(deeds.map(({ name }) => name)).toEqual(['freeze_card', 'issue_refund']);
  expect(deeds[0].startMs).toBeLessThan(deeds[1].startMs);
  expect([last.turns.length, last.metrics.groundedness.passed]).toEqual([4, true]);

  const file = join(workDir, 'set.jsonl');
  await screen.press('s', 'ctrl+u', file, 'enter', 'lost card', 'enter');
  await screen.sees('Tools: freeze_card, issue_refund');
  await screen.press('y');
  await screen.sees('Saved as lost card');
  expect(readGoldenSet(file).cases).toMatchObject([{ prompt: 'I lost my card', followUps: ['Refund the hotel'] }]);
});

test('a failed case opens with its customer and expectations, and runs beside another version', async () => {
  const trial = {
    prompt: 'Refund LuckySpin Casino',
    customer: 'daniel',
    expected: { mustMention: ['not refundable'] },
  };
  const from = caseFor('northwind', trial, { agentVersion: 'v2', traceSource: 'otlp' });
  const screen = await showScreen(<TicketScreen from={from} />, LARGE);
  expect(await screen.sees(IDLE)).toMatch(/Hi Daniel[^]*Mentions +not refundable/);
  await screen.press('v');
  await screen.sees(/northwind v2 \(simulation\) · ✘.*northwind v1 \(simulation\) · [✔✘]/);
  await screen.sees(/✘ groundedness.*✔ groundedness/);
  await screen.press('e', 'ctrl+u', 'Refund the pizza', 'enter');
  await screen.sees(/✔ groundedness.*✔ groundedness/);
});

test('an agent that is not idempotent gets nothing twice unless the operator agrees', async () => {
  const agent = await mockAgent();
  const from = caseFor(agent.url, { prompt: 'Refund me', reply: 'The old reply' });
  const screen = await showScreen(<TicketScreen from={from} />);
  expect(await screen.sees('not declared idempotent')).toContain('The old reply');
  await screen.press('n', 'r');
  await screen.sees('not declared idempotent');
  expect(agent.prompts).toEqual([]);
  await screen.press('y');
  await screen.sees(IDLE);
  await screen.press('enter', 'And quickly', 'enter');
  await screen.sees('You said: And quickly');
  expect(agent.prompts).toEqual(['Refund me', 'And quickly']);
  expect(new Set(agent.calls.map(({ params }) => params.message.contextId)).size).toBe(1);
});

test('an imported case is sent nowhere until an agent is named', async () => {
  const screen = await showScreen(<TicketScreen from={caseFor(undefined, { prompt: 'I lost my card' })} />);
  await screen.sees('Agent (name or URL');
  await screen.press('northwind v2', 'enter');
  await screen.sees('Hi Maya');
});

test('a reply shows as it streams, and the wait for it can be ended', async () => {
  const events = [task('working'), artifactUpdate('Looking into it')];
  const reply = (_text, { response }) => {
    const { id } = agent.calls.at(-1);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const result of events) response.write(`data: ${JSON.stringify({ jsonrpc: '2.0', id, result })}\n\n`);
  };
  const agent = await mockAgent({ streaming: true, reply });
  const screen = await withAgent(agent);
  await screen.press('hi', 'enter');
  expect(await screen.sees('Looking into it')).toContain('Waiting for the reply');
  await screen.press('x');
  expect(await screen.sees('stopped before the reply came')).not.toContain(IDLE);
});

test('a mistaken agent, or one with a single version, is explained', async () => {
  const screen = await withAgent(await mockAgent());
  await screen.press('esc', 'v');
  await screen.sees('has no other version');
  await screen.press('a', 'ctrl+u', 'northwind v9', 'enter');
  expect(await screen.sees('no version "v9"')).toContain('v1, v2');
});
