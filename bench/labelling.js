// Times the label commands, and the audit screen's keys, on sessions of the given sizes: node bench/labelling.js 1000
// It needs bash, and util-linux's `script` for a terminal.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { quote } from 'shell-quote';

const BIN = fileURLToPath(new URL('../dist/trustdeck.js', import.meta.url));
const KEYS = 60;

const commandLine = (args) => quote([process.execPath, BIN, ...args.split(' ')]);

function cpuSeconds(args, options) {
  const timed = `TIMEFORMAT='%U %S'; time ${commandLine(args)} >/dev/null`;
  const { status, stderr } = spawnSync('bash', ['-c', timed], { ...options, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const [user, system] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return `${(user + system).toFixed(2)} CPU s`;
}

function spreadOf(times) {
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)].toFixed(0);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`;
}

async function keyTimes(options) {
  const command = `stty cols 80 rows 24; ${commandLine('label latest --metric groundedness --annotator ana')}`;
  const terminal = spawn('script', ['-qfec', command, '/dev/null'], options);
  let shown = '';
  terminal.stdout.setEncoding('utf8').on('data', (text) => (shown += text));
  async function until(isMet) {
    while (!isMet()) {
      if (terminal.exitCode !== null) throw new Error(shown);
      await sleep(1);
    }
  }
  const sessions = join(options.cwd, 'sessions');
  const folder = join(sessions, readdirSync(sessions)[0], 'labels');
  const stored = () => readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  const [written, redrawn] = [[], []];
  await until(() => shown.includes('Case 1'));
  for (let key = 1; key <= KEYS; key++) {
    await sleep(200);
    const [before, drawn, start] = [stored(), shown.length, performance.now()];
    terminal.stdin.write('p');
    await until(() => stored() > before);
    written.push(performance.now() - start);
    // Only changes are drawn, so the next output is the next case.
    await until(() => shown.length > drawn);
    redrawn.push(performance.now() - start);
  }
  terminal.stdin.write('q');
  await once(terminal, 'exit');
  return { 'key to label written': spreadOf(written), 'key to label synced and next case': spreadOf(redrawn) };
}

async function measure(size) {
  const cwd = mkdtempSync(join(tmpdir(), 'trustdeck-bench-'));
  const options = { cwd, env: { ...process.env, TRUSTDECK_HOME: cwd, TERM: 'xterm' } };
  const write = (name, length, rowOf) =>
    writeFileSync(join(cwd, name), Array.from({ length }, (_, at) => JSON.stringify(rowOf(at))).join('\n'));
  const label = (at) => ({ case_id: `c${at}`, metric: 'groundedness', label: at % 21 < 15 ? 'pass' : 'fail' });
  write('replies.jsonl', size, (at) => ({
    case_id: `c${at}`,
    prompt: `Question ${at} about my card?`,
    reply: `Answer ${at}. ${'Some words here. '.repeat(12)}`,
    scores: { groundedness: Number(at % 21 < 14), completeness: at % 2, tone_empathy: (at % 3) / 2 },
  }));
  write('some.jsonl', 200, label);
  write('all.jsonl', size, label);
  const timed = (args) => cpuSeconds(args, options);
  try {
    timed('import replies.jsonl');
    return {
      'labels import, 200': timed('labels import latest some.jsonl --annotator bo --mode audit'),
      'calibrate, 200 labels': timed('calibrate latest'),
      'label --draw 50': timed('label latest --draw 50'),
      ...(await keyTimes(options)),
      'labels import, every case': timed('labels import latest all.jsonl --annotator cy --mode audit'),
      'calibrate, every case labelled': timed('calibrate latest'),
      'labels export, every case': timed('labels export latest --out labels.csv'),
    };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

for (const size of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 100_000]) {
  console.log(`${size} cases`);
  for (const [name, figure] of Object.entries(await measure(size))) console.log(`  ${name.padEnd(36)}${figure}`);
}
