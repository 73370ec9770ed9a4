import type { KeyObject } from 'node:crypto';
import { sha256 } from '../../base/digest.ts';
import { linesOf } from '../evidence-file.ts';
import { canonicalJson } from '../json/canonical.ts';
import { publicKeyHex, signatureOf } from '../signatures.ts';
import { NO_PREDECESSOR } from './verify.ts';

/** What a record says. Readers of the format cannot canonicalise fractions, so `content` must hold none. */
export interface Entry {
  kind: string;
  owner: string;
  content: unknown;
}

function signedLine(member: 'record' | 'anchor', body: object, key: KeyObject): string {
  const sig = signatureOf(Buffer.from(canonicalJson(body)), key);
  return canonicalJson({ kid: publicKeyHex(key), [member]: body, sig });
}

/** The store with `entries` added, and an anchor on its last record. One key signs both. */
export function extendChain(
  chain: string,
  store: Buffer,
  entries: readonly Entry[],
  key: KeyObject,
): { store: Buffer; anchor: string; digests: string[] } {
  const lines = Array.from(linesOf(store), String);
  const head = (): string => (lines.length > 0 ? sha256(lines.at(-1) ?? '') : NO_PREDECESSOR);
  for (const entry of entries) lines.push(signedLine('record', { ...entry, chain, prev: head() }, key));
  const anchor = { anchored_at: new Date().toISOString(), chain, head: head(), index: lines.length - 1 };
  return {
    store: Buffer.from(`${lines.join('\n')}\n`),
    anchor: `${signedLine('anchor', anchor, key)}\n`,
    digests: lines.map(sha256),
  };
}
