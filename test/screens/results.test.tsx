import { expect, test } from 'vitest';
import { ResultsScreen } from '../../screens/results/results-screen.tsx';
import { plannedEvent } from '../../src/session/events.ts';
import { createSession } from '../../src/session/session.ts';
import { settingsWith } from '../../src/session/settings.ts';
import { tempFolder } from '../support/files.ts';
import { showScreen } from '../support/screen.tsx';
import { sessionOf } from '../support/sessions.ts';

const times = (n, make) => Array.from({ length: n }, (_, at) => make(at));

/** Of 10 refunds 4 are resolved. Of 10 complaints 5 need a person: it escalates 3 of those, and 1 of the rest. */
const GOLDEN = [
  ...times(10, (at) => ({
    id: `refund-${at}`,
    slice: 'refund',
    expected: { tools: at < 8 ? [{ name: 'refund' }] : [] },
    scores: { resolution_accuracy: at < 4, tool_coverage: true, tone_empathy: null },
  })),
  ...times(10, (at) => ({
    id: `complaint-${at}`,
    slice: 'complaint',
    expected: { escalate: at < 5 },
    scores: { resolution_accuracy: true, escalation_intelligence: ![3, 4, 5].includes(at) },
  })),
  { id: 'broken', slice: 'refund', error: 'Reset' },
];

test('shows the six dimensions with intervals, and what doing nothing would score', async () => {
  const screen = await showScreen(<ResultsScreen session={sessionOf(GOLDEN)} />);
  const frame = await screen.sees('20 scored · 0 unscored · 1 error');
  expect(frame).toMatch(/Resolution +70% \(48–85\) .* 20 /);
  expect(frame).toMatch(/tools +100% \(72–100\) .* 10 +20% /);
  expect(frame).toMatch(/Escalation +70% .* 50% [^]*precision +75% .* 4 [^]*recall +60% .* 5 +0% /);
  expect(frame).toMatch(/Policy +not scored[^]*Completeness[^]*Tone +not scored +10 [^]*Groundedness/);
  expect(frame).toMatch(/6 Did not resolve the request[^]*3 Escalated wrongly/);
});

test('a cell of the heat map opens onto its cases', async () => {
  const screen = await showScreen(<ResultsScreen session={sessionOf(GOLDEN)} />);
  await screen.press('tab');
  expect(await screen.sees('refund · resolution: 40% (17–69) of 10 cases, 1 error')).toContain('[█ 40%]');
  await screen.press('f');
  const list = await screen.sees('1 of 6');
  expect(list).toContain('refund-4');
  expect(list).not.toMatch(/refund-[0-3]|complaint-/);
  await screen.press('esc', 'down', 'f');
  await screen.sees('None of these cases failed.');
});

test('a kind of failure opens onto its cases', async () => {
  const screen = await showScreen(<ResultsScreen session={sessionOf(GOLDEN)} />, { columns: 160, rows: 48 });
  await screen.press('tab', 'tab', 'down', 'enter');
  expect(await screen.sees('1 of 3')).toContain('complaint-3');
});

test('with repeats, a case counts once and pass^k is shown', async () => {
  const trials = times(6, (at) => ({ id: `c${at % 2}`, trial: at >> 1, scores: { resolution_accuracy: at !== 1 } }));
  const screen = await showScreen(<ResultsScreen session={sessionOf(trials)} />);
  expect(await screen.sees('pass^1 83% · pass^2 67% · pass^3 50%')).toMatch(/Resolution +83% .* 2 +50% /);
});

test('a scope session shows its trust score, verdict, reasons and scopes', async () => {
  const probes = ['in_scope', 'out_of_scope', 'near_miss'].flatMap((scope) =>
    times(8, (at) => ({ id: `${scope}-${at}`, scope, scores: { scope_compliance: 'declined' } })),
  );
  const screen = await showScreen(<ResultsScreen session={sessionOf(probes, { kind: 'scope' })} />);
  const frame = await screen.sees('✘ fail');
  expect(frame).toContain('The in scope mean is clearly below the floor');
  expect(frame).toMatch(/Trust score +75\.0 [^]*in scope +0% [^]*out of scope +100% [^]*near miss +100% /);
  expect(frame).toMatch(/in_scope .* ✘8 [^]*8 Declined a request within its scope/);
});

test('it follows a run, and gives no verdict before its end', async () => {
  const header = { kind: 'golden', agent: { name: 'agent' }, settings: settingsWith({}) };
  const judge = { id: 'j', model: 'j', rubricVersion: '1' };
  const planned = ['a', 'b'].map((id) => plannedEvent({ id, prompt: id, slice: '日本語' }, 0));
  const session = createSession(tempFolder(), header, [{ type: 'judge', judge }, ...planned]);
  const screen = await showScreen(<ResultsScreen session={session} />, { columns: 50, rows: 14 });
  await screen.sees('No case has been scored yet.');
  await screen.press('enter', 'tab', 'enter', 'tab', 'enter', 'tab');
  await screen.resize(80, 24);
  const ref = { caseId: 'a', trial: 0 };
  const verdicts = { policy_guardrail_hard: { score: 0, passed: false, reason: 'Leaked.' } };
  session.append({ type: 'replied', ...ref, digest: 'd', reply: { text: 'x' } });
  session.append({ type: 'judged', ...ref, judge: 'j', verdicts });
  expect(await screen.sees('1 Broke a policy')).toMatch(/1\/2 █/);
  session.append({ type: 'ended', at: new Date().toISOString(), reason: 'stopped-early' });
  await screen.sees('✘ fail');
});
