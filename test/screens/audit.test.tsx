import { expect, test } from 'vitest';
import { AuditScreen } from '../../screens/audit/audit-screen.tsx';
import { Session } from '../../src/session/session.ts';
import { FAIR, labelAll, unfinishedRun } from '../analysis/calibration/support.ts';
import { tempFolder } from '../support/files.ts';
import { showScreen } from '../support/screen.tsx';
import { sessionOf } from '../support/sessions.ts';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';

const agent = { name: 'sophie', version: 'v7-secret' };
const onDisk = ({ dir }) => new Session(dir).state.rows.flatMap((row) => row.labels);
const caseShown = (frame) => /Prompt of (\S+)/.exec(frame)[1];

async function auditing(trials, size) {
  const session = sessionOf(trials, { agent });
  return { session, ...(await showScreen(<AuditScreen session={session} annotator="ana" />, size)) };
}

test('hides the verdict and the version until the key is pressed, and has the label on disk by the next case', async () => {
  const { session, sees, press } = await auditing(FAIR.trials);
  const blind = await sees('Case 1');
  expect(blind).not.toMatch(/v7-secret|Judged/);
  await press('f');
  expect(await sees('Case 2')).toMatch(/Last one: (✔ both fail|✘ you fail, judge pass) · Judged .*v7-secret/);
  expect(onDisk(session)).toMatchObject([
    { caseId: caseShown(blind), label: 'fail', mode: 'audit', annotator: 'ana', probability: expect.any(Number) },
  ]);
});

test('keys typed ahead each label a case of their own', async () => {
  const { session, sees, press } = await auditing(FAIR.trials);
  await press('ppfsp');
  expect(await sees('Case 6')).toContain('4 labelled · 1 skipped · 16 more for a first estimate');
  expect(new Set(onDisk(session).map(({ caseId }) => caseId)).size).toBe(5);
});

test('going back changes a label and keeps its note, and a skipped case stays blind', async () => {
  const { session, sees, press } = await auditing(FAIR.trials);
  await press('n', 'Unsure', 'enter', 'p', 's', 'b');
  expect(await sees('This one: skipped')).not.toMatch(/v7-secret|Judged/);
  await press('b');
  await sees('p [pass]');
  await press('f', 'p');
  await sees('Case 3');
  expect(onDisk(session).map(({ label, note, revised }) => ({ label, note, revised }))).toEqual(
    expect.arrayContaining([{ label: 'fail', note: 'Unsure', revised: true }, { label: 'pass' }]),
  );
});

test('opens on the metric that was audited last', async () => {
  const session = labelAll(sessionOf([{ scores: { completeness: true, groundedness: true } }]), ['pass']);
  await (await showScreen(<AuditScreen session={session} />)).sees('audit · groundedness');
});

test('counts on from the labels given earlier', async () => {
  const session = labelAll(sessionOf(FAIR.trials), ['pass', 'fail']);
  await (await showScreen(<AuditScreen session={session} annotator="ana" />)).sees('Case 3');
});

test('says that an unfinished run is sampled only in part', async () => {
  const { session } = unfinishedRun(10, 40);
  await (await showScreen(<AuditScreen session={session} />)).sees('samples only the 10 of 50 trials done so far');
});

test('tone takes a level, and says so to a press of p', async () => {
  const { session, sees, press } = await auditing([{ scores: { tone_empathy: 'warm' } }]);
  const [, key] = /(\d) curt/.exec(await sees('curt'));
  await press('p');
  await sees(`${key} for curt`);
  await press(key);
  expect(await sees('No case is left')).toContain('✘ you curt, judge warm');
  expect(onDisk(session)).toMatchObject([{ label: 'curt' }]);
});

test('at 80×24 a long reply takes the room that it needs, and a longer one says what is unread', async () => {
  const withReply = (words) => [{ reply: `${'word '.repeat(words)}THE END`, scores: { groundedness: true } }];
  expect((await (await auditing(withReply(200))).sees('THE END')).split('\n')).toHaveLength(24);

  const { sees, press } = await auditing(withReply(400));
  expect(await sees(/space: \d+ more lines/)).not.toContain('THE END');
  await press('space');
  expect(await sees('THE END')).not.toContain('more line');
});

test('the rubric and the trace are a key away, and neither shows the verdict', async () => {
  const steps = [{ kind: 'tool', name: 'issue_refund', arguments: {}, error: 'non_refundable' }];
  const { session, sees, press } = await auditing([{ steps, scores: { groundedness: false } }]);
  await sees('FAILED: non_refundable');
  await press('r', 'p');
  await sees('╭ Rubric');
  await press('esc', 't');
  expect(await sees(/trustdeck · trace/)).not.toMatch(/v7-secret|Judged|groundedness|trace of/);
  await press('esc');
  await sees('Case 1');
  expect(onDisk(session)).toEqual([]);
});

test("a teammate's labels show up unasked, and can be given a second opinion", async () => {
  const { session, sees, press } = await auditing(FAIR.trials);
  labelAll(new Session(session.dir), FAIR.labels.slice(0, 30), { annotator: 'bo' });
  await sees(/30 labelled · about \d+ more for κ/);
  await press('o');
  const second = caseShown(await sees('second opinions'));
  await press('p');
  await sees('Case 2');
  const given = onDisk(session).filter(({ caseId }) => caseId === second);
  expect(given.map(({ annotator }) => annotator)).toEqual(['bo', 'ana']);
});

test.skipIf(!HAS_TMUX)('two people audit one session in real terminals, and nothing is lost', async () => {
  const cwd = tempFolder();
  const session = sessionOf(FAIR.trials, { workDir: cwd, agent });
  const terminals = ['ana', 'bo'].map((name) => inTerminal(['label', 'latest', '--annotator', name], { cwd }));
  await Promise.all(terminals.map(({ sees }) => sees('Case 1')));
  for (const { press } of terminals) press('pfpfpfpfpfpf');
  await Promise.all(terminals.map(({ sees }) => sees('Case 13')));
  const [{ press, sees }] = terminals;
  press('c');
  await sees(/kappa +-?\d\.\d{3}/);
  press('q');
  // Both may have drawn the same case.
  const cases = new Set(onDisk(session).map(({ caseId }) => caseId)).size;
  expect(await sees('exit 0')).toContain(`groundedness: ${cases} labelled`);
  await sees(/labelled.*\n.*trustdeck calibrate latest/);
  const names = onDisk(session).map(({ annotator }) => annotator);
  expect(names.sort().join(' ')).toBe(`${'ana '.repeat(12)}${'bo '.repeat(12)}`.trim());
});
