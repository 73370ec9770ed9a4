import { existsSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { sha256 } from '../../base/digest.ts';
import { fileLines } from '../../base/file-lines.ts';
import { type ChainFault, verifyChain } from '../../evidence/chain/verify.ts';
import { linesOf, readEvidenceFile } from '../../evidence/evidence-file.ts';
import { canonicalJson } from '../../evidence/json/canonical.ts';
import { strictJsonOrUndefined } from '../../evidence/json/strict.ts';
import { isHex64, membersOf } from '../../evidence/json/values.ts';
import { publicKeyFromHex } from '../../evidence/signatures.ts';
import {
  SEAL_FILES,
  SEAL_FOLDER,
  type SignedSummary,
  caseFileText,
  hasSeal,
  recordSchema,
  sealPath,
} from './records.ts';
import { DRAWS, type Fault, LOG, type Segment, sealableFiles, sealedSize, segmentFault } from './segments.ts';

/** A chain that the trusted key signed. */
export interface Seal {
  session: string;
  key: string;
  store: Buffer;
  /** The digest of each record. The last is the head. */
  digests: string[];
  segments: Segment[];
  summary: SignedSummary;
  /** False where a sealing stopped between its records and its anchor. */
  anchored: boolean;
}

/** The lines that were added after the last sealing. */
export interface Unsealed {
  records: number;
  labels: number;
  draws: number;
}

export type Inspection =
  | { found: 'nothing' }
  | { found: 'other-key'; claimedKey: string | undefined }
  | { found: 'newer-format' }
  | { found: 'fault'; fault: Fault }
  | { found: 'intact'; seal: Seal; unsealed: Unsealed };

const SESSION_ID = /^\d{8}-\d{6}-[0-9a-f]{5}$/;

const CHAIN_FAULTS: Record<ChainFault, [file: string, problem: string]> = {
  store_not_strict_json: [SEAL_FILES.store, 'was cut short or altered'],
  signature_invalid: [SEAL_FILES.store, 'does not match its signature'],
  anchor_signature_invalid: [SEAL_FILES.anchor, 'does not match its signature'],
  record_from_other_chain: [SEAL_FILES.store, `is of another session than ${SEAL_FILES.case} names`],
  chain_link_broken: [SEAL_FILES.store, 'does not follow the record before it: one was removed, moved or altered'],
  anchored_head_missing: [SEAL_FILES.store, 'has lost records at its end'],
  anchored_head_mismatch: [SEAL_FILES.store, 'is not the record that was anchored'],
};

function sealFault(name: string, problem: string, line?: number): Inspection {
  return { found: 'fault', fault: { file: `${SEAL_FOLDER}/${name}`, line, problem } };
}

/** The anchor's signature covers neither its key id nor its layout. */
function isAsWritten(anchorFile: Buffer, key: string): boolean {
  const { anchor, sig } = membersOf(strictJsonOrUndefined(anchorFile));
  return anchorFile.toString() === `${canonicalJson({ anchor, kid: key, sig })}\n`;
}

function readSeal(dir: string, key: string | undefined): Seal | Inspection {
  const missing = Object.values(SEAL_FILES).find((name) => !existsSync(sealPath(dir, name)));
  if (missing) return sealFault(missing, 'is missing');
  const read = (name: string): Buffer => readEvidenceFile(sealPath(dir, name));
  const [store, anchor, caseFile] = [read(SEAL_FILES.store), read(SEAL_FILES.anchor), read(SEAL_FILES.case)];
  const { chain, keys } = membersOf(strictJsonOrUndefined(caseFile));
  // The key that the seal names decides only which of two refusals it gets.
  if (key === undefined || ![caseFile, anchor, store].some((bytes) => bytes.includes(key))) {
    const { producer } = membersOf(keys);
    return { found: 'other-key', claimedKey: isHex64(producer) ? producer : undefined };
  }
  if (typeof chain !== 'string' || caseFile.toString() !== caseFileText(chain, key)) {
    return sealFault(SEAL_FILES.case, 'was altered');
  }

  const publicKey = publicKeyFromHex(key);
  const verdict = verifyChain({ id: chain, store, anchor, keys: { producer: publicKey, anchor: publicKey } });
  if (verdict.decision === 'rejected') return sealFault(...CHAIN_FAULTS[verdict.reason], verdict.line);
  if (!isAsWritten(anchor, key)) return sealFault(SEAL_FILES.anchor, 'was altered');
  if (store.at(-1) !== 0x0a) return sealFault(SEAL_FILES.store, 'was cut short', verdict.records.length);

  const { data: records } = recordSchema.array().safeParse(verdict.records);
  if (!records) return { found: 'newer-format' };
  const last = records.at(-1);
  if (last?.kind !== 'summary') return sealFault(...CHAIN_FAULTS.anchored_head_missing);
  return {
    session: chain,
    key,
    store,
    digests: Array.from(linesOf(store), sha256),
    segments: records.flatMap((record) => (record.kind === 'segment' ? record.content : [])),
    summary: last.content,
    anchored: verdict.reason === 'chain_anchored',
  };
}

/** A whole session, seal and all, put in another's place. */
function misplacement(dir: string, { session }: Seal): Fault | undefined {
  const name = basename(resolve(dir));
  if (name === session || !SESSION_ID.test(name)) return undefined;
  return { file: SEAL_FOLDER, problem: `is that of session ${session}, not of ${name}` };
}

/** Says so where the log is another session's, rather than that its first line was altered. */
function explained(dir: string, fault: Fault, { session }: Seal): Fault {
  if (fault.file !== LOG || fault.line !== 1) return fault;
  const [header] = fileLines(join(dir, LOG));
  const { id } = membersOf(strictJsonOrUndefined(Buffer.from(header?.text ?? '')));
  if (typeof id !== 'string' || id === session) return fault;
  return { ...fault, problem: `is of another session, ${id}; the seal is of ${session}` };
}

function unsealedIn(dir: string, segments: readonly Segment[]): Unsealed {
  const unsealed = { records: 0, labels: 0, draws: 0 };
  for (const file of sealableFiles(dir)) {
    const kind = file === LOG ? 'records' : file === DRAWS ? 'draws' : 'labels';
    for (const { text } of fileLines(join(dir, file), sealedSize(segments, file))) if (text) unsealed[kind] += 1;
  }
  // Sealing cuts a torn line off the log, so even part of one came later.
  if (statSync(join(dir, LOG)).size > sealedSize(segments, LOG)) unsealed.records ||= 1;
  return unsealed;
}

/** Checks a seal's signatures under `key`, and the session's bytes against it. It parses none of the log. */
export function inspectSeal(dir: string, key: string | undefined): Inspection {
  if (!hasSeal(dir)) return { found: 'nothing' };
  const seal = readSeal(dir, key);
  if ('found' in seal) return seal;
  for (const segment of seal.segments) {
    const fault = segmentFault(dir, segment);
    if (fault) return { found: 'fault', fault: explained(dir, fault, seal) };
  }
  const fault = misplacement(dir, seal);
  return fault ? { found: 'fault', fault } : { found: 'intact', seal, unsealed: unsealedIn(dir, seal.segments) };
}
