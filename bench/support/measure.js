import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../dist/trustdeck.js', import.meta.url));
export const trustdeck = (args) => [process.execPath, BIN, ...args.split(' ')];

/** Runs `work` in a new folder, with none of the user's keys, preferences or caches. */
export async function inScratch(work) {
  const cwd = mkdtempSync(join(tmpdir(), 'trustdeck-bench-'));
  try {
    return await work({ cwd, env: { PATH: process.env.PATH, HOME: cwd, TRUSTDECK_HOME: cwd, TERM: 'xterm-256color' } });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** A command's wall and CPU seconds and its peak MiB, by GNU time. A verdict's exit code is no fault. */
export async function measure(argv, place) {
  const figures = join(place.cwd, '.time');
  const startedAt = performance.now();
  const child = spawn('/usr/bin/time', ['-q', '-o', figures, '-f', '%U %S %M', ...argv], {
    ...place,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  const wall = (performance.now() - startedAt) / 1000;
  if (![0, 3, 4].includes(code)) throw new Error(`${argv.join(' ')} ended with ${code}:\n${stderr}`);
  const [user, system, kib] = readFileSync(figures, 'utf8').trim().split(' ').map(Number);
  return { wall, cpu: user + system, mib: kib / 1024 };
}

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

/** Takes the measurements in turns, `times` over, so that each meets the same load, and gives their medians. */
export async function sideBySide(times, ...measurements) {
  const taken = measurements.map(() => []);
  for (let turn = 0; turn < times; turn++)
    for (const [at, take] of measurements.entries()) taken[at].push(await take());
  const medianOf = (runs) => (name) => [
    name,
    quantile(
      runs.map((run) => run[name]),
      0.5,
    ),
  ];
  return taken.map((runs) => Object.fromEntries(Object.keys(runs[0]).map(medianOf(runs))));
}

export const report = (name, ...figures) => console.log(`  ${name.padEnd(48)}${figures.join('   ')}`);
export const inWords = ({ wall, cpu, mib }) => `${wall.toFixed(2)} s, ${cpu.toFixed(2)} CPU s, ${mib.toFixed(0)} MiB`;
export const ratio = (a, b) => `${(a / b).toFixed(2)}×`;
export const spreadOf = (ms) =>
  `median ${quantile(ms, 0.5).toFixed(0)} ms, 95th percentile ${quantile(ms, 0.95).toFixed(0)} ms`;
