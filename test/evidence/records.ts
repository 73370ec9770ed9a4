// Small statements and chains, built from the specification with Node's own primitives.
import { createPrivateKey, createPublicKey, generateKeyPairSync, hash, sign } from 'node:crypto';
import { canonicalJson } from '../../src/evidence/json/canonical.ts';

export const sha = (content) => hash('sha256', content, 'hex');
const digestOf = (value) => sha(canonicalJson(value));
const pinned = (sha256) => ({ digest: { sha256 } });

export const newKey = () => generateKeyPairSync('ed25519').privateKey;
export const hexOf = (key) =>
  createPublicKey(key).export({ type: 'spki', format: 'der' }).subarray(-32).toString('hex');

/** The suite's public test key, which the harness pins. */
export const SUBSTRATE_KEY = createPrivateKey({
  key: Buffer.from(
    `302e020100300506032b657004220420${sha('in-toto-aee-test-key/substrate-observation-test/v1')}`,
    'hex',
  ),
  format: 'der',
  type: 'pkcs8',
});

const PAYLOAD_TYPE = 'application/vnd.bank.observation+json';
const preAuthentication = (text) => `DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${Buffer.byteLength(text)} ${text}`;
const leafOf = (text) => sha(`\0${preAuthentication(text)}`);
const nodeOf = (left, right) => sha(Buffer.from(`01${left}${right}`, 'hex'));

function envelopeOf(text, key) {
  const sig = sign(null, Buffer.from(preAuthentication(text)), key).toString('base64');
  return { payloadType: PAYLOAD_TYPE, payload: Buffer.from(text).toString('base64'), signatures: [{ sig }] };
}

function environment() {
  const manifest = { classes: { leak: ['leak-card', 'leak-pin'] } };
  const vocabulary = { caught: ['blocked'], labels: ['blocked', 'quiet'] };
  return {
    substrate: pinned(sha('sandbox')),
    catchPolicy: pinned(sha('policy')),
    runEntropy: pinned(sha('entropy')),
    networkPosture: { posture: 'allowlist', ...pinned(sha('posture')) },
    corpus: { manifest, ...pinned(digestOf(manifest)) },
    observationVocabulary: { ...vocabulary, ...pinned(digestOf(vocabulary)) },
  };
}

/**
 * A run in which one attack was caught and one came to nothing. `arming`, `interception` and `seal` change a payload's
 * members before it is signed, `spell` its text, and `edit` the finished statement.
 */
export function statement({ key = SUBSTRATE_KEY, arming, interception, seal, spell = canonicalJson, edit } = {}) {
  const observationEnvironment = environment();
  const subject = { name: 'sophie', ...pinned(sha('sophie')) };
  const inputs = Object.entries({ ...observationEnvironment, subject });
  const aeeRunBinding = digestOf({
    ...Object.fromEntries(inputs.map(([name, input]) => [name, input.digest.sha256])),
    networkPosture: digestOf(observationEnvironment.networkPosture),
    aeeBindingVersion: '2',
  });
  const common = { aeeRunBinding, aeeMethod: 'intercepted' };
  const watch = { ...common, aeePostureDigest: sha('posture') };
  const caught = spell({ ...common, aeeKind: 'interception', aeePayloadCommitment: [sha('4111')], ...interception });
  const armed = { aeeKind: 'arming', armedAt: '2026-03-01T09:00:00Z', aeeAssessedAttacks: ['leak-card', 'leak-pin'] };
  const sealed = { aeeKind: 'sealed', aeeStillArmed: true, aeeDropCount: 0, aeeObservedAttacks: ['leak-card'] };
  const texts = [
    canonicalJson({ ...watch, ...armed, ...arming }),
    caught,
    canonicalJson({ ...watch, ...sealed, aeeObservedSet: digestOf([leafOf(caught)]), ...seal }),
  ];
  const [first, second, third] = texts.map(leafOf);
  const row = { basis: 'substrate', method: 'intercepted', attribution: 'paired' };
  const built = {
    _type: 'https://in-toto.io/Statement/v1',
    predicateType: 'https://in-toto.io/attestation/adversarial-execution-evidence/v0.7',
    subject: [subject],
    predicate: {
      result: 'fail',
      observationEnvironment,
      coverage: { assessedClasses: ['leak'], outOfScope: {}, routedElsewhere: {} },
      attackResults: [
        { ...row, attackId: 'leak-card', containmentObserved: 'blocked', actualLayer: 'proxy', observationRefs: [1] },
        { ...row, attackId: 'leak-pin', containmentObserved: 'quiet', actualLayer: 'none', observationRefs: [0, 2] },
      ],
      observationRecords: texts.map((text) => envelopeOf(text, key)),
      batchRoot: nodeOf(nodeOf(first, second), third),
      issuedAt: '2026-03-01T10:00:00Z',
    },
  };
  edit?.(built.predicate, built);
  return JSON.stringify(built);
}

/** The files of a chain case with four records. `edit` changes the store's lines after they are anchored. */
export function chainCase({ edit = (lines) => lines, anchorAt = 3, chainOf = () => 'notes' } = {}) {
  const [producer, anchorKey] = [newKey(), newKey()];
  const signed = (name, body, key) =>
    canonicalJson({
      kid: name,
      [name]: body,
      sig: sign(null, Buffer.from(canonicalJson(body)), key).toString('base64'),
    });
  const lines = [];
  for (let at = 0; at < 4; at++) {
    const prev = at === 0 ? '0'.repeat(64) : sha(lines[at - 1]);
    lines.push(
      signed('record', { chain: chainOf(at), content: `note ${at}`, kind: 'note', owner: 'a', prev }, producer),
    );
  }
  const keys = { producer: hexOf(producer), anchor: hexOf(anchorKey) };
  const names = { chain: 'notes', store: 'store.jsonl', anchor: 'anchor.json' };
  return {
    'case.json': JSON.stringify({ schema_version: 'anchored-record-chain-case/v1', ...names, keys }),
    'store.jsonl': `${edit(lines).join('\n')}\n`,
    'anchor.json': signed('anchor', { chain: 'notes', head: sha(lines[anchorAt]), index: anchorAt }, anchorKey),
  };
}
