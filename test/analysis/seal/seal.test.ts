import { createPublicKey, generateKeyPairSync } from 'node:crypto';
import { appendFileSync, cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ownKeyPath, signingKey } from '../../../src/analysis/seal/keys.ts';
import { sealSession } from '../../../src/analysis/seal/seal.ts';
import { sealState } from '../../../src/analysis/seal/state.ts';
import { verifySession } from '../../../src/analysis/seal/verify.ts';
import { extendChain } from '../../../src/evidence/chain/sign.ts';
import { examineFile } from '../../../src/evidence/verify-file.ts';
import { plannedEvent } from '../../../src/session/events.ts';
import { trustdeck } from '../../support/cli.ts';
import { tempFile, tempFolder } from '../../support/files.ts';
import { sessionOf } from '../../support/sessions.ts';

const TRIALS = [{ scores: { groundedness: 1 } }, { scores: { groundedness: 0 } }, { error: 'reset' }, {}];

function addLabel(session, annotator = 'ann') {
  const { caseId, trial, replyDigest: reply } = session.state.rows[1];
  const at = new Date().toISOString();
  session.addLabels([{ caseId, trial, reply, metric: 'groundedness', label: 'pass', annotator, mode: 'review', at }]);
}

function sealed(trials = TRIALS, about = {}) {
  const session = sessionOf(trials, about);
  return { session, dir: session.dir, seal: sealSession(session) };
}

function editLines(path, edit) {
  const lines = readFileSync(path, 'utf8').split('\n').slice(0, -1);
  writeFileSync(path, `${edit(lines).join('\n')}\n`);
}

function strangersKey() {
  const { privateKey } = generateKeyPairSync('ed25519');
  return {
    privateFile: tempFile('key.pem', privateKey.export({ type: 'pkcs8', format: 'pem' })),
    publicPem: createPublicKey(privateKey).export({ type: 'spki', format: 'pem' }),
  };
}

test('a seal verifies, is an anchored chain, and counts what did not run', () => {
  const session = sessionOf(TRIALS);
  session.append(plannedEvent({ id: 'late', prompt: 'Never sent', slice: 'general' }, 0));
  expect(sealState(session.dir).state).toBe('unsealed');
  expect(verifySession(session.dir).outcome).toBe('not-established');
  const { summary, head } = sealSession(session);
  expect(summary.counts).toMatchObject({ planned: 5, scored: 2, unscored: 1, errors: 1, notRun: 1 });
  expect(summary.metrics).toMatchObject([{ name: 'groundedness', n: 2, rate: '0.500000' }]);
  expect(verifySession(session.dir)).toMatchObject({ outcome: 'verified', head, summary });
  expect(sealState(session.dir).state).toBe('sealed');
  expect(examineFile(join(session.dir, 'seal/case.json'))([]).output.reason).toBe('chain_anchored');
  expect(statSync(ownKeyPath()).mode & 0o777).toBe(0o600);
});

test('no byte of the log, the labels or the seal can change unnoticed', () => {
  const session = sessionOf(TRIALS.slice(0, 2));
  addLabel(session);
  sealSession(session);
  const files = readdirSync(session.dir, { recursive: true }).filter((name) => name.includes('.json'));
  expect(files).toHaveLength(5);
  for (const path of files.map((file) => join(session.dir, file))) {
    const original = readFileSync(path);
    const step = path.endsWith('.jsonl') ? 7 : 1;
    for (let at = original.length - 1; at >= 0; at -= step) {
      writeFileSync(path, original.with(at, original[at] ^ 1));
      expect(verifySession(session.dir).outcome, `${path} byte ${at}`).toBe('failed');
    }
    writeFileSync(path, original);
  }
  expect(verifySession(session.dir).outcome).toBe('verified');
});

