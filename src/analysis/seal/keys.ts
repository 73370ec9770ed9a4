import { type KeyObject, createPrivateKey, createPublicKey, generateKeyPairSync } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { InfrastructureError, InputError, codeOf, messageOf } from '../../base/errors.ts';
import { userFolder } from '../../base/locations.ts';
import { readTextFile } from '../../base/text-file.ts';
import { staysInFolder } from '../../evidence/evidence-file.ts';
import { isHex64 } from '../../evidence/json/values.ts';
import { publicKeyHex } from '../../evidence/signatures.ts';

export const ownKeyPath = (): string => join(userFolder('config'), 'seal-key.pem');

function createKeyFile(path: string): void {
  const pem = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, pem, { mode: 0o600, flush: true });
    // A link appears whole, and never replaces a key that another process has just made.
    linkSync(draft, path);
  } catch (error) {
    if (codeOf(error) === 'EEXIST' && existsSync(path)) return;
    throw new InfrastructureError(
      `Cannot create the signing key ${path}: ${messageOf(error)}.`,
      'Point TRUSTDECK_HOME at a folder that you can write, or sign with --key FILE.',
    );
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

function keyFileText(path: string, sessionDir: string): string {
  const text = readTextFile(path, 1).trim();
  if (!staysInFolder(relative(realpathSync(sessionDir), realpathSync(path)))) return text;
  throw new InputError(
    `The key ${path} is inside the session, so whoever can edit the session can replace it.`,
    'Use a key that is kept, or reached you, apart from the session.',
  );
}

function ed25519From(read: (pem: string) => KeyObject, pem: string): KeyObject | undefined {
  try {
    const key = read(pem);
    return key.asymmetricKeyType === 'ed25519' ? key : undefined;
  } catch {
    return undefined;
  }
}

/** The private key in `file`, or else the user's own, which is made on first use. */
export function signingKey(sessionDir: string, file?: string): KeyObject {
  const path = file ?? ownKeyPath();
  if (file === undefined && !existsSync(path)) createKeyFile(path);
  const key = ed25519From(createPrivateKey, keyFileText(path, sessionDir));
  if (!key) {
    throw new InputError(
      `${path} is not an Ed25519 private key in PEM, without a passphrase.`,
      'Restore it, or make one with: openssl genpkey -algorithm ed25519',
    );
  }
  if (file === undefined && process.platform !== 'win32' && statSync(path).mode & 0o077) {
    throw new InputError(`Other users have access to the signing key ${path}.`, `Run: chmod 600 ${path}`);
  }
  return key;
}

/** The one public key to trust, in hex: `given` (hex, or a file of hex or PEM), or else the user's own. */
export function trustedKey(sessionDir: string, given?: string): string | undefined {
  if (given === undefined && !existsSync(ownKeyPath())) return undefined;
  const source = given ?? ownKeyPath();
  const isTyped = /^[0-9a-f]+$/i.test(source) && !existsSync(source);
  const text = isTyped ? source : keyFileText(source, sessionDir);
  if (isHex64(text.toLowerCase())) return text.toLowerCase();
  const key = ed25519From(createPublicKey, text);
  if (key) return publicKeyHex(key);
  throw new InputError(
    `${source} is not an Ed25519 public key.`,
    'Give the 64 hex digits that "trustdeck seal" printed, or a file that holds them or a PEM key.',
  );
}
