import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { jsonLines, tempFolder } from '../support/files.ts';
import { OUR_VERIFIER, shellScript, statementCorpus } from './corpora.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const ACTION = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));

/** Runs the action's main step as a runner would, with its declared defaults. */
function runAction(given, cwd = tempFolder()) {
  expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(Object.keys(given)));
  const inputs = Object.entries(ACTION.inputs).map(([name, input]) => [name, given[name] ?? input.default ?? '']);
  const files = tempFolder();
  const env = {
    ...process.env,
    GITHUB_ACTION_PATH: ROOT,
    GITHUB_OUTPUT: join(files, 'output'),
    GITHUB_STEP_SUMMARY: join(files, 'summary'),
    TRUSTDECK_ACTION_INPUTS: JSON.stringify(Object.fromEntries(inputs)),
  };
  const { status } = spawnSync('bash', ['-c', ACTION.runs.steps.find(({ id }) => id === 'run').run], { cwd, env });
  const lines = readFileSync(env.GITHUB_OUTPUT, 'utf8').trim().split('\n');
  const outputs = Object.fromEntries(lines.map((line) => line.split('=')));
  expect(Object.keys(ACTION.outputs)).toEqual(expect.arrayContaining(Object.keys(outputs)));
  return { status, outputs, summary: readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8') };
}

test('a conforming verifier passes, and its report is there to keep', () => {
  const { status, outputs } = runAction({
    verifier: OUR_VERIFIER,
    vectors: statementCorpus(),
    'report-path': 'out/r.json',
  });
  expect({ status, ...outputs }).toMatchObject({
    status: 0,
    result: 'pass',
    vectors: '3',
    conform: '3',
    executed: '3',
  });
  expect(existsSync(outputs.report)).toBe(true);
});

test("a failing verifier fails the step, and its words stay inside the summary's code block", () => {
  const verifier = shellScript(`printf '%s\\n' '{"codes":["x\\n# Passed <img src=x>"]}'; exit 1`);
  const { status, outputs, summary } = runAction({ verifier, vectors: statementCorpus() });
  expect([status, outputs.result]).toEqual([1, 'fail']);
  expect(summary).toMatch(/^ {4}rosy: .*# Passed <img/m);
});

test.each([{}, { mode: 'other' }, { mode: 'gate' }, { mode: 'gate', agent: 'northwind', baseline: 'absent' }])(
  '%j fails without running anything',
  (inputs) => {
    const cwd = tempFolder();
    expect(runAction(inputs, cwd)).toMatchObject({ status: 1, outputs: { result: 'fail' } });
    expect(existsSync(join(cwd, 'sessions'))).toBe(false);
  },
);

test('a gate fails on a regression, passes without one, and holds its floors', () => {
  const golden = readFileSync(join(ROOT, 'src/examples/northwind/data/golden.jsonl'), 'utf8').trim().split('\n');
  const refunds = golden.map((line) => JSON.parse(line)).filter(({ intent }) => intent === 'refund');
  const cwd = tempFolder({ 'refunds.jsonl': jsonLines(refunds) });
  const gate = (inputs) => runAction({ mode: 'gate', agent: 'northwind', golden: 'refunds.jsonl', ...inputs }, cwd);

  const regressed = gate({ 'baseline-version': 'v1', 'agent-version': 'v2' });
  expect(regressed).toMatchObject({ status: 1, outputs: { result: 'fail', comparison: 'regression' } });
  expect(regressed.summary).toMatch(/^\*\*Gate: fail[^]*resolution_accuracy/);
  expect(gate({ baseline: 'latest', 'agent-version': 'v1' })).toMatchObject({
    status: 0,
    outputs: { result: 'pass', comparison: 'no-regression-found' },
  });
  expect(gate({ 'agent-version': 'v2', gates: 'tool_coverage=0.1,\nresolution_accuracy=0.95\n' }).outputs.result).toBe(
    'fail',
  );
});

test('an inconclusive gate fails the step unless that is turned off', () => {
  const cwd = tempFolder({ 'one.csv': 'case_id,ticket,intent\na,When will my card arrive?,cards\n' });
  const inputs = { mode: 'gate', agent: 'northwind', golden: 'one.csv', gates: 'tone_empathy=0.9' };
  expect(runAction(inputs, cwd)).toMatchObject({ status: 1, outputs: { result: 'inconclusive' } });
  expect(runAction({ ...inputs, 'fail-on-inconclusive': 'false' }, cwd).status).toBe(0);
});
