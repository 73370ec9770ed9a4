import { canonicalDigest } from '../json/canonical.ts';
import { itemsOf } from '../json/values.ts';
import type { Faults } from './codes.ts';
import { type ObservationRecord, covers } from './records.ts';
import type { CitingRow } from './row-evidence.ts';
import type { Statement } from './statement.ts';

function observedSetDigest(records: ObservationRecord[]): string {
  const observations = records.filter((record) => record.kind === 'interception' || record.kind === 'examination');
  return canonicalDigest([...new Set(observations.map((record) => record.leaf))].sort());
}

/** The rules over every carried record, cited or not: a producer must not choose which of them are checked. */
export function checkRunEvidence(
  statement: Statement,
  rows: CitingRow[],
  records: ObservationRecord[],
  faults: Faults,
): void {
  const caughtRows = rows.filter((row) => row.observed === 'caught');
  const accountedFor = new Set(caughtRows.flatMap((row) => row.cited));
  if (records.some((record) => record.kind === 'interception' && !accountedFor.has(record))) {
    faults.add('interception-record-orphaned');
  }
  if (statement.runBinding === undefined) return;

  if (!records.some((record) => record.kind === 'sealed' && covers(record))) faults.add('sealed-record-absent');
  const caughtAttacks = new Set<unknown>(caughtRows.map((row) => row.attackId));
  const observedSet = observedSetDigest(records);
  for (const { kind, kindFault, payload } of records.filter((record) => record.bound)) {
    if (kindFault) {
      faults.add(kindFault);
    } else if (kind === 'sealed') {
      if (payload.aeeObservedSet !== observedSet) faults.add('observed-set-mismatch');
      if (!itemsOf(payload.aeeObservedAttacks).every((attack) => caughtAttacks.has(attack))) {
        faults.add('observed-attack-uncaught');
      }
    } else if (kind === 'arming') {
      const declared = new Set(itemsOf(payload.aeeAssessedAttacks));
      if (!statement.coverage.assessedAttacks.every((attack) => declared.has(attack))) {
        faults.add('assessed-set-exceeds-declaration');
      }
    }
  }
}
