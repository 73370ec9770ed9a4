import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const TOOLS = process.env.TRUSTDECK_TEST_TOOLS ?? join(homedir(), '.cache', 'trustdeck-test-tools');

/** The folder of public data sets, or undefined where there is none. */
export const PUBLIC_DATA = process.env.TRUSTDECK_PUBLIC_DATA;

export const run = (command, args, options) =>
  execFileSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 28, ...options });

/** Calls `install(folder)` unless this same `recipe` is already installed, and gives the folder. */
export function installedOnce(name, recipe, install) {
  const folder = join(TOOLS, `${name}-${createHash('sha256').update(recipe.join(' ')).digest('hex').slice(0, 8)}`);
  if (!existsSync(join(folder, '.installed'))) {
    rmSync(folder, { recursive: true, force: true });
    install(folder);
    writeFileSync(join(folder, '.installed'), '');
  }
  return folder;
}

function virtualEnvironment(folder) {
  run('python3', ['-m', 'venv', folder]);
  return join(folder, 'bin');
}

/** The `bin` folder of a Python environment that holds `packages`. */
export function pythonWith(name, packages) {
  const uv = installedOnce('uv', ['uv'], (folder) =>
    run(join(virtualEnvironment(folder), 'pip'), ['install', '-q', 'uv']),
  );
  const environment = installedOnce(name, packages, (folder) => {
    const python = join(virtualEnvironment(folder), 'python');
    run(join(uv, 'bin', 'uv'), ['pip', 'install', '-q', '--python', python, ...packages]);
  });
  return join(environment, 'bin');
}

/** The `bin` folder of a conda-forge environment that holds `packages`. */
export function condaWith(name, packages) {
  const create = (folder) => run('micromamba', ['create', '-qy', '-p', folder, '-c', 'conda-forge', ...packages]);
  return join(installedOnce(name, packages, create), 'bin');
}
