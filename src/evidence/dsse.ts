import type { KeyObject } from 'node:crypto';
import { isString, itemsOf, membersOf } from './json/values.ts';
import { fromBase64, isSignedBy } from './signatures.ts';

/** A decoded DSSE envelope. Nothing in it is verified yet. */
export interface Envelope {
  payloadType: string;
  payload: Buffer;
  /** The pre-authentication encoding: the bytes that signatures cover. */
  signedBytes: Buffer;
  signatures: unknown[];
}

export function decodeEnvelope(value: unknown): Envelope | undefined {
  const { payloadType, payload: encoded, signatures } = membersOf(value);
  const payload = fromBase64(encoded);
  if (!payload || !isString(payloadType)) return undefined;
  const header = `DSSEv1 ${Buffer.byteLength(payloadType)} ${payloadType} ${payload.length} `;
  const signedBytes = Buffer.concat([Buffer.from(header), payload]);
  return { payloadType, payload, signedBytes, signatures: itemsOf(signatures) };
}

/** A signature's `keyid` is an unauthenticated hint, so every key is tried. */
export function isSignedByAny(keys: readonly KeyObject[], envelope: Envelope): boolean {
  return envelope.signatures.some((signature) =>
    keys.some((key) => isSignedBy(key, envelope.signedBytes, membersOf(signature).sig)),
  );
}