describe('a failure names its place', () => {
  const swapped = (lines, at) => lines.toSpliced(at, 2, lines[at + 1], lines[at]);
  test.each([
    ['log.jsonl', (lines) => lines.with(3, lines[3].replace('Reply', 'reply')), 'log.jsonl line 4 was altered'],
    ['log.jsonl', (lines) => lines.toSpliced(4, 1), 'log.jsonl line 5 was removed'],
    ['log.jsonl', (lines) => swapped(lines, 2), 'log.jsonl line 3 is out of order'],
    ['log.jsonl', (lines) => lines.toSpliced(2, 0, '{}'), 'log.jsonl line 3 was inserted'],
    ['log.jsonl', (lines) => lines.slice(0, 6), 'log.jsonl line 7 is missing'],
    ['log.jsonl', (lines) => lines.map((line) => `${line}\r`), 'log.jsonl line 1 has had its line ending changed'],
    ['seal/chain.jsonl', (lines) => lines.slice(1), 'seal/chain.jsonl line 1 does not follow'],
    ['seal/chain.jsonl', (lines) => swapped(lines, 0), 'seal/chain.jsonl line 1 does not follow'],
    ['seal/chain.jsonl', (lines) => lines.slice(0, -1), 'seal/chain.jsonl has lost records'],
  ])('%s: %#', (file, edit, reason) => {
    const { session, dir } = sealed();
    editLines(join(dir, file), edit);
    expect(verifySession(dir)).toMatchObject({
      outcome: 'failed',
      reason: expect.stringContaining(reason),
      place: { file },
    });
    expect(sealState(dir).state).toBe('broken');
    expect(() => sealSession(session)).toThrow(reason);
  });

  test('deep in a log of several segments, one of them a single long line', () => {
    const long = (length) => ({ reply: 'é'.repeat(length) });
    const { dir, seal } = sealed([long(1e6), long(3e6), long(1e6), long(1)]);
    expect(verifySession(dir)).toMatchObject({ outcome: 'verified', head: seal.head });
    editLines(join(dir, 'log.jsonl'), (lines) => lines.with(12, lines[12].replace('é', 'è')));
    expect(verifySession(dir).place).toEqual({ file: 'log.jsonl', line: 13 });
  });

  test("another session's log, or all of another session", () => {
    const [ours, theirs] = [sealed(), sealed()];
    cpSync(join(theirs.dir, 'log.jsonl'), join(ours.dir, 'log.jsonl'));
    expect(verifySession(ours.dir).reason).toContain(`is of another session, ${basename(theirs.dir)}`);
    cpSync(theirs.dir, ours.dir, { recursive: true });
    expect(verifySession(ours.dir)).toMatchObject({ outcome: 'failed', place: { file: 'seal' } });
  });

  test('a deleted label file', () => {
    const session = sessionOf(TRIALS);
    addLabel(session);
    sealSession(session);
    rmSync(join(session.dir, 'labels'), { recursive: true });
    expect(verifySession(session.dir).reason).toMatch(/^labels\/ann-\w+\.jsonl is missing/);
  });

  test('signed figures that the rows do not give', () => {
    const { dir, seal } = sealed();
    const store = readFileSync(join(dir, 'seal/chain.jsonl'));
    const { kind, owner, content } = JSON.parse(store.toString().trim().split('\n').at(-1)).record;
    content.figures.metrics[0].rate = '1.000000';
    const forged = extendChain(seal.session, store, [{ kind, owner, content }], signingKey(dir));
    writeFileSync(join(dir, 'seal/chain.jsonl'), forged.store);
    writeFileSync(join(dir, 'seal/anchor.json'), forged.anchor);
    expect(verifySession(dir)).toMatchObject({
      outcome: 'failed',
      reason: expect.stringContaining('do not give: metrics'),
    });
  });
});

