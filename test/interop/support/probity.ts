import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../../support/files.ts';
import { installedOnce, pythonWith, run } from './tools.ts';

const AEE_VERIFY = 'github.com/probityai/agent-evidence-vectors/cmd/aee-verify@v0.26.0';

/** A release of Probity's harness: its corpora's folder, and a way to run it that gives its exit status and report. */
export function probity(release) {
  const bin = pythonWith(`probity-${release}`, [`agent-evidence-vectors==${release}`]);
  const folder = run(join(bin, 'python'), ['-c', 'import agent_evidence_vectors as p; print(p.__path__[0], end="")']);
  function harness(...args) {
    const cwd = tempFolder();
    const { status, stdout } = spawnSync(join(bin, 'agent-evidence-vectors'), args, { cwd, encoding: 'utf8' });
    return { status, stdout, report: JSON.parse(readFileSync(join(cwd, 'conformance-report.json'), 'utf8')) };
  }
  return { corpora: join(folder, 'corpora'), harness };
}

/** The command of Probity's Go verifier, or why it cannot be had: not every module proxy serves it. */
export function aeeVerify() {
  try {
    const folder = installedOnce('aee-verify', [AEE_VERIFY], (GOBIN) => {
      mkdirSync(GOBIN, { recursive: true });
      run('go', ['install', AEE_VERIFY], { env: { ...process.env, GOBIN }, stdio: 'pipe' });
    });
    return { command: `${join(folder, 'aee-verify')} -validity-only -json` };
  } catch (error) {
    if (error.code === 'ENOENT' || /403 Forbidden|404 Not Found|410 Gone/.test(error.message))
      return { unavailable: error.message };
    throw error;
  }
}
