import type { KeyObject } from 'node:crypto';
import { InputError, messageOf } from '../../base/errors.ts';
import { readTextFile } from '../../base/text-file.ts';
import { parseStrictJson } from '../json/strict.ts';
import { isHex64, isString, membersOf } from '../json/values.ts';
import { publicKeyFromHex } from '../signatures.ts';

function keysIn(policy: unknown): KeyObject[] {
  const { substrateObservationKeys: entries } = membersOf(policy);
  if (!Array.isArray(entries)) throw new Error('it has no list "substrateObservationKeys"');
  return entries.map((entry, at) => {
    const { publicKeyHex } = membersOf(entry);
    if (isString(publicKeyHex) && isHex64(publicKeyHex.toLowerCase())) return publicKeyFromHex(publicKeyHex);
    throw new Error(`the "publicKeyHex" of key ${at + 1} is not 64 hex digits`);
  });
}

/** The keys that a consumer's policy file names as those of substrates it trusts. */
export function readKeyPolicy(path: string): KeyObject[] {
  const text = readTextFile(path, 1);
  try {
    return keysIn(parseStrictJson(Buffer.from(text)));
  } catch (error) {
    throw new InputError(
      `${path} is not a key policy: ${messageOf(error)}.`,
      'Write strict JSON: {"substrateObservationKeys": [{"publicKeyHex": "<64 hex digits>"}]}.',
    );
  }
}
