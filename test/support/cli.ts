import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { tempFolder } from './files.ts';

export const BIN = fileURLToPath(new URL('../../dist/trustdeck.js', import.meta.url));

/** Starts the built command without a terminal. `finished` gives its exit code and output. */
export function startTrustdeck(args, { cwd = tempFolder(), env = {} } = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  const finished = new Promise((resolve) => {
    child.on('close', (code) => resolve({ ...output, code, json: () => JSON.parse(output.stdout) }));
  });
  return { child, output, finished };
}

export const trustdeck = (args, options) => startTrustdeck(args, options).finished;
