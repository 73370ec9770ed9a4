// What a seal's folder holds: an anchored chain of segment records, with a summary after those of each sealing.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { CHAIN_CASE } from '../../evidence/chain/case-file.ts';
import { canonicalJson } from '../../evidence/json/canonical.ts';
import { segmentSchema } from './segments.ts';

export const SEAL_FOLDER = 'seal';
export const SEAL_FILES = { store: 'chain.jsonl', anchor: 'anchor.json', case: 'case.json' } as const;

export const sealPath = (dir: string, name: string): string => join(dir, SEAL_FOLDER, name);

export function hasSeal(dir: string): boolean {
  return Object.values(SEAL_FILES).some((name) => existsSync(sealPath(dir, name)));
}

/** The file that lets any reader of anchored chains check the seal. */
export function caseFileText(chain: string, key: string): string {
  const { store, anchor } = SEAL_FILES;
  const keys = { producer: key, anchor: key };
  return `${canonicalJson({ schema_version: CHAIN_CASE, chain, store, anchor, keys })}\n`;
}

/** A fraction, as text. */
const decimal = z.string().nullable();
const interval = z.array(decimal).nullable();

export const figuresSchema = z.object({
  agent: z.string(),
  judge: z.string().nullable(),
  finished: z.boolean(),
  verdict: z.string(),
  /** `planned` is the sum of the others but `overridden`. */
  counts: z.record(z.enum(['planned', 'scored', 'unscored', 'errors', 'notRun', 'struck', 'overridden']), z.int()),
  trust: z.object({ score: decimal, interval }).nullable(),
  metrics: z.array(z.object({ name: z.string(), n: z.int(), rate: decimal, interval, meanScore: decimal })),
});

const summarySchema = z.object({ sealedAt: z.string(), trustdeck: z.string(), figures: figuresSchema });

export const recordSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('segment'), content: segmentSchema }),
  z.object({ kind: z.literal('summary'), content: summarySchema }),
]);

export type Figures = z.infer<typeof figuresSchema>;
export type SignedSummary = z.infer<typeof summarySchema>;
export type SealRecord = z.infer<typeof recordSchema>;
