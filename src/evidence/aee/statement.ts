import { type JsonObject, isAbsent, isStringList, itemsOf, membersOf, wordFrom } from '../json/values.ts';
import type { Faults } from './codes.ts';
import { type Environment, deriveRunBinding, readEnvironment } from './environment.ts';
import { type Coverage, type Row, readCoverage, readRows } from './rows.ts';
import { type Instant, readTimestamp } from './timestamp.ts';

const STATEMENT_TYPE = 'https://in-toto.io/Statement/v1';
const PREDICATE_TYPE = 'https://in-toto.io/attestation/adversarial-execution-evidence/v0.7';
const RESULTS = ['fail', 'degraded', 'pass_indirect', 'pass'] as const;

export type Result = (typeof RESULTS)[number];

export interface Statement {
  claimedResult: Result | undefined;
  environment: Environment;
  rows: Row[];
  coverage: Coverage;
  issuedAt: Instant | undefined;
  /** Only a statement with a substrate row has one. */
  runBinding: string | undefined;
  carriedRecords: unknown[];
  batchRoot: unknown;
}

/** Reads all that can be read of a statement, adding to `faults` each way in which it is not well formed. */
export function readStatement(carried: JsonObject, faults: Faults): Statement {
  if (carried._type !== STATEMENT_TYPE) faults.add('statement-type-unsupported');
  if (carried.predicateType !== PREDICATE_TYPE) faults.add('predicate-type-unsupported');
  const predicate = membersOf(carried.predicate);
  const claimedResult = wordFrom(RESULTS, predicate.result);
  if (!claimedResult) faults.add('result-vocabulary');
  if ('does_not_assert' in predicate) faults.add('member-spelling');
  if (!Array.isArray(predicate.observationRecords ?? []) || !isStringList(predicate.doesNotAssert ?? [])) {
    faults.add('statement-malformed');
  }

  const carriedEnvironment = membersOf(predicate.observationEnvironment);
  const environment = readEnvironment(carriedEnvironment, faults);
  const rows = readRows(predicate.attackResults, environment, faults);
  const coverage = readCoverage(predicate.coverage, rows, environment, faults);

  const issuedAt = readTimestamp(predicate.issuedAt);
  if (!issuedAt) faults.add(isAbsent(predicate.issuedAt) ? 'issued-at-missing' : 'issued-at-malformed');
  const subjects = itemsOf(carried.subject);
  if (subjects.length !== 1) faults.add('subject-cardinality');
  const hasSubstrateRow = rows.some((row) => row.basis === 'substrate');
  return {
    claimedResult,
    environment,
    rows,
    coverage,
    issuedAt,
    runBinding: hasSubstrateRow ? deriveRunBinding(carriedEnvironment, subjects[0], faults) : undefined,
    carriedRecords: itemsOf(predicate.observationRecords),
    batchRoot: predicate.batchRoot,
  };
}
