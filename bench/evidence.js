// The conformance harness beside Probity's, and sealing. It needs Python 3.11, and Go for aee-verify.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote } from 'shell-quote';
import { writeReplies } from './support/inputs.js';
import { BIN, inScratch, inWords, measure, ratio, report, sideBySide, trustdeck } from './support/measure.js';

const CASES = 10_000;
const AEE_VERIFY = 'github.com/probityai/agent-evidence-vectors/cmd/aee-verify@v0.26.0';

async function bothHarnesses(name, verifier, times, place) {
  const through = (harness) => async () => {
    // Exit 1 is a verifier that fails vectors, which is no fault of the harness.
    const line = `${quote([...harness, ...(verifier ? ['--verifier', verifier] : [])])} || [ $? = 1 ]`;
    const figures = await measure(['bash', '-c', line], place);
    const { totals } = JSON.parse(readFileSync(join(place.cwd, 'conformance-report.json'), 'utf8'));
    rmSync(join(place.cwd, 'conformance-report.json'));
    return { ...figures, passed: totals.pass };
  };
  const probity = ['python/bin/agent-evidence-vectors'];
  const [ours, theirs] = await sideBySide(times, through(trustdeck('conformance')), through(probity));
  report(`${name}: ours`, inWords(ours), `${ours.passed} pass`, `${ratio(theirs.wall, ours.wall)} as fast`);
  report(`${name}: Probity's`, inWords(theirs), `${theirs.passed} pass`);
}

async function conformance(place) {
  // Installers need the user's own settings for registries.
  const installing = {
    cwd: place.cwd,
    env: { ...process.env, TRUSTDECK_HOME: place.cwd, GOBIN: place.cwd },
    stdio: 'pipe',
  };
  execFileSync('python3', ['-m', 'venv', 'python'], installing);
  execFileSync('python/bin/pip', ['install', 'agent-evidence-vectors==0.27.0'], installing);
  execFileSync(process.execPath, [BIN, 'conformance'], installing);
  await bothHarnesses('288 vectors, in process', undefined, 9, place);
  // A verifier that costs nothing and one that costs much: a native one lies between them.
  await bothHarnesses('printf as verifier', `printf '{}\\n%.0s'`, 5, place);
  await bothHarnesses(
    'trustdeck-verify',
    quote([process.execPath, join(dirname(BIN), 'trustdeck-verify.js')]),
    1,
    place,
  );
  const { status, error, stderr } = spawnSync('go', ['install', AEE_VERIFY], installing);
  if (status === 0) await bothHarnesses('aee-verify', './aee-verify -validity-only -json', 5, place);
  else
    report(
      'aee-verify',
      `not installed: ${String(error?.message ?? stderr)
        .trim()
        .split('\n')
        .at(-1)
        .trim()}`,
    );
}

function sessionFrom(args, place) {
  const [node, ...argv] = trustdeck(`${args} --json`);
  return JSON.parse(spawnSync(node, argv, place).stdout).path;
}

/** A real run of Northwind, with its traces and verdicts, its cases copied under new ids. */
function tracedSession(place) {
  const dir = sessionFrom('eval', place);
  const log = join(dir, 'log.jsonl');
  const events = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const ids = [...new Set(events.flatMap(({ caseId }) => caseId ?? []))];
  const copiesOf = (event) =>
    Array.from({ length: Math.ceil((CASES - ids.indexOf(event.caseId)) / ids.length) }, (_, copy) => {
      return { ...event, caseId: `${event.caseId}-${copy}` };
    });
  const copied = events.flatMap((event) => (event.caseId ? copiesOf(event) : event));
  writeFileSync(log, copied.map((event) => `${JSON.stringify(event)}\n`).join(''));
  return dir;
}

async function sealing(name, dir, place) {
  const run = (command) => measure([...trustdeck(command), dir], place);
  function sealAnew() {
    rmSync(join(dir, 'seal'), { recursive: true, force: true });
    return run('seal');
  }
  const [seal, verify] = await sideBySide(5, sealAnew, () => run('verify'));
  const size = `${Math.round(statSync(join(dir, 'log.jsonl')).size / 2 ** 20)} MiB`;
  report(`seal 10,000 ${name} (${size})`, inWords(seal));
  report(`verify 10,000 ${name} (${size})`, inWords(verify));
}

export default async function evidence() {
  await inScratch(async (place) => {
    await conformance(place);
    await sealing('imported cases', sessionFrom(`import ${writeReplies(place, CASES)}`, place), place);
    await sealing('traced tickets', tracedSession(place), place);
  });
}
