import { type KeyObject, createPublicKey, sign, verify } from 'node:crypto';

/** The bytes of canonical base64. Node's decoder forgives anything, so the text must survive a round trip. */
export function fromBase64(text: unknown): Buffer | undefined {
  if (typeof text !== 'string') return undefined;
  const bytes = Buffer.from(text, 'base64');
  return bytes.toString('base64') === text ? bytes : undefined;
}

/** An Ed25519 public key from its 32 bytes in hex. */
export function publicKeyFromHex(hex: string): KeyObject {
  const x = Buffer.from(hex, 'hex').toString('base64url');
  return createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
}

/** The public half of an Ed25519 key, in hex. */
export function publicKeyHex(key: KeyObject): string {
  return Buffer.from(key.export({ format: 'jwk' }).x ?? '', 'base64url').toString('hex');
}

export function signatureOf(message: Buffer, privateKey: KeyObject): string {
  return sign(null, message, privateKey).toString('base64');
}

export function isSignedBy(key: KeyObject, message: Buffer, signature: unknown): boolean {
  const bytes = fromBase64(signature);
  return bytes !== undefined && verify(null, message, key, bytes);
}
