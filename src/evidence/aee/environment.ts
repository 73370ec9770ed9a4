import { canonicalDigest } from '../json/canonical.ts';
import {
  type JsonObject,
  isAbsent,
  isHex64,
  isObject,
  isSortedSet,
  isStringList,
  leavesBasicPlane,
  membersOf,
  wordFrom,
} from '../json/values.ts';
import type { Faults } from './codes.ts';

const POSTURES = ['allowlist', 'no_network', 'sinkhole', 'unsafe_bypass_egress'];

export interface Vocabulary {
  labels: Set<string>;
  caught: Set<string>;
}

export interface AttackCorpus {
  classes: Map<string, string[]>;
  attacks: Set<string>;
  expectedPayloads: Map<string, Set<string>>;
}

export interface Environment extends Vocabulary, AttackCorpus {
  postureDigest: unknown;
}

function digestOf(descriptor: unknown): unknown {
  return membersOf(membersOf(descriptor).digest).sha256;
}

export function isCommitmentList(value: unknown): value is string[] {
  return isSortedSet(value) && value.length > 0 && value.every(isHex64);
}

function readVocabulary(vocabulary: unknown, faults: Faults): Vocabulary {
  const { labels, caught } = membersOf(vocabulary);
  const read = {
    labels: new Set(isStringList(labels) ? labels : []),
    caught: new Set(isStringList(caught) ? caught : []),
  };
  if (!isObject(vocabulary)) {
    faults.add('vocabulary-missing');
  } else if (!isSortedSet(labels) || !isSortedSet(caught) || [...labels, ...caught].some(leavesBasicPlane)) {
    faults.add('vocabulary-not-canonical');
  } else {
    if (!caught.every((label) => read.labels.has(label))) faults.add('vocabulary-caught-not-subset');
    if (digestOf(vocabulary) !== canonicalDigest({ caught, labels })) faults.add('vocabulary-digest-mismatch');
  }
  return read;
}

function readExpectedPayloads(value: unknown, attacks: Set<string>, faults: Faults): Map<string, Set<string>> {
  const expected = new Map<string, Set<string>>();
  if (value !== undefined && !isObject(value)) faults.add('manifest-expected-payloads-malformed');
  for (const [attack, commitments] of Object.entries(membersOf(value))) {
    if (attacks.has(attack) && isCommitmentList(commitments)) expected.set(attack, new Set(commitments));
    else faults.add('manifest-expected-payloads-malformed');
  }
  return expected;
}

function readCorpus(corpus: unknown, faults: Faults): AttackCorpus {
  const { manifest } = membersOf(corpus);
  const classes = new Map<string, string[]>();
  if (!isObject(manifest) || !isObject(manifest.classes)) {
    faults.add('environment-incomplete');
    return { classes, attacks: new Set(), expectedPayloads: new Map() };
  }
  if (digestOf(corpus) !== canonicalDigest(manifest)) faults.add('corpus-digest-mismatch');
  for (const [name, members] of Object.entries(manifest.classes)) {
    if (isStringList(members)) classes.set(name, members);
    else faults.add('statement-malformed');
  }
  const listed = [...classes.values()].flat();
  const attacks = new Set(listed);
  if (attacks.size < listed.length) faults.add('manifest-duplicate-attack');
  if (attacks.size === 0) faults.add('corpus-manifest-no-attacks');
  return { classes, attacks, expectedPayloads: readExpectedPayloads(manifest.expectedPayloads, attacks, faults) };
}

export function readEnvironment(carried: JsonObject, faults: Faults): Environment {
  const { substrate, catchPolicy, networkPosture, corpus, observationVocabulary } = carried;
  if (![substrate, catchPolicy, networkPosture].every(isObject)) faults.add('environment-incomplete');
  if (isObject(networkPosture) && !wordFrom(POSTURES, networkPosture.posture)) faults.add('posture-vocabulary');
  return {
    ...readVocabulary(observationVocabulary, faults),
    ...readCorpus(corpus, faults),
    postureDigest: digestOf(networkPosture),
  };
}

/** The digest that ties each record to this one run, or undefined where an input of it is faulty. */
export function deriveRunBinding(carried: JsonObject, subject: unknown, faults: Faults): string | undefined {
  if (isAbsent(carried.runEntropy)) faults.add('run-entropy-missing');
  if (isAbsent(digestOf(subject))) faults.add('subject-sha256-missing');
  const { catchPolicy, corpus, networkPosture, observationVocabulary, runEntropy, substrate } = carried;
  const pinned = [catchPolicy, corpus, networkPosture, runEntropy, substrate, subject];
  if (pinned.some((input) => !isAbsent(input) && !isHex64(digestOf(input)))) faults.add('digest-not-canonical');
  if (faults.size > 0) return undefined;
  return canonicalDigest({
    aeeBindingVersion: '2',
    catchPolicy: digestOf(catchPolicy),
    corpus: digestOf(corpus),
    // The whole object, so that the posture's name is bound as well as its digest.
    networkPosture: canonicalDigest(networkPosture),
    observationVocabulary: digestOf(observationVocabulary),
    runEntropy: digestOf(runEntropy),
    subject: digestOf(subject),
    substrate: digestOf(substrate),
  });
}
