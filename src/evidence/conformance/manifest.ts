import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../base/digest.ts';
import { InputError, messageOf } from '../../base/errors.ts';
import { readTextFile } from '../../base/text-file.ts';
import { type Fitting, type Shape, fitted, optional } from '../json/shape.ts';
import { type JsonObject, isCount, isObject, isString } from '../json/values.ts';

export const MANIFEST = 'MANIFEST.json';

const HEADER = {
  suite: isString,
  suiteRevision: optional(isCount),
  predicateType: optional(isString),
  corpusDigest: isString,
  counts: optional(isObject),
  vectors: (rows: unknown): rows is JsonObject[] => Array.isArray(rows) && rows.length > 0 && rows.every(isObject),
};

export interface Manifest {
  folder: string;
  sha256: string;
  content: Fitting<typeof HEADER>;
}

function partOf<Of extends Shape>(folder: string, place: string, part: unknown, shape: Of): Fitting<Of> {
  const fit = fitted(part, shape);
  if (typeof fit !== 'string') return fit;
  throw new InputError(
    `${join(folder, MANIFEST)} is not a manifest that this harness reads: ${place}${fit} is missing or not allowed.`,
    'See the corpora that it runs with --list-corpora.',
  );
}

/** A manifest's vectors, each with what is expected of a verifier. */
export function vectorsOf<Row extends Shape, Expected extends Shape>(
  { folder, content }: Manifest,
  row: Row,
  expected: Expected,
): (Fitting<Row> & { expected: Fitting<Expected> })[] {
  return content.vectors.map((vector, at) => ({
    ...partOf(folder, `vectors[${at}].`, vector, row),
    expected: partOf(folder, `vectors[${at}].expected.`, vector.expected, expected),
  }));
}

export function holdsCorpus(folder: string): boolean {
  return existsSync(join(folder, MANIFEST));
}

export function readManifest(folder: string): Manifest {
  const path = join(folder, MANIFEST);
  const text = readTextFile(path, 64);
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not JSON: ${messageOf(error)}.`, 'Install the corpus again.');
  }
  return { folder, sha256: sha256(text), content: partOf(folder, '', content, HEADER) };
}

export function digestRefusals({ content }: Manifest, recomputed: string): string[] {
  if (recomputed === content.corpusDigest) return [];
  return [`the corpus was altered: its digest is ${recomputed}, and its manifest says ${content.corpusDigest}`];
}

export function repeatedIdRefusals(vectors: readonly { id: string }[]): string[] {
  const ids = vectors.map((vector) => vector.id).sort();
  return ids.filter((id, at) => id === ids[at - 1]).map((id) => `the manifest lists ${id} more than once`);
}
