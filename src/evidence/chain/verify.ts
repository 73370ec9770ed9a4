import type { KeyObject } from 'node:crypto';
import { sha256 } from '../../base/digest.ts';
import { linesOf } from '../evidence-file.ts';
import { canonicalJson } from '../json/canonical.ts';
import { strictJsonOrUndefined } from '../json/strict.ts';
import { type JsonObject, isCount, isObject, membersOf } from '../json/values.ts';
import { isSignedBy } from '../signatures.ts';

/** What the first record of a chain names as its predecessor. */
export const NO_PREDECESSOR = '0'.repeat(64);

export interface AnchoredChain {
  id: string;
  store: Buffer;
  anchor: Buffer;
  keys: { producer: KeyObject; anchor: KeyObject };
}

export type ChainFault =
  | 'store_not_strict_json'
  | 'signature_invalid'
  | 'anchor_signature_invalid'
  | 'record_from_other_chain'
  | 'chain_link_broken'
  | 'anchored_head_missing'
  | 'anchored_head_mismatch';

export type ChainVerdict =
  | { decision: 'verified'; reason: 'chain_anchored' | 'records_after_last_anchor'; records: JsonObject[] }
  | { decision: 'rejected'; reason: ChainFault; line?: number };

function isSigned(body: unknown, signature: unknown, key: KeyObject): body is JsonObject {
  return isObject(body) && isSignedBy(key, Buffer.from(canonicalJson(body)), signature);
}

/** Checks an `anchored-record-chain/v1`. The order of the checks is part of the format: the first to fail is the reason. */
export function verifyChain({ id, store, anchor: anchorBytes, keys }: AnchoredChain): ChainVerdict {
  const lines = [...linesOf(store)];
  const entries = lines.map(strictJsonOrUndefined);
  const unreadable = entries.indexOf(undefined);
  if (unreadable >= 0) return { decision: 'rejected', reason: 'store_not_strict_json', line: unreadable + 1 };

  const records: JsonObject[] = [];
  for (const { record, sig } of entries.map(membersOf)) {
    if (!isSigned(record, sig, keys.producer)) {
      return { decision: 'rejected', reason: 'signature_invalid', line: records.length + 1 };
    }
    records.push(record);
  }
  const { anchor, sig } = membersOf(strictJsonOrUndefined(anchorBytes));
  if (!isSigned(anchor, sig, keys.anchor)) return { decision: 'rejected', reason: 'anchor_signature_invalid' };

  const foreign = records.findIndex((record) => record.chain !== id);
  if (foreign >= 0) return { decision: 'rejected', reason: 'record_from_other_chain', line: foreign + 1 };
  const digests = lines.map(sha256);
  const unlinked = records.findIndex((record, at) => record.prev !== (digests[at - 1] ?? NO_PREDECESSOR));
  if (unlinked >= 0) return { decision: 'rejected', reason: 'chain_link_broken', line: unlinked + 1 };

  const { index, head } = anchor;
  if (!isCount(index) || index >= records.length) return { decision: 'rejected', reason: 'anchored_head_missing' };
  if (digests[index] !== head) return { decision: 'rejected', reason: 'anchored_head_mismatch', line: index + 1 };
  const reason = index === records.length - 1 ? 'chain_anchored' : 'records_after_last_anchor';
  return { decision: 'verified', reason, records };
}
