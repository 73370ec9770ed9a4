import type { KeyObject } from 'node:crypto';
import { InputError } from '../../base/errors.ts';
import { readEvidenceFile } from '../evidence-file.ts';
import { strictJsonOrUndefined } from '../json/strict.ts';
import { isHex64, isString, membersOf } from '../json/values.ts';
import { publicKeyFromHex } from '../signatures.ts';

/** The keys that a consumer's policy file names as those of substrates it trusts. */
export function readKeyPolicy(path: string): KeyObject[] {
  const unusable = new InputError(
    `${path} is not a key policy.`,
    'Write {"substrateObservationKeys": [{"publicKeyHex": "<64 hex digits>"}]}.',
  );
  const { substrateObservationKeys: entries } = membersOf(strictJsonOrUndefined(readEvidenceFile(path)));
  if (!Array.isArray(entries)) throw unusable;
  return entries.map((entry) => {
    const { publicKeyHex } = membersOf(entry);
    if (!isString(publicKeyHex) || !isHex64(publicKeyHex.toLowerCase())) throw unusable;
    return publicKeyFromHex(publicKeyHex);
  });
}
