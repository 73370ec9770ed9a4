import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { sha256 } from '../../base/digest.ts';
import { InputError, messageOf } from '../../base/errors.ts';
import { readTextFile } from '../../base/text-file.ts';
import { staysInFolder } from '../evidence-file.ts';

export const MANIFEST = 'MANIFEST.json';

/** A path in a manifest, which must not lead a verifier out of the corpus. */
export const corpusPath = z.string().refine(staysInFolder, 'the path leaves the corpus');

const header = z.looseObject({
  suite: z.string(),
  suiteRevision: z.number().optional(),
  predicateType: z.string().optional(),
  corpusDigest: z.string(),
  vectors: z.array(z.unknown()).min(1),
});

export interface Manifest {
  folder: string;
  sha256: string;
  content: z.infer<typeof header>;
}

/** A manifest's content in the shape that `schema` gives it. */
export function shapeOf<Shape>(folder: string, content: unknown, schema: z.ZodType<Shape>): Shape {
  const parsed = schema.safeParse(content);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new InputError(
    `${join(folder, MANIFEST)} is not a manifest that this harness reads: ${issue?.path.join('.')}: ${issue?.message}.`,
    'See the corpora that it runs with --list-corpora.',
  );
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
  return { folder, sha256: sha256(text), content: shapeOf(folder, content, header) };
}

export function digestRefusals({ content }: Manifest, recomputed: string): string[] {
  if (recomputed === content.corpusDigest) return [];
  return [`the corpus was altered: its digest is ${recomputed}, and its manifest says ${content.corpusDigest}`];
}

export function repeatedIdRefusals(vectors: readonly { id: string }[]): string[] {
  const ids = vectors.map((vector) => vector.id).sort();
  return ids.filter((id, at) => id === ids[at - 1]).map((id) => `the manifest lists ${id} more than once`);
}
