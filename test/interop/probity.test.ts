import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { sealSession } from '../../src/analysis/seal/seal.ts';
import { CORPORA, EFFECT_CORPUS } from '../../src/evidence/conformance/corpora.ts';
import { canonicalJson } from '../../src/evidence/json/canonical.ts';
import { parseStrictJson } from '../../src/evidence/json/strict.ts';
import { OUR_VERIFIER, caseCorpus, shellScript } from '../evidence/corpora.ts';
import { trustdeck } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { sessionOf } from '../support/sessions.ts';
import { aeeVerify, probity } from './support/probity.ts';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const ourReport = async (...args) => (await trustdeck(['conformance', '--json', ...args])).json();

let pinned;
beforeAll(() => void (pinned = probity('0.27.0')));

describe.each(['0.26.0', '0.27.0'])("Probity's harness %s", (release) => {
  test('passes trustdeck-verify on every statement', () => {
    const { status, report } = probity(release).harness('--verifier', OUR_VERIFIER);
    expect(report).toMatchObject({
      rail: 'external',
      verifier: { vectorsExecuted: 288 },
      totals: { vectors: 288, pass: 288, reasonParityMismatch: 0, suiteRefusals: 0 },
    });
    expect(status).toBe(0);
  });

  test('passes it on every anchored chain', () => {
    const { status, report } = probity(release).harness(
      '--corpus',
      'vectors-anchored-chain',
      '--verifier',
      OUR_VERIFIER,
    );
    expect([status, report.totals]).toEqual([0, { vectors: 14, conform: 14, fail: 0, suiteRefusals: 0 }]);
  });
});

test('our harness gets the pinned release by itself, and our verifier passes it', async () => {
  expect(await ourReport()).toMatchObject({ corpus: { release: '0.27.0' }, totals: { pass: 288, suiteRefusals: 0 } });
});

test("the canonicaliser gives the release's RFC 8785 bytes, and the parser refuses its bad inputs", () => {
  const { canonicalCases, rejectCases } = readJson(pinned.corpora, 'corpora/jcs-byte-vectors/cases.json');
  const spelled = canonicalCases.map(({ input }) => Buffer.from(canonicalJson(JSON.parse(input))).toString('hex'));
  expect(spelled).toEqual(canonicalCases.map(({ canonicalHex }) => canonicalHex));
  for (const { input } of rejectCases) expect(() => parseStrictJson(Buffer.from(input))).toThrow();
});

/** A verifier that replays `answerOf(vector, index, keyed)`, an exit status and an object, for each vector of a corpus. */
function replaying(corpus, answerOf) {
  const folder = join(pinned.corpora, corpus);
  const answers = tempFolder();
  for (const [index, vector] of readJson(folder, 'MANIFEST.json').vectors.entries()) {
    const place = join(answers, vector.file ?? vector.path);
    mkdirSync(place, { recursive: true });
    for (const pass of ['', 'keyed']) {
      const [status, answer] = answerOf(vector, index, pass === 'keyed');
      writeFileSync(join(place, `answer${pass}`), `${JSON.stringify(answer)}\n`);
      writeFileSync(join(place, `status${pass}`), String(status));
    }
  }
  return shellScript(`
    place="${answers}/\${1##*/${corpus}/}"; [ -d "$place" ] || place=\${place%/*}
    cat "$place/answer\${AEE_SUBSTRATE_KEYS:+keyed}"; exit "$(cat "$place/status\${AEE_SUBSTRATE_KEYS:+keyed}")"`);
}

function rightAnswer({ kind, expected }, keyed) {
  const { verdict = kind === 'accept' ? 'valid' : 'invalid', result, readings = {} } = expected;
  const tiers = keyed ? expected.tierWithPinnedKey : expected.tierWithoutKey;
  const codes = expected.codes ?? [Object.values(readings).find((condition) => condition !== 'valid')];
  return verdict === 'valid' ? [0, { verdict, result, tiers }] : [1, { verdict, codes }];
}

