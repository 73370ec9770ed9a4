import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CalibrationScreen } from '../../screens/calibration/calibration-screen.tsx';
import { rubricExamples } from '../../src/scoring/model-judge/examples.ts';
import { FAIR, labelAll, tableCases } from '../analysis/calibration/support.ts';
import { tempFolder } from '../support/files.ts';
import { judging, mockProviders, pointProvidersAt } from '../support/mock-providers.ts';
import { showScreen } from '../support/screen.tsx';
import { sessionOf } from '../support/sessions.ts';

const withContext = FAIR.trials.map((trial) => ({ ...trial, context: 'Refunds take five days.' }));
const labelled = (workDir) => labelAll(sessionOf(withContext, { workDir }), FAIR.labels);
const showing = (sessions, options) => showScreen(<CalibrationScreen sessions={sessions} />, options);

test('pools sessions, and shows the figures, the matrix and the disagreements at 80×24', async () => {
  const frame = await (await showing([labelled(), labelled()])).sees('2 sessions');
  expect(frame).toMatch(/kappa +0\.400 \(0\.22 to 0\.58\) +100 labels/);
  expect(frame).toMatch(/pass +│ 40 +│ 10/);
  expect(frame).toContain('1 of 30');
  expect(frame.split('\n')).toHaveLength(24);
});

test('four behaviours fit at 80×24', async () => {
  const levels = ['answered', 'clarified', 'partial', 'declined'];
  const table = levels.map((_, row) => levels.map((__, column) => (row === column ? 9 : 1)));
  const { trials, labels } = tableCases(table, levels, 'scope_compliance');
  const frame = await (
    await showing([labelAll(sessionOf(trials), labels, { metric: 'scope_compliance' })])
  ).sees('kappa');
  expect(frame).toMatch(/declined +1 +1 +1 +9/);
  expect(frame).toMatch(/label answered +judge clarified/);
});

test("a disagreement is one key from its case, which shows the label beside the judge's verdict", async () => {
  const { press, sees } = await showing([labelled()]);
  await press('down', 'enter');
  expect(await sees('Reply to case-21')).toMatch(/Judged fail[^]*ana|ana[^]*Judged fail/);
  await press('esc');
  await sees('2 of 15');
});

test('a disagreement becomes a rubric example and leaves the sample, until it is undone', async () => {
  const workDir = tempFolder();
  const { press, sees } = await showing([labelled(workDir)], { workDir });
  await press('e', 'The context says so', 'enter');
  await sees('49 labels');
  expect(rubricExamples(workDir)).toMatchObject([{ label: 'pass', note: 'The context says so' }]);
  await press('e');
  await sees('50 labels');
  expect(rubricExamples(workDir)).toEqual([]);
});

test('another model judges again, and stands beside the first with its cost', async () => {
  const truthOf = ({ prompt }) => FAIR.labels[Number(/case-(\d+)/.exec(prompt)[1])];
  const mock = await mockProviders(judging((metric, call) => (metric === 'groundedness' ? truthOf(call) : undefined)));
  pointProvidersAt(mock.url);
  const { press, sees } = await showing([labelled()]);
  await press('J');
  await sees('Judge 50 replies again with: claude-haiku-4-5');
  await press('enter');
  await sees('has judged every reply');
  const frame = await sees(/\* claude-haiku-4-5 +50\/50 +1\.00 .* 100% +\$0\.\d+/);
  expect(frame).toMatch(/test +50\/50 +0\.40/);
  await press('o');
  expect(await sees('Judge test@1')).toContain('1 of 15');
});

test('a model that cannot be used is an error, and changes nothing', async () => {
  const session = labelled();
  const { press, sees } = await showing([session]);
  await press('J', 'ctrl+u', 'claude-haiku-4-5', 'enter');
  await sees('ANTHROPIC_API_KEY');
  expect([...session.state.judges.keys()]).toEqual(['test@1']);
});

test('labels go out to a file and come in from it', async () => {
  const file = join(tempFolder(), 'labels.csv');
  const from = await showing([labelled()]);
  await from.press('x', 'ctrl+u', file, 'enter');
  await from.sees('Wrote 50 labels');

  const to = await showing([sessionOf(withContext)]);
  await to.sees('Uncalibrated');
  await to.press('i', file, 'enter', 'n');
  await to.sees(/kappa +0\.400/);
});
