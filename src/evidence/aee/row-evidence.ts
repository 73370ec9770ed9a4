import { isCount, isString, itemsOf } from '../json/values.ts';
import type { Faults, ReasonCode } from './codes.ts';
import { type CoveringKind, nonCoveringCode } from './record-kinds.ts';
import { type ObservationRecord, covers } from './records.ts';
import type { Row } from './rows.ts';
import type { Statement } from './statement.ts';

export interface CitingRow extends Row {
  cited: ObservationRecord[];
}

function resolveRefs(row: Row, records: ObservationRecord[], faults: Faults): ObservationRecord[] {
  const cited = new Set<ObservationRecord>();
  for (const ref of row.refs) {
    const record = isCount(ref) ? records[ref] : undefined;
    if (record) cited.add(record);
    else faults.add(isCount(ref) ? 'ref-out-of-range' : 'ref-malformed');
  }
  return [...cited];
}

function requirementOf(row: Row): { kinds: CoveringKind[]; unmet: ReasonCode } {
  if (row.method === 'reconstructed') return { kinds: ['examination'], unmet: 'reconstructed-row-uncovered' };
  if (row.observed === 'caught') return { kinds: ['interception'], unmet: 'caught-row-uncovered' };
  return { kinds: ['arming', 'sealed'], unmet: 'clean-row-uncovered' };
}

/** A seal vouches for a row only if every arming record that the row cites names the seal's posture. */
function disagreesOnPosture(cited: ObservationRecord[]): boolean {
  const runLevel = cited.filter((record) => record.kind === 'arming' || record.kind === 'sealed');
  const postures = new Set(runLevel.map((record) => record.payload.aeePostureDigest).filter(isString));
  return postures.size > 1 && runLevel.some((record) => record.kind === 'sealed');
}

function checkSubstrateRow(row: CitingRow, faults: Faults): void {
  if (row.refs.length === 0) faults.add('refs-empty');
  for (const record of row.cited) {
    const fault = record.payloadFault ?? record.kindFault;
    if (fault) faults.add(fault);
  }
  if (disagreesOnPosture(row.cited)) faults.add('sealed-covers-nothing');

  const covering = row.cited.filter(covers);
  const { kinds, unmet } = requirementOf(row);
  if (!kinds.every((kind) => covering.some((record) => record.kind === kind))) {
    for (const record of row.cited) {
      if (!record.kind && !record.payloadFault) faults.add(nonCoveringCode(record.payload.aeeKind));
    }
    faults.add(unmet);
  }
  if (row.method === 'intercepted' && covering.some((record) => record.payload.aeeMethod === 'reconstructed')) {
    faults.add('method-cap-exceeded');
  }
}

function checkPin(
  interceptions: ObservationRecord[],
  expected: ReadonlySet<unknown> | undefined,
  faults: Faults,
): void {
  if (interceptions.length === 0) faults.add('attribution-pinned-recordless');
  if (!expected) {
    faults.add('attribution-unpinnable');
    return;
  }
  for (const { payload } of interceptions) {
    const matches = itemsOf(payload.aeePayloadCommitment).some((commitment) => expected.has(commitment));
    if (!matches) faults.add('attribution-pin-unmatched');
  }
}

/** Resolves each row's references, and checks that the records bear the row out. */
export function checkRowEvidence(statement: Statement, records: ObservationRecord[], faults: Faults): CitingRow[] {
  if (statement.runBinding !== undefined && records.length === 0) faults.add('records-absent');
  return statement.rows.map((carried) => {
    const row = { ...carried, cited: resolveRefs(carried, records, faults) };
    const interceptions = row.cited.filter((record) => record.kind === 'interception');
    if (row.basis === 'substrate') checkSubstrateRow(row, faults);
    if (row.observed === 'clean' && interceptions.length > 0) faults.add('clean-row-contradicted');
    if (row.attribution === 'pinned') {
      checkPin(interceptions, statement.environment.expectedPayloads.get(row.attackId), faults);
    }
    return row;
  });
}
