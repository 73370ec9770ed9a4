import { createPrivateKey, hash } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../base/digest.ts';
import { publicKeyHex } from '../signatures.ts';

const PKCS8_ED25519_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

/** A policy file that pins the suite's substrate key. The key's recipe is public, so it protects nothing. */
export function testKeyPolicy(folder: string): string {
  const path = join(folder, 'key-policy.json');
  if (existsSync(path)) return path;
  const seed = hash('sha256', 'in-toto-aee-test-key/substrate-observation-test/v1', 'buffer');
  const key = createPrivateKey({ key: Buffer.concat([PKCS8_ED25519_PREFIX, seed]), format: 'der', type: 'pkcs8' });
  const hex = publicKeyHex(key);
  const substrateObservationKeys = [{ keyid: sha256(Buffer.from(hex, 'hex')), publicKeyHex: hex }];
  writeFileSync(path, JSON.stringify({ substrateObservationKeys }));
  return path;
}
