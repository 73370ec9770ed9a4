import { hash } from 'node:crypto';

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content, 'hex');
}

/** A short identity for a JSON value. Key order counts, so pass arrays or objects built in one place. */
export function fingerprint(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(0, 24);
}
