import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../base/digest.ts';
import { readEvidenceFile, staysInFolder } from '../evidence-file.ts';
import { type Fitting, oneOf, optional } from '../json/shape.ts';
import { isObject, isString, isStringList } from '../json/values.ts';
import type { StatementContract } from './corpora.ts';
import { type Manifest, digestRefusals, repeatedIdRefusals, vectorsOf } from './manifest.ts';

const STATEMENTS = 'statements';
const KINDS = ['accept', 'reject', 'indeterminate'] as const;

export const isVerdict = oneOf(['valid', 'invalid']);

const VECTOR = { id: isString, kind: oneOf(KINDS), file: staysInFolder, records: optional(staysInFolder) };

const EXPECTED = {
  verdict: optional(isVerdict),
  result: optional(isString),
  codes: optional(isStringList),
  tierWithPinnedKey: optional(isStringList),
  tierWithoutKey: optional(isStringList),
  family: optional(isString),
  readings: optional(isObject),
};

export type StatementVector = Fitting<typeof VECTOR> & { expected: Fitting<typeof EXPECTED> };

function listingRefusals(folder: string, vectors: StatementVector[]): string[] {
  const listed = new Set(vectors.flatMap(({ file, records }) => (records ? [file, records] : [file])));
  const present = existsSync(join(folder, STATEMENTS)) ? readdirSync(join(folder, STATEMENTS)) : [];
  const unlisted = present
    .map((name) => `${STATEMENTS}/${name}`)
    .filter((file) => !file.includes('/.') && !listed.has(file));
  return [
    ...[...listed].filter((file) => !existsSync(join(folder, file))).map((file) => `${file} is missing`),
    ...unlisted.map((file) => `${file} is not in the manifest`),
  ];
}

function countRefusals({ counts, vectors }: Manifest['content']): string[] {
  if (!counts) return [];
  return KINDS.flatMap((kind) => {
    const [counted, listed] = [counts[kind] ?? 0, vectors.filter((vector) => vector.kind === kind).length];
    return counted === listed
      ? []
      : [`the manifest counts ${JSON.stringify(counted)} ${kind} vectors and lists ${listed}`];
  });
}

function contentRefusals(manifest: Manifest, vectors: StatementVector[], contract: StatementContract): string[] {
  const files = vectors
    .toSorted((one, other) => (one.file < other.file ? -1 : 1))
    .map(({ id, file }) => ({ id, file, bytes: readEvidenceFile(join(manifest.folder, file)) }));
  const preimage =
    contract.digest === 'listing'
      ? files.map(({ file, bytes }) => `${file}\0${sha256(bytes)}\n`).join('')
      : Buffer.concat(files.map(({ bytes }) => bytes));
  return digestRefusals(manifest, sha256(preimage)).map((refusal) => {
    // Most vectors are named after their own digest, which shows where to look.
    const suspects = files.filter(({ id, bytes }) => id !== `v${sha256(bytes).slice(0, 16)}`).map(({ file }) => file);
    return suspects.length > 0 && suspects.length <= 5 ? `${refusal}; see ${suspects.join(', ')}` : refusal;
  });
}

/** The vectors of a corpus with one file each, and every way in which the files differ from the manifest. */
export function readStatementCorpus(
  manifest: Manifest,
  contract: StatementContract,
): { vectors: StatementVector[]; refusals: string[] } {
  const vectors = vectorsOf(manifest, VECTOR, EXPECTED);
  const refusals = [
    ...repeatedIdRefusals(vectors),
    ...countRefusals(manifest.content),
    ...listingRefusals(manifest.folder, vectors),
  ];
  return { vectors, refusals: refusals.length > 0 ? refusals : contentRefusals(manifest, vectors, contract) };
}
