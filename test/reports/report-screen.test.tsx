import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CompareScreen } from '../../screens/compare/compare-screen.tsx';
import { ReportScreen } from '../../screens/report/report-screen.tsx';
import { showScreen } from '../support/screen.tsx';
import { regressedPair } from './support.ts';

function onlyReport(workDir) {
  const [name, ...others] = readdirSync(join(workDir, 'reports'));
  expect(others).toEqual([]);
  return readFileSync(join(workDir, 'reports', name), 'utf8');
}

async function answer(screen, question, ...keys) {
  await screen.sees(question);
  await screen.press(...keys, 'enter');
}

test('a comparison writes its incident report', async () => {
  const { workDir, baseline, candidate } = regressedPair();
  const screen = await showScreen(<CompareScreen baseline={baseline} candidate={candidate} />, { workDir });
  await screen.press('w');
  await answer(screen, 'report v2 against v1', 'down');
  await answer(screen, 'Write to:');
  await screen.sees('✔ written');
  expect(onlyReport(workDir)).toMatch(/^# Regression/);
});

test('the ROI asks for volumes and costs, and refuses what is no amount', async () => {
  const { workDir, candidate } = regressedPair();
  const screen = await showScreen(<ReportScreen session={candidate} />, { workDir });
  await answer(screen, 'return on investment', 'end', 'up');
  await answer(screen, 'Tickets a month', 'many');
  await answer(screen, '"many" is not an amount');
  await answer(screen, 'Tickets a month', '600');
  await answer(screen, 'by a person', '$7');
  for (const question of ['by the agent', 'wrong answer', 'Write to:']) await answer(screen, question);
  await screen.sees('✔ written');
  expect(onlyReport(workDir)).toMatch(/\| 600 \| given \|\n.*\| \$7\.00 \| given \|\n.*an example/);
});
