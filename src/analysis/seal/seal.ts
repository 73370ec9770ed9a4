import type { KeyObject } from 'node:crypto';
import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { version } from '../../../package.json';
import { InputError } from '../../base/errors.ts';
import { extendChain } from '../../evidence/chain/sign.ts';
import { publicKeyHex } from '../../evidence/signatures.ts';
import { logPath } from '../../session/log.ts';
import { Session } from '../../session/session.ts';
import { cannotWrite } from '../../session/storage-errors.ts';
import { lockForWriting, otherWriter } from '../../session/writer-lock.ts';
import { figuresOf, sealedPart } from './figures.ts';
import { type Seal, inspectSeal } from './inspect.ts';
import { signingKey } from './keys.ts';
import { SEAL_FILES, SEAL_FOLDER, type SealRecord, caseFileText, sealPath } from './records.ts';
import { LOG, newSegments, sealableFiles, sealedSize } from './segments.ts';
import { type Verified, describeSeal } from './verify.ts';
import { faultText } from './wording.ts';

export interface Sealed extends Verified {
  outcome: 'verified';
  change: 'created' | 'extended' | 'unchanged';
  /** The seal's folder. */
  path: string;
}

/** The seal to extend. Signing over one that does not hold would make an edit look sound. */
function earlierSeal(dir: string, key: string): Seal | undefined {
  const inspection = inspectSeal(dir, key);
  const anew = `to start a new seal, move ${join(dir, SEAL_FOLDER)} out of the session.`;
  switch (inspection.found) {
    case 'nothing':
      return undefined;
    case 'intact':
      return inspection.seal;
    case 'fault':
      throw new InputError(`The seal is broken: ${faultText(inspection.fault)}.`, `Restore that file, or, ${anew}`);
    case 'other-key':
      throw new InputError(
        'Another key sealed this session, and only that key can extend its seal.',
        `Use it, or, ${anew}`,
      );
    case 'newer-format':
      throw new InputError('A newer Trustdeck sealed this session.', 'Upgrade Trustdeck to extend its seal.');
  }
}

function writeSeal(dir: string, privateKey: KeyObject): Sealed {
  const key = publicKeyHex(privateKey);
  const sealed = (seal: Seal, change: Sealed['change']): Sealed => {
    return { outcome: 'verified', change, path: join(dir, SEAL_FOLDER), ...describeSeal(seal) };
  };
  const earlier = earlierSeal(dir, key);
  const covered = earlier?.segments ?? [];
  const added = sealableFiles(dir).flatMap((file) => [...newSegments(dir, file, covered)]);
  const segments = [...covered, ...added];
  // Writing nothing cuts off the torn line that a crash left.
  if (statSync(logPath(dir)).size > sealedSize(segments, LOG)) new Session(dir).append();
  if (earlier?.anchored && added.length === 0 && earlier.summary.trustdeck === version)
    return sealed(earlier, 'unchanged');

  // The figures come from exactly the bytes that are signed, even if someone is labelling meanwhile.
  const part = sealedPart(dir, segments);
  const summary = { sealedAt: new Date().toISOString(), trustdeck: version, figures: figuresOf(part) };
  const records: SealRecord[] = [
    ...added.map((content) => ({ kind: 'segment' as const, content })),
    { kind: 'summary', content: summary },
  ];
  const session = part.state.header.id;
  const entries = records.map((record) => ({ ...record, owner: session }));
  const { store, anchor, digests } = extendChain(session, earlier?.store ?? Buffer.alloc(0), entries, privateKey);
  writeFileAtomic.sync(sealPath(dir, SEAL_FILES.store), store);
  writeFileAtomic.sync(sealPath(dir, SEAL_FILES.case), caseFileText(session, key));
  writeFileAtomic.sync(sealPath(dir, SEAL_FILES.anchor), anchor);
  return sealed({ session, key, store, digests, segments, summary, anchored: true }, earlier ? 'extended' : 'created');
}

/** Signs all that a session holds now, with the private key in the file `key` or else the user's own. */
export function sealSession({ dir }: Pick<Session, 'dir'>, { key }: { key?: string } = {}): Sealed {
  const writer = otherWriter(dir);
  if (writer !== undefined) {
    throw new InputError(`Process ${writer} is still writing this session.`, 'Seal it once that has ended.');
  }
  const privateKey = signingKey(dir, key);
  const folder = join(dir, SEAL_FOLDER);
  let unlock: (() => void) | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    unlock = lockForWriting(folder);
    return writeSeal(dir, privateKey);
  } catch (error) {
    throw cannotWrite(folder, error);
  } finally {
    unlock?.();
  }
}
