import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { tempFolder } from '../support/files.ts';
import { condaWith } from './support/tools.ts';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const ACTION = read('action.yml');

/** actionlint's findings on a workflow with these steps, in a repository that holds the action. */
function findings(steps, on = 'pull_request') {
  const bin = condaWith('actionlint', ['actionlint', 'shellcheck']);
  const cwd = tempFolder({
    '.git/HEAD': '',
    'trustdeck/action.yml': ACTION,
    '.github/workflows/check.yml': stringify({ on, jobs: { check: { 'runs-on': 'ubuntu-latest', steps } } }),
  });
  const env = { PATH: [bin, process.env.PATH].join(delimiter) };
  const { status, stdout, stderr } = spawnSync(join(bin, 'actionlint'), ['-oneline'], { cwd, env, encoding: 'utf8' });
  return status === 0 ? '' : stdout + stderr || 'actionlint did not run';
}

test("the manual's workflow steps are sound, and a misspelt input is not", () => {
  const examples = [...read('docs/evidence.md').matchAll(/```yaml\n([^]*?)```/g)].flatMap(([, text]) => parse(text));
  expect(examples.filter(({ uses }) => uses === './trustdeck').length).toBeGreaterThan(1);
  expect(findings(examples)).toBe('');
  expect(findings([{ uses: './trustdeck', with: { verifer: 'x' } }])).toContain('"verifer" is not defined');
});

// actionlint reads only a composite action's interface, so its steps are put in a workflow with the same inputs.
test("the action's own steps and outputs are sound", () => {
  const { inputs, outputs, runs } = parse(ACTION);
  const declared = Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: 'string' }]));
  const env = Object.fromEntries(Object.entries(outputs).map(([name, { value }]) => [name, value]));
  expect(findings([...runs.steps, { run: 'true', env }], { workflow_call: { inputs: declared } })).toBe('');
});