/** Ways for an answer to go wrong, and some that only look wrong. */
const SLIPS = [
  (status, answer) => [status, answer],
  (status, answer) => [status, { ...answer, verdict: undefined }],
  (status, answer) => [status && 7, answer],
  (status, answer) => [1 - status, answer],
  (status, answer, keyed) => [keyed ? 1 : status, answer],
  (status, answer) => [status, { ...answer, codes: ['something-else'] }],
  (status, answer) => [status, { ...answer, codes: ['something-else', ...(answer.codes ?? [])] }],
  (status, answer) => [status, { ...answer, codes: 'text' }],
  (status, answer) => [status, { ...answer, result: 'pass' }],
  (status, answer) => [status, { ...answer, tiers: undefined }],
  (status, answer) => [status, { ...answer, tiers: ['attested'] }],
  (status, answer, keyed) => (keyed ? [status, answer] : [1 - status, {}]),
  (status, answer, keyed) => [status, keyed ? answer : { ...answer, codes: [] }],
  (status) => [status, []],
];

// Probity fails every indeterminate vector when one family is answered badly; we fail only that family's.
const slipOf = ({ kind }, index) => SLIPS[kind === 'indeterminate' ? 0 : index % SLIPS.length];

const runnable = (kind) =>
  CORPORA.filter(({ name, contract }) => contract.kind === kind && name !== EFFECT_CORPUS).map(({ name }) => name);

describe('both harnesses judge alike', () => {
  test.each(runnable('statements'))('each row of a verifier with many kinds of slip, on %s', async (corpus) => {
    const verifier = replaying(corpus, (vector, index, keyed) =>
      slipOf(vector, index)(...rightAnswer(vector, keyed), keyed),
    );
    const rowsOf = ({ vectors }) =>
      vectors.map(
        ({ id, status, conformance }, index) => `${id} slip ${index % SLIPS.length}: ${status} ${conformance}`,
      );
    const theirs = pinned.harness('--corpus', corpus, '--verifier', verifier).report;
    const ours = await ourReport('--vectors', join(pinned.corpora, corpus), '--verifier', verifier);
    expect(rowsOf(ours)).toEqual(rowsOf(theirs));
    expect(ours.totals).toEqual(theirs.totals);
  });

  test.each(runnable('cases'))('the right answers under each exit status, on %s', async (corpus) => {
    for (const status of [0, 1, 2, 3]) {
      const verifier = replaying(corpus, ({ expected }) => [status, expected]);
      const theirs = pinned.harness('--corpus', corpus, '--verifier', verifier).report;
      const ours = await ourReport('--vectors', join(pinned.corpora, corpus), '--verifier', verifier);
      expect(ours.totals, `exit ${status}`).toMatchObject(theirs.totals);
    }
  });

  test("Probity's Go verifier", async ({ skip }) => {
    const { command, unavailable } = aeeVerify();
    skip(unavailable !== undefined, unavailable);
    const { corpora, harness } = probity('0.26.0');
    const ours = await ourReport('--vectors', corpora, '--verifier', command);
    expect(ours.totals).toEqual(harness('--verifier', command).report.totals);
  });
});

test("Probity's own reader accepts a seal, also once extended, and rejects one that was cut", () => {
  const session = sessionOf([{ scores: { 'groundedness é😀': 0.75 } }, { error: 'reset' }], { agent: { name: 'Zoë' } });
  const sealFiles = () => {
    const folder = join(session.dir, 'seal');
    return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
  };
  sealSession(session);
  const first = sealFiles();
  session.append({ type: 'note', text: 'Later.' });
  sealSession(session);
  const verified = { decision: 'verified', reason: 'chain_anchored' };
  const corpus = caseCorpus('anchored-record-chain/v1', [
    { id: 'first', storeSignaturesVerify: true, files: first, expected: verified },
    { id: 'extended', storeSignaturesVerify: true, files: sealFiles(), expected: verified },
    {
      id: 'cut',
      storeSignaturesVerify: true,
      files: { ...sealFiles(), 'chain.jsonl': first['chain.jsonl'] },
      expected: { decision: 'rejected', reason: 'anchored_head_missing' },
    },
  ]);
  const { status, report } = pinned.harness('--vectors', corpus);
  expect([status, report.rail, report.totals.conform]).toEqual([0, 'own-reader', 3]);
});
