// Times the conformance harness beside Probity's, and sealing. It needs Python 3.11, and Go for aee-verify.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { quote } from 'shell-quote';

const built = (name) => [process.execPath, fileURLToPath(new URL(`../dist/${name}.js`, import.meta.url))];
const TRUSTDECK = built('trustdeck');
const PROBITY = ['python/bin/agent-evidence-vectors'];
const CASES = 10_000;

/** The medians of wall and CPU seconds for each command. They take turns, so that other load weighs on all alike. */
function timed(commands, rounds, options, before) {
  const samples = commands.map(() => []);
  for (let round = 0; round < rounds; round++) {
    before?.();
    for (const [at, command] of commands.entries()) {
      const line = `TIMEFORMAT='%R %U %S'; time ${quote(command)} >/dev/null`;
      const { status, stderr } = spawnSync('bash', ['-c', line], options);
      if (status !== 0 && !options.mayFail) throw new Error(`${quote(command)} exited with ${status}: ${stderr}`);
      const [wall, user, system] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
      samples[at].push({ wall, cpu: user + system, totals: options.totalsOf?.() });
    }
  }
  const median = (runs, name) => runs.map((run) => run[name]).sort((a, b) => a - b)[runs.length >> 1];
  return samples.map((runs) => ({ ...runs[0], wall: median(runs, 'wall'), cpu: median(runs, 'cpu') }));
}

const seconds = ({ wall, cpu }) => `${wall.toFixed(2)} s (${cpu.toFixed(2)} CPU s)`;

function sideBySide(title, verifier, rounds, options) {
  const flags = verifier ? ['--verifier', verifier] : [];
  const totalsOf = () => JSON.parse(readFileSync(join(options.cwd, 'conformance-report.json'), 'utf8')).totals;
  const commands = [
    [...TRUSTDECK, 'conformance', ...flags],
    [...PROBITY, ...flags],
  ];
  const [ours, theirs] = timed(commands, rounds, { ...options, mayFail: true, totalsOf });
  const passes = `${ours.totals.pass} and ${theirs.totals.pass} of ${ours.totals.vectors} pass`;
  console.log(
    `  ${title}: Trustdeck ${seconds(ours)}, Probity ${seconds(theirs)}: ${(theirs.wall / ours.wall).toFixed(1)}×; ${passes}`,
  );
}

function benchConformance(options) {
  execFileSync('python3', ['-m', 'venv', 'python'], options);
  execFileSync('python/bin/pip', ['install', '-q', 'agent-evidence-vectors==0.27.0'], options);
  execFileSync(TRUSTDECK[0], [TRUSTDECK[1], 'conformance'], options);
  console.log("Probity's default corpus, release 0.27.0");
  sideBySide("each harness's own verifier", undefined, 9, options);
  sideBySide('printf as the verifier, which leaves the cost of the harness', `printf '{}\\n%.0s'`, 5, options);
  sideBySide('trustdeck-verify as the verifier', quote(built('trustdeck-verify')), 1, options);
  const go = spawnSync(
    'go',
    ['install', 'github.com/probityai/agent-evidence-vectors/cmd/aee-verify@v0.26.0'],
    options,
  );
  if (go.status === 0) sideBySide('aee-verify', './aee-verify -validity-only -json', 5, options);
  else
    console.log(
      `  aee-verify: not measured, as it could not be installed (${(go.error?.message ?? go.stderr).trim().split('\n').at(-1).trim()})`,
    );
}

const sessionFrom = (args, options) =>
  JSON.parse(spawnSync(TRUSTDECK[0], [TRUSTDECK[1], ...args, '--json'], options).stdout).path;

function importedSession(options) {
  const reply = 'Your refund was issued today and should reach your card in five to ten working days. '.repeat(3);
  const rows = Array.from({ length: CASES }, (_, at) => {
    const scores = { groundedness: at % 9 ? 1 : 0, completeness: at % 5 ? 1 : 0 };
    return JSON.stringify({ case_id: `case-${at}`, prompt: `Where is the refund for order ${at}?`, reply, scores });
  });
  writeFileSync(join(options.cwd, 'replies.jsonl'), rows.join('\n'));
  return sessionFrom(['import', 'replies.jsonl'], options);
}

/** A real run of Northwind, with its traces and verdicts, its cases copied under new ids. */
function tracedSession(options) {
  const dir = sessionFrom(['eval', '--judge-model', 'builtin'], options);
  const log = join(dir, 'log.jsonl');
  const events = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const ids = [...new Set(events.flatMap(({ caseId }) => caseId ?? []))];
  const copies = ({ caseId }) => Math.ceil((CASES - ids.indexOf(caseId)) / ids.length);
  const lines = events.flatMap((event) =>
    event.caseId
      ? Array.from({ length: copies(event) }, (_, copy) => ({ ...event, caseId: `${event.caseId}-${copy}` }))
      : [event],
  );
  writeFileSync(log, lines.map((event) => `${JSON.stringify(event)}\n`).join(''));
  return dir;
}

function benchSeal(title, dir, options) {
  const unseal = () => rmSync(join(dir, 'seal'), { recursive: true, force: true });
  const commands = ['seal', 'verify'].map((name) => [...TRUSTDECK, name, dir]);
  const [seal, verify] = timed(commands, 5, options, unseal);
  const mib = Math.round(statSync(join(dir, 'log.jsonl')).size / 2 ** 20);
  console.log(`  ${title} (${mib} MiB): seal ${seconds(seal)}, verify ${seconds(verify)}`);
}

export async function benchEvidence() {
  const cwd = mkdtempSync(join(tmpdir(), 'trustdeck-bench-'));
  const options = { cwd, encoding: 'utf8', stdio: 'pipe', env: { ...process.env, TRUSTDECK_HOME: cwd, GOBIN: cwd } };
  try {
    benchConformance(options);
    console.log(`Sessions of ${CASES.toLocaleString('en')} cases`);
    benchSeal('imported replies with scores', importedSession(options), options);
    benchSeal("Northwind's tickets with traces", tracedSession(options), options);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
