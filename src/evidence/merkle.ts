import { sha256 } from '../base/digest.ts';

// RFC 6962. Leaves and inner nodes are hashed under different prefixes, so that neither can pose as the other.

export function leafHash(content: Uint8Array): string {
  return sha256(Buffer.concat([Buffer.of(0), content]));
}

/** The root over leaf hashes in hex. The tree splits at the largest power of two, and is never padded. */
export function merkleRoot(leaves: readonly string[]): string {
  if (leaves.length <= 1) return leaves[0] ?? sha256('');
  const split = 2 ** (31 - Math.clz32(leaves.length - 1));
  return sha256(Buffer.from(`01${merkleRoot(leaves.slice(0, split))}${merkleRoot(leaves.slice(split))}`, 'hex'));
}
