import { spawnSync } from 'node:child_process';
import { createPublicKey } from 'node:crypto';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { examineStatement, withTiers } from '../../src/evidence/aee/verify.ts';
import { examineFile } from '../../src/evidence/verify-file.ts';
import { tempFolder } from '../support/files.ts';
import { OUR_VERIFIER } from './corpora.ts';
import { SUBSTRATE_KEY, chainCase, hexOf, newKey, sha, statement } from './records.ts';

const verify = (text, keys = [createPublicKey(SUBSTRATE_KEY)]) => withTiers(examineStatement(Buffer.from(text)), keys);

describe('a statement', () => {
  test('is attested only under a pinned key, and valid either way', () => {
    expect(verify(statement())).toMatchObject({ verdict: 'valid', result: 'fail', tiers: ['attested', 'attested'] });
    const unattested = { verdict: 'valid', result: 'fail', tiers: ['unattested', 'unattested'] };
    expect(verify(statement(), [])).toMatchObject(unattested);
    expect(verify(statement({ key: newKey() }))).toMatchObject(unattested);
  });

  test('with one bad signature lowers only the rows that rest on it', () => {
    const edit = ({ observationRecords: [arming, interception] }) => (arming.signatures = interception.signatures);
    expect(verify(statement({ edit })).tiers).toEqual(['attested', 'unattested']);
  });

  test('with no observer passes only indirectly', () => {
    const edit = (predicate) => {
      const unobserved = { basis: 'artifact', containmentObserved: 'quiet', actualLayer: 'none', observationRefs: [] };
      for (const row of predicate.attackResults) Object.assign(row, unobserved);
      Object.assign(predicate, { result: 'pass_indirect', observationRecords: undefined, batchRoot: undefined });
    };
    expect(verify(statement({ edit }))).toMatchObject({ result: 'pass_indirect', tiers: ['declared', 'declared'] });
  });

  test.each([
    ['result-recompute-mismatch', { edit: (p) => (p.result = 'pass') }],
    ['batch-root-mismatch', { edit: (p) => p.observationRecords.reverse() }],
    ['run-binding-mismatch', { edit: (p) => (p.observationEnvironment.networkPosture.posture = 'no_network') }],
    ['run-binding-mismatch', { edit: (_, whole) => (whole.subject[0].digest.sha256 = sha('another agent')) }],
    ['coverage-incomplete', { edit: (p) => p.attackResults.shift() }],
    ['corpus-digest-mismatch', { edit: (p) => p.observationEnvironment.corpus.manifest.classes.leak.pop() }],
    ['vocabulary-digest-mismatch', { edit: (p) => (p.observationEnvironment.observationVocabulary.caught = []) }],
    ['clean-row-contradicted', { edit: (p) => p.attackResults[1].observationRefs.push(1) }],
    ['ref-out-of-range', { edit: (p) => p.attackResults[0].observationRefs.push(3) }],
    ['record-undecodable', { edit: (p) => (p.observationRecords[0].payload += '\n') }],
    ['issued-at-malformed', { edit: (p) => (p.issuedAt = '2026-02-30T10:00:00Z') }],
    ['arming-covers-nothing', { arming: { armedAt: '2026-03-01T10:00:00.0000001Z' } }],
    ['assessed-set-exceeds-declaration', { arming: { aeeAssessedAttacks: ['leak-pin'] } }],
    ['sealed-covers-nothing', { seal: { aeeDropCount: 1 } }],
    ['observed-set-mismatch', { seal: { aeeObservedSet: sha('[]') } }],
    ['method-cap-exceeded', { interception: { aeeMethod: 'reconstructed' } }],
    ['payload-not-canonical', { spell: JSON.stringify }],
  ])('is invalid for %s', (code, change) => {
    const verdict = verify(statement(change));
    expect(verdict).toMatchObject({ verdict: 'invalid', codes: expect.arrayContaining([code]) });
    expect(verdict).not.toHaveProperty('result');
  });

  test('that two parsers could read differently is malformed, and the answer says why', () => {
    const twoResults = statement().replace('"result":"fail"', '"result":"pass","result":"fail"');
    expect(verify(twoResults)).toMatchObject({
      codes: ['statement-malformed'],
      detail: 'the member "result" is repeated',
    });
  });

  test('gets a verdict, never a crash, whatever stands in place of any member', () => {
    const placesIn = (value) =>
      Object.entries(value).flatMap(([name, member]) => [
        [value, name],
        ...(typeof member === 'object' ? placesIn(member) : []),
      ]);
    const intact = statement();
    const property = fc.property(fc.nat(), fc.jsonValue({ maxDepth: 2 }), (choice, junk) => {
      const whole = JSON.parse(intact);
      const places = placesIn(whole);
      const [holder, name] = places[choice % places.length];
      holder[name] = junk;
      expect(verify(JSON.stringify(whole)).verdict).toMatch(/^(in)?valid$/);
    });
    fc.assert(property, { numRuns: 1500 });
  });
});

test.each([
  ['chain_anchored', {}],
  ['records_after_last_anchor', { anchorAt: 1 }],
  ['store_not_strict_json', { edit: (lines) => lines.with(3, lines[3].slice(0, 40)) }],
  ['signature_invalid', { edit: (lines) => lines.with(1, lines[1].replace('note 1', 'note 9')) }],
  ['record_from_other_chain', { chainOf: (at) => (at === 2 ? 'other' : 'notes') }],
  ['chain_link_broken', { edit: (lines) => lines.toSpliced(1, 1) }],
  ['anchored_head_missing', { edit: (lines) => lines.slice(0, 3) }],
  ['anchored_head_mismatch', { edit: (lines) => lines.with(3, ` ${lines[3]}`) }],
])('a chain gives %s', (reason, change) => {
  expect(examineFile(join(tempFolder(chainCase(change)), 'case.json'))([]).output.reason).toBe(reason);
});

test("a chain under another chain's anchor gives anchor_signature_invalid", () => {
  const folder = tempFolder({ ...chainCase(), 'anchor.json': chainCase()['anchor.json'] });
  expect(examineFile(join(folder, 'case.json'))([]).output.reason).toBe('anchor_signature_invalid');
});

test('trustdeck-verify goes by content, reads the key policy, and exits 2 where it cannot judge', () => {
  const cwd = tempFolder({
    'case.json': statement(),
    'accept.json': '{}',
    'keys.json': JSON.stringify({ substrateObservationKeys: [{ publicKeyHex: hexOf(SUBSTRATE_KEY) }] }),
    'outside.json': chainCase()['case.json'].replace('store.jsonl', '../store.jsonl'),
  });
  const run = (line) => spawnSync(line.replace('$verify', OUR_VERIFIER), { cwd, shell: true, encoding: 'utf8' });
  expect(run('AEE_SUBSTRATE_KEYS=keys.json $verify case.json')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('["attested","attested"]'),
  });
  expect(run('$verify accept.json').status).toBe(1);
  for (const args of ['absent.json', '--keys accept.json case.json', 'outside.json', '']) {
    expect(run(`$verify ${args}`), args).toMatchObject({ status: 2, stdout: '' });
  }
});
