import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { InfrastructureError, InputError, codeOf, messageOf } from '../../base/errors.ts';
import { userFolder } from '../../base/locations.ts';
import { lastLine } from './answer.ts';

export const PINNED_RELEASE = '0.27.0';

const PACKAGE = 'agent-evidence-vectors';
const MODULE = 'agent_evidence_vectors';

// Only the wheel's data is read. None of its code runs, so the version of Python does not matter.
const INSTALLERS = [
  'uv pip install --python-version=3.11',
  'python3 -m pip install --ignore-requires-python --no-compile --disable-pip-version-check',
  'pip install --ignore-requires-python --no-compile --disable-pip-version-check',
];

const execute = promisify(execFile);

async function installInto(target: string, requirement: string): Promise<void> {
  const failures: string[] = [];
  for (const [file = '', ...args] of INSTALLERS.map((installer) => installer.split(' '))) {
    try {
      await execute(file, [...args, '--no-deps', '--only-binary=:all:', '--target', target, requirement], {
        cwd: target,
        timeout: 300_000,
      });
      return;
    } catch (error) {
      failures.push(`${file}: ${codeOf(error) === 'ENOENT' ? 'not installed' : lastLine(messageOf(error))}`);
    }
  }
  throw new InfrastructureError(
    `Cannot get ${requirement} (${failures.join('; ')}).`,
    'Check that pip or uv can reach it, or name a copy of the corpus with --vectors DIR.',
  );
}

/** The folder of a release's corpora. The first call gets them through uv or pip; later ones need neither. */
export async function releaseCorpora(release: string, announce: (message: string) => void): Promise<string> {
  if (!/^\d+(\.\d+){2}$/.test(release))
    throw new InputError(`"${release}" is not a release.`, `Give one such as ${PINNED_RELEASE}.`);
  const cached = join(userFolder('cache'), `${PACKAGE}-${release}`);
  if (existsSync(cached)) return cached;
  announce(`Getting ${PACKAGE} ${release}, once, into ${cached}`);
  mkdirSync(userFolder('cache'), { recursive: true });
  const staging = mkdtempSync(`${cached}-partial-`);
  try {
    await installInto(staging, `${PACKAGE}==${release}`);
    if (!existsSync(cached)) renameSync(join(staging, MODULE, 'corpora'), cached);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return cached;
}

/** The corpora of the release that the user's own Python has installed, if it has one. */
export async function installedCorpora(): Promise<string | undefined> {
  // -P keeps the current folder's modules out, and find_spec does not import the package.
  const locate = `import importlib.util as u; print(u.find_spec("${MODULE}").submodule_search_locations[0])`;
  try {
    const { stdout } = await execute('python3', ['-P', '-c', locate], { timeout: 10_000 });
    return join(stdout.trim(), 'corpora');
  } catch {
    return undefined;
  }
}
