import { dirname, join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { readEvidenceFile, staysInFolder } from '../evidence-file.ts';
import { type JsonObject, isHex64, isString, membersOf } from '../json/values.ts';
import { publicKeyFromHex } from '../signatures.ts';
import type { AnchoredChain } from './verify.ts';

/** The `schema_version` of the file that names a chain's store, anchor and keys. */
export const CHAIN_CASE = 'anchored-record-chain-case/v1';

/** The chain that the case file at `path` describes. */
export function readChainCase(path: string, { chain, store, anchor, keys }: JsonObject): AnchoredChain {
  const { producer: producerKey, anchor: anchorKey } = membersOf(keys);
  if (
    !isString(chain) ||
    !staysInFolder(store) ||
    !staysInFolder(anchor) ||
    !isHex64(producerKey) ||
    !isHex64(anchorKey)
  ) {
    throw new InputError(
      `${path} is not a whole chain case.`,
      'It needs "chain", "store" and "anchor" (files in its own folder), and "keys" with "producer" and "anchor" in hex.',
    );
  }
  return {
    id: chain,
    store: readEvidenceFile(join(dirname(path), store)),
    anchor: readEvidenceFile(join(dirname(path), anchor)),
    keys: { producer: publicKeyFromHex(producerKey), anchor: publicKeyFromHex(anchorKey) },
  };
}