test('later labels are unsealed until sealing again extends the chain', () => {
  const { session, dir, seal } = sealed();
  const chain = readFileSync(join(dir, 'seal/chain.jsonl'), 'utf8');
  expect(sealSession(session)).toMatchObject({ change: 'unchanged', head: seal.head });
  addLabel(session);
  const verification = verifySession(dir);
  expect(verification).toMatchObject({ outcome: 'verified', unsealed: { labels: 1 }, summary: seal.summary });
  expect(verification.reason).toContain('other figures');
  expect(sealState(dir)).toMatchObject({ state: 'outgrown', text: expect.stringContaining('1 label unsealed') });

  expect(sealSession(session)).toMatchObject({ change: 'extended', summary: { metrics: [{ rate: '1.000000' }] } });
  expect(readFileSync(join(dir, 'seal/chain.jsonl'), 'utf8').startsWith(chain)).toBe(true);
  expect(verifySession(dir, { head: seal.head })).toMatchObject({ outcome: 'verified', unsealed: { labels: 0 } });
});

test('a longer log is not vouched for, and a noted head shows a return to an earlier seal', () => {
  const { session, dir } = sealed();
  const earlier = join(tempFolder(), 'copy');
  cpSync(dir, earlier, { recursive: true });
  session.append({ type: 'note', text: 'Later.' });
  expect(verifySession(dir)).toMatchObject({ outcome: 'not-established', unsealed: { records: 1 } });
  const { head } = sealSession(session);
  expect(verifySession(earlier).outcome).toBe('verified');
  expect(verifySession(earlier, { head }).outcome).toBe('failed');
});

test('sealing mends what a crash left: a torn line, or records with no anchor', () => {
  const { session, dir } = sealed();
  appendFileSync(join(dir, 'log.jsonl'), '{"type":"no');
  expect(verifySession(dir).outcome).toBe('not-established');
  const anchor = readFileSync(join(dir, 'seal/anchor.json'));
  addLabel(session);
  sealSession(session);
  writeFileSync(join(dir, 'seal/anchor.json'), anchor);
  expect(verifySession(dir).reason).toContain('anchor');
  sealSession(session);
  expect(verifySession(dir).outcome).toBe('verified');
});

test("only the user's key or a given one is trusted, never one in the session", () => {
  const { privateFile, publicPem } = strangersKey();
  const session = sessionOf(TRIALS);
  const { key } = sealSession(session, { key: privateFile });
  expect(verifySession(session.dir).outcome).toBe('not-established');
  expect(sealState(session.dir).state).toBe('unchecked');
  for (const given of [key, key.toUpperCase(), tempFile('k.pub', `\ufeff${key}\r\n`), tempFile('k.pem', publicPem)]) {
    expect(verifySession(session.dir, { key: given }).outcome).toBe('verified');
  }
  expect(verifySession(sealed().dir, { key }).outcome).toBe('not-established');
  expect(() => sealSession(session)).toThrow('Another key');
  expect(() => verifySession(session.dir, { key: key.slice(1) })).toThrow('not an Ed25519 public key');
  writeFileSync(join(session.dir, 'key.pub'), key);
  expect(() => verifySession(session.dir, { key: join(session.dir, 'key.pub') })).toThrow('inside the session');
});

test('names that strict JSON refuses do not spoil a seal', () => {
  const { dir } = sealed([{ scores: { '\uffff😀': 1 } }], { agent: { name: 'half \ud83d' } });
  expect(verifySession(dir).outcome).toBe('verified');
});

test('the commands exit 4, 0 and 3', async () => {
  const cwd = tempFolder();
  const { dir } = sessionOf(TRIALS, { workDir: cwd });
  const verify = () => trustdeck(['verify', basename(dir), '--json'], { cwd });
  expect((await verify()).code).toBe(4);
  expect((await trustdeck(['seal', 'latest'], { cwd })).stdout).toContain('2 scored, 1 unscored, 1 error, 0 not run');
  expect((await verify()).code).toBe(0);
  rmSync(join(dir, 'log.jsonl'));
  const lost = await verify();
  expect([lost.code, lost.json().reason]).toEqual([3, 'log.jsonl is missing.']);
});
