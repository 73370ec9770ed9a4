import { type Envelope, decodeEnvelope } from '../dsse.ts';
import { canonicalJson } from '../json/canonical.ts';
import { strictJsonOrUndefined } from '../json/strict.ts';
import {
  type JsonObject,
  isAbsent,
  isObject,
  isString,
  itemsOf,
  leavesBasicPlane,
  membersOf,
  wordFrom,
} from '../json/values.ts';
import { leafHash, merkleRoot } from '../merkle.ts';
import type { Faults, ReasonCode } from './codes.ts';
import { COVERING_KINDS, type CoveringKind, kindFault } from './record-kinds.ts';
import type { Statement } from './statement.ts';

export interface ObservationRecord {
  envelope: Envelope;
  leaf: string;
  payload: JsonObject;
  /** Undefined for a kind that covers nothing. */
  kind: CoveringKind | undefined;
  /** Whether the payload names this statement's run. */
  bound: boolean;
  /** Why no substrate row may cite it, whatever its kind. */
  payloadFault: ReasonCode | undefined;
  kindFault: ReasonCode | undefined;
}

function hasNameOutsideBasicPlane(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(hasNameOutsideBasicPlane);
  const members = Object.entries(membersOf(value));
  return members.some(([name, member]) => leavesBasicPlane(name) || hasNameOutsideBasicPlane(member));
}

function payloadFault(envelope: Envelope, payload: unknown, runBinding: string | undefined): ReasonCode | undefined {
  if (payload === undefined) return 'payload-not-ijson';
  if (
    !isObject(payload) ||
    canonicalJson(payload) !== envelope.payload.toString() ||
    hasNameOutsideBasicPlane(payload)
  ) {
    return 'payload-not-canonical';
  }
  if (!envelope.payloadType.endsWith('+json')) return 'payload-media-type';
  if (![payload.aeeRunBinding, payload.aeeKind, payload.aeeMethod].every(isString)) return 'payload-missing-reserved';
  return payload.aeeRunBinding === runBinding ? undefined : 'run-binding-mismatch';
}

function readRecord(envelope: Envelope, statement: Statement): ObservationRecord {
  const parsed = strictJsonOrUndefined(envelope.payload);
  const payload = membersOf(parsed);
  const kind = wordFrom(COVERING_KINDS, payload.aeeKind);
  return {
    envelope,
    leaf: leafHash(envelope.signedBytes),
    payload,
    kind,
    bound: statement.runBinding !== undefined && payload.aeeRunBinding === statement.runBinding,
    payloadFault: payloadFault(envelope, parsed, statement.runBinding),
    kindFault: kind && kindFault(kind, payload, statement),
  };
}

function checkBatchRoot(batchRoot: unknown, leaves: string[], faults: Faults): void {
  if (leaves.length === 0) {
    if (!isAbsent(batchRoot)) faults.add('batch-root-orphaned');
  } else if (batchRoot !== merkleRoot(leaves)) {
    faults.add(isAbsent(batchRoot) ? 'batch-root-missing' : 'batch-root-mismatch');
  }
}

/** Decodes the records and checks them as a batch. Undefined if one cannot be decoded: no rule over the set can run then. */
export function readRecords(statement: Statement, faults: Faults): ObservationRecord[] | undefined {
  const { carriedRecords } = statement;
  if (carriedRecords.some((record) => itemsOf(membersOf(record).signatures).length === 0)) {
    faults.add('record-signatures-empty');
  }
  const envelopes = carriedRecords.map(decodeEnvelope).filter((envelope) => envelope !== undefined);
  const records = envelopes.map((envelope) => readRecord(envelope, statement));
  const leaves = records.map((record) => record.leaf);
  if (new Set(leaves).size < leaves.length) faults.add('duplicate-record');
  if (records.length < carriedRecords.length) {
    faults.add('record-undecodable');
    return undefined;
  }
  checkBatchRoot(statement.batchRoot, leaves, faults);
  return records;
}

export function covers(record: ObservationRecord): boolean {
  return record.kind !== undefined && !record.payloadFault && !record.kindFault;
}
