import { sha256 } from '../../base/digest.ts';
import { isObject } from './values.ts';

/** The RFC 8785 (JCS) form of a JSON value. Its numbers, escapes and sort order are JavaScript's own. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((name) => `${JSON.stringify(name)}:${canonicalJson(value[name])}`);
  return `{${members.join(',')}}`;
}

export function canonicalDigest(value: unknown): string {
  return sha256(canonicalJson(value));
}
