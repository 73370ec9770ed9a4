import { appendFileSync, chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { planConformance } from '../../src/evidence/conformance/plan.ts';
import { runConformance } from '../../src/evidence/conformance/run.ts';
import { startTrustdeck, trustdeck } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { OUR_VERIFIER, chainCorpus, shellScript, statementCorpus } from './corpora.ts';

const conform = async (request) => runConformance(await planConformance(request, () => {}));
const reasonsOf = (report) => report.vectors.flatMap((row) => row.reasons).join('\n');

/** Waits until none of the processes whose ids a script noted is left. */
async function expectEnded(file) {
  const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const pids = readFileSync(file, 'utf8').match(/\d+/g) ?? [];
  await vi.waitFor(() => expect(pids.filter(isAlive)).toEqual([]), { timeout: 20_000 });
}

test('the command prints a row a vector and the totals, and writes the report', async () => {
  const cwd = tempFolder();
  const { code, stdout } = await trustdeck(
    ['conformance', '--vectors', statementCorpus(), '--verifier', OUR_VERIFIER],
    {
      cwd,
      env: { AEE_SUBSTRATE_KEYS: 'a-policy-that-must-not-reach-the-keyless-pass' },
    },
  );
  expect(stdout).toMatch(/intact +PASS.*\nnew-root +PASS.*\nrosy +PASS/);
  expect(stdout).toMatch(/totals: 3 vectors, 3 pass, 0 fail; report written to conformance-report.json\n$/);
  expect(code).toBe(0);
  expect(JSON.parse(readFileSync(join(cwd, 'conformance-report.json'), 'utf8'))).toMatchObject({
    rail: 'external',
    verifier: { vectorsExecuted: 3 },
    totals: { vectors: 3, conform: 3, suiteRefusals: 0 },
  });
});

test('with no verifier named, our own runs both kinds of corpus', async () => {
  expect(await conform({ vectors: statementCorpus() })).toMatchObject({ rail: 'reference', totals: { pass: 3 } });
  expect((await conform({ vectors: chainCorpus() })).totals).toMatchObject({ pass: 2, fail: 0 });
});

test('other reason codes fail a row that still conforms', async () => {
  const verifier = shellScript(
    `out=$(${OUR_VERIFIER} "$1"); code=$?; echo starting; echo "$out" | sed s/batch-root/tree/g; exit $code`,
  );
  const { totals } = await conform({ vectors: statementCorpus(), verifier });
  expect(totals).toMatchObject({ conform: 3, reasonParityMismatch: 1, fail: 1 });
});

describe('a verifier is failed, and not replaced, when it', () => {
  test.each([
    ['always says yes', `echo '{"verdict":"valid","result":"fail"}'`, 'verdict: expected "invalid", observed "valid"'],
    ['crashes', 'kill -SEGV $$', 'crashed with SIGSEGV'],
    ['floods stdout', 'yes', 'more than 4 MiB'],
    ['floods stderr', 'yes >&2', 'more than 4 MiB'],
    ['answers nothing', 'echo no such module >&2; exit 1', 'no JSON object as its answer (no such module)'],
    ['answers in the wrong type', `echo '{"codes":"bad"}'; exit 1`, '"codes" is missing or not what'],
    ['exits against its verdict', `echo '{"verdict":"invalid"}'`, 'printed "invalid" and exited with 0'],
    [
      'scores only without keys',
      `[ "$AEE_SUBSTRATE_KEYS" ] && echo {} || echo '{"result":"pass"}'; exit 1`,
      'must get no result',
    ],
    ['scores what it rejects', `echo '{"result":"fail"}'; exit 1`, 'must get no result'],
  ])('%s', async (_, script, reason) => {
    const report = await conform({ vectors: statementCorpus(), verifier: shellScript(script) });
    expect(report).toMatchObject({ rail: 'external', totals: { pass: 0, fail: 3 } });
    expect(reasonsOf(report)).toContain(reason);
  });

  test('hangs, and what it started is ended with it', async () => {
    const pids = join(tempFolder({ pids: '' }), 'pids');
    const verifier = shellScript(`sleep 600 & echo $! >> ${pids}; wait`);
    const report = await conform({ vectors: statementCorpus(), verifier, timeout: 1 });
    expect(report).toMatchObject({ verifier: { vectorsExecuted: 0 }, totals: { fail: 3, suiteRefusals: 1 } });
    expect(reasonsOf(report)).toContain('stopped after 1 s');
    await expectEnded(pids);
  });

  test('gets a case wrong in its exit status alone', async () => {
    const report = await conform({ vectors: chainCorpus(), verifier: shellScript(`${OUR_VERIFIER} "$@"; exit 0`) });
    expect(reasonsOf(report)).toBe('exit status: expected 1, observed 0');
  });
});

test('Ctrl-C ends the verifiers and writes no report', async () => {
  const cwd = tempFolder();
  const verifier = shellScript('echo $$ >> pids; exec sleep 600');
  const { child, finished } = startTrustdeck(['conformance', '--vectors', statementCorpus(), '--verifier', verifier], {
    cwd,
  });
  await vi.waitFor(() => expect(readFileSync(join(cwd, 'pids'), 'utf8')).not.toBe(''), { timeout: 60_000 });
  child.kill('SIGINT');
  expect((await finished).code).toBe(2);
  expect(existsSync(join(cwd, 'conformance-report.json'))).toBe(false);
  await expectEnded(join(cwd, 'pids'));
});

test('paths and arguments reach the verifier as they are', async () => {
  const vectors = join(tempFolder(), "it's $HOME; `id` *\né");
  cpSync(statementCorpus(), vectors, { recursive: true });
  const script = shellScript(`[ "$1" = '$HOME *' ] && shift && exec ${OUR_VERIFIER} "$@"`);
  expect((await conform({ vectors, verifier: `${script} "$HOME *"` })).totals.pass).toBe(3);
});

test('an indeterminate family must be answered under one reading', async () => {
  const expected = { verdict: 'invalid', family: 'order', readings: { lax: 'a', strict: 'b' } };
  const vectors = statementCorpus(['one', 'two'].map((id) => ({ id, kind: 'indeterminate', text: id, expected })));
  const failuresWhen = async (one, two) => {
    const script = `case $1 in *one.json) c=${one};; *) c=${two};; esac; echo "{\\"codes\\":[\\"$c\\"]}"; exit 1`;
    const report = await conform({ vectors, verifier: shellScript(script) });
    return report.vectors.filter((row) => row.kind === 'indeterminate' && row.status === 'FAIL').length;
  };
  expect([await failuresWhen('a', 'a'), await failuresWhen('b', 'b'), await failuresWhen('a', 'b')]).toEqual([0, 0, 2]);
});

test.each([
  [statementCorpus, 'statements/rosy.json', (path) => appendFileSync(path, ' '), 'the corpus was altered'],
  [statementCorpus, 'statements/rosy.json', rmSync, 'statements/rosy.json is missing'],
  [statementCorpus, 'statements/extra.json', (path) => writeFileSync(path, '{}'), 'is not in the manifest'],
  [chainCorpus, 'cases/cut/store.jsonl', (path) => appendFileSync(path, ' '), 'cases/cut/store.jsonl was altered'],
  [chainCorpus, 'cases/cut/anchor.json', rmSync, 'cases/cut/anchor.json is missing'],
  [
    chainCorpus,
    'MANIFEST.json',
    (path) => writeFileSync(path, readFileSync(path, 'utf8').replace('rejected', 'verified')),
    'altered',
  ],
])('a changed corpus is refused before anything runs: %#', async (corpus, file, change, refusal) => {
  const vectors = corpus();
  change(join(vectors, file));
  const report = await conform({ vectors });
  expect(report).toMatchObject({ vectors: [], totals: { pass: 0, suiteRefusals: 1 } });
  expect(report.refusals[0]).toContain(refusal);
});

test.each([
  [['--verifier', 'no-such-verifier'], 'there is no such program'],
  [['--verifier', 'a | b'], 'needs a shell'],
  [['--verifier', ''], 'is empty'],
  [['--corpus', 'vectors-w3c-report'], 'does not run the corpus "vectors-w3c-report"'],
  [['--timeout', 'soon'], 'Give a number'],
])('%j exits 2 with its cause', async (args, cause) => {
  const { code, stderr } = await trustdeck(['conformance', '--vectors', statementCorpus(), ...args]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test('the pinned release is fetched once, and a failure to get it leaves nothing behind', async () => {
  const tools = tempFolder({
    uv: `#!/bin/sh\nwhile [ "$1" != --target ]; do shift; done\nto=$2/agent_evidence_vectors/corpora\n/bin/mkdir -p $to && /bin/cp -r ${statementCorpus()} $to/vectors`,
  });
  const run = () => trustdeck(['conformance'], { env: { PATH: tools, TRUSTDECK_HOME: tools } });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('--vectors DIR') });
  chmodSync(join(tools, 'uv'), 0o755);
  expect(await run()).toMatchObject({ code: 0, stderr: expect.stringContaining('Getting') });
  rmSync(join(tools, 'uv'));
  expect(await run()).toMatchObject({ code: 0, stderr: '' });
});
