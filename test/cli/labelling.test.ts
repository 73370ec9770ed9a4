import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Session } from '../../src/session/session.ts';
import { FAIR, labelAll } from '../analysis/calibration/support.ts';
import { trustdeck } from '../support/cli.ts';
import { jsonLines, tempFolder } from '../support/files.ts';
import { sessionOf } from '../support/sessions.ts';

function workbench() {
  const cwd = tempFolder();
  const session = sessionOf(FAIR.trials, { workDir: cwd, agent: { name: 'agent', version: 'v7-secret' } });
  const labels = () => new Session(session.dir).state.rows.flatMap((row) => row.labels);
  return {
    cwd,
    session,
    labels,
    run: (line) => trustdeck(line.split(' '), { cwd, env: { TRUSTDECK_ANNOTATOR: 'ana' } }),
  };
}

test('a script draws blind cases, and their labels keep the chance of the draw', async () => {
  const { cwd, run, labels } = workbench();
  const drawn = await run('label latest --draw 3 --json');
  expect(drawn.stdout).not.toMatch(/v7-secret|Judged|probability|"pass"|"fail"/);
  const [first, ...rest] = drawn.json();
  expect((await run(`label latest --case ${first.case_id} --label F --mode audit --json`)).json()).toMatchObject({
    label: 'fail',
    verdict: expect.stringMatching(/pass|fail/),
  });
  writeFileSync(join(cwd, 'filled.jsonl'), jsonLines(rest.map((row) => ({ ...row, label: 'pass' }))));
  await run('labels import latest filled.jsonl');
  expect(labels()).toMatchObject(
    Array(3).fill({ mode: 'audit', annotator: 'ana', probability: expect.closeTo(0.02, 2) }),
  );
});

test('a chosen case takes a review label, but no audit label', async () => {
  const { run, labels } = workbench();
  expect(await run('label latest --case case-3 --label fail --mode audit')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('was not drawn'),
  });
  await run('label latest --case case-3 --label fail --note Invented');
  expect(labels()).toMatchObject([{ caseId: 'case-3', mode: 'review', note: 'Invented' }]);
  await run('label latest --case case-3 --remove');
  expect(labels()).toEqual([]);
});

test('labels survive a trip through CSV, and formulas stay text', async () => {
  const [from, to] = [workbench(), workbench()];
  labelAll(from.session, FAIR.labels, { note: '=1+1, "quoted"\nand more' });
  const file = join(from.cwd, 'labels.csv');
  await from.run(`labels export latest --out ${file}`);
  expect(readFileSync(file, 'utf8')).toContain(`"'=1+1`);
  await to.run(`labels import latest ${file}`);
  expect(to.labels()).toEqual(from.labels());
  const pair = [expect.any(Number), expect.any(Number)];
  expect((await to.run('calibrate latest --json')).json().metrics.groundedness).toMatchObject({
    n: 50,
    agreement: 0.7,
    kappa: expect.closeTo(0.4, 9),
    kappaInterval: pair,
    confusion: [
      [20, 5],
      [10, 15],
    ],
    corrected: { rate: expect.closeTo(0.5, 9), interval: pair },
  });
});

test('a script promotes a disagreement, withdraws it, and picks the judge to detail', async () => {
  const { session, run } = workbench();
  labelAll(session, FAIR.labels);
  const measured = async (flags = '') => (await run(`calibrate latest --json${flags}`)).json().metrics.groundedness;
  const promote = `labels promote latest --metric groundedness --case ${(await measured()).disagreements[0].caseId}`;
  expect((await run(promote)).stdout).toContain('trustdeck judge latest --judge-model test');
  expect(await measured(' --judge test')).toMatchObject({ judge: 'test@1', n: 49, labels: { examples: 1 } });
  await run(`${promote} --remove`);
  expect((await measured()).n).toBe(50);
  expect(await run('calibrate latest --judge other')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('test@1'),
  });
});

test('processes that label one session at once lose nothing', async () => {
  const { cwd, run, labels } = workbench();
  const parts = ['ana', 'bo'].flatMap((annotator) => [0, 25].map((start) => ({ annotator, start })));
  await Promise.all(
    parts.map(({ annotator, start }) => {
      const rows = Array.from({ length: 25 }, (_, index) => ({
        case_id: `case-${start + index}`,
        metric: 'groundedness',
        label: 'pass',
        annotator,
      }));
      writeFileSync(join(cwd, `${annotator}${start}.jsonl`), jsonLines(rows));
      return run(`labels import latest ${annotator}${start}.jsonl`);
    }),
  );
  expect(labels()).toHaveLength(100);
});
