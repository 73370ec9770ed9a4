// Times `ticket` and `eval` on Northwind's stand-in, start-up and the agent's own process included: node bench/northwind.js
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../dist/trustdeck.js', import.meta.url));
const RUNS = 7;

const cwd = mkdtempSync(join(tmpdir(), 'trustdeck-bench-'));
const env = { ...process.env, NORTHWIND_MODEL: 'builtin', AGENTTRUST_JUDGE_MODEL: 'builtin' };
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(2);

function timed(args) {
  const script = `TIMEFORMAT='%R %U %S'; time "$@" >/dev/null`;
  const { status, stderr } = spawnSync('bash', ['-c', script, 'bash', process.execPath, BIN, ...args], { cwd, env });
  if (status !== 0) throw new Error(String(stderr));
  const [wall, user, system] = String(stderr).trim().split('\n').at(-1).split(' ').map(Number);
  return { wall, cpu: user + system };
}

for (const args of [['ticket', 'I lost my card, what do I do?'], ['eval']]) {
  const runs = Array.from({ length: RUNS }, () => timed(args));
  console.log(`${args[0]}: ${median(runs.map(({ wall }) => wall))} s, ${median(runs.map(({ cpu }) => cpu))} CPU s`);
}
rmSync(cwd, { recursive: true });
