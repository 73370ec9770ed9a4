// Times `compare` on two sessions of each given size, in 10 intents and on 8 metrics: node bench/compare.js 1000 100000
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../dist/trustdeck.js', import.meta.url));
const TELL_USAGE = 'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';
const METRICS = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
const NOISE = 0.05;

function trustdeck(cwd, ...args) {
  const options = { cwd, encoding: 'utf8', stdio: ['ignore', 'ignore', 'pipe'] };
  const { status, stderr } = spawnSync(process.execPath, ['--import', TELL_USAGE, BIN, ...args], options);
  if (status !== 0 && status !== 3) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split('\n').at(-1));
  return `${((userCPUTime + systemCPUTime) / 1e6).toFixed(2)} CPU s, ${Math.round(maxRSS / 1024)} MiB`;
}

function recording(size, version) {
  const rows = Array.from({ length: size }, (_, at) => ({
    case_id: `case-${at}`,
    intent: `intent-${at % 10}`,
    prompt: `Ticket ${at}. ${'My card was charged twice, and I want help. '.repeat(4)}`,
    reply: `Reply ${at} of ${version}. ${'We are looking into it. '.repeat(8)}`,
    scores: Object.fromEntries(METRICS.map((metric) => [metric, Number(Math.random() > NOISE)])),
  }));
  return rows.map((row) => JSON.stringify(row)).join('\n');
}

for (const size of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000]) {
  const cwd = mkdtempSync(join(tmpdir(), 'trustdeck-bench-'));
  try {
    for (const version of ['v1', 'v2']) {
      writeFileSync(join(cwd, 'replies.jsonl'), recording(size, version));
      trustdeck(cwd, 'import', 'replies.jsonl', '--run-label', version);
    }
    console.log(`compare --json, ${size} cases: ${trustdeck(cwd, 'compare', 'v1', 'v2', '--json')}`);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
