import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/files.ts';
import { run } from './support/tools.ts';

const MOST_MIB = 140;

function packed() {
  const folder = tempFolder();
  run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], { stdio: 'pipe' });
  return join(folder, readdirSync(folder)[0]);
}

test.each([
  ['a packed file', packed],
  ['a git URL', () => `git+${pathToFileURL(process.cwd()).href}`],
])('installed outside the checkout from %s, it runs', { timeout: 1_200_000 }, (_, sourceOf) => {
  const cwd = tempFolder({ 'package.json': '{"private": true}' });
  run('npm', ['install', '--no-audit', '--no-fund', sourceOf()], { cwd, stdio: 'pipe' });
  const trustdeck = (...args) =>
    JSON.parse(run(join(cwd, 'node_modules/.bin/trustdeck'), [...args, '--json'], { cwd, stdio: 'pipe' }));
  expect(trustdeck('pipeline', 'honest').verdict).toBe('pass');
  expect(trustdeck('demo').steps.at(-1).result.causes[0].confirmed).toBe(true);
  expect(Number.parseInt(run('du', ['-sm', 'node_modules'], { cwd }))).toBeLessThan(MOST_MIB);
});
