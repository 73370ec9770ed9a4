import type { KeyObject } from 'node:crypto';
import { messageOf } from '../../base/errors.ts';
import { safeLine } from '../../base/safe-text.ts';
import { isSignedByAny } from '../dsse.ts';
import { parseStrictJson } from '../json/strict.ts';
import { isObject } from '../json/values.ts';
import type { Faults, ReasonCode } from './codes.ts';
import { covers, readRecords } from './records.ts';
import { type CitingRow, checkRowEvidence } from './row-evidence.ts';
import { failsClosed } from './rows.ts';
import { checkRunEvidence } from './run-evidence.ts';
import { type Result, type Statement, readStatement } from './statement.ts';

type Tier = 'declared' | 'attested' | 'unattested';

type Invalid = { verdict: 'invalid'; codes: ReasonCode[]; primaryCode: ReasonCode; detail?: string };
type Examined = Invalid | { verdict: 'valid'; result: Result; rows: CitingRow[] };

/** `checked` is there because the specification forbids an answer on validity alone to pass for admission. */
export type StatementVerdict = Invalid | { verdict: 'valid'; checked: 'validity'; result: Result; tiers: Tier[] };

function recomputeResult({ rows, coverage }: Statement): Result {
  if (rows.some((row) => failsClosed(row) || row.observed === 'caught')) return 'fail';
  if (coverage.hasGap) return 'degraded';
  return rows.every((row) => row.basis === 'substrate' && row.method === 'intercepted') ? 'pass' : 'pass_indirect';
}

function checkEvidence(statement: Statement, faults: Faults): CitingRow[] {
  const records = readRecords(statement, faults);
  if (!records) return [];
  const rows = checkRowEvidence(statement, records, faults);
  checkRunEvidence(statement, rows, records, faults);
  return rows;
}

function deriveTiers(rows: CitingRow[], substrateKeys: readonly KeyObject[]): Tier[] {
  // Rows share records, and each signature is checked once.
  const covering = new Set(rows.flatMap((row) => row.cited.filter(covers)));
  const unsigned = new Set([...covering].filter((record) => !isSignedByAny(substrateKeys, record.envelope)));
  return rows.map((row) => {
    if (row.basis !== 'substrate') return 'declared';
    return row.cited.some((record) => unsigned.has(record)) ? 'unattested' : 'attested';
  });
}

function malformed(detail: string): Invalid {
  return { verdict: 'invalid', codes: ['statement-malformed'], primaryCode: 'statement-malformed', detail };
}

/** Judges an Adversarial Execution Evidence v0.7 statement. Validity and the result follow from the bytes alone. */
export function examineStatement(bytes: Uint8Array): Examined {
  let carried: unknown;
  try {
    carried = parseStrictJson(bytes);
  } catch (error) {
    return malformed(safeLine(messageOf(error)).slice(0, 200).toWellFormed());
  }
  if (!isObject(carried)) return malformed('it is not a JSON object');
  const faults: Faults = new Set();
  const statement = readStatement(carried, faults);
  const rows = faults.size === 0 ? checkEvidence(statement, faults) : [];
  const result = recomputeResult(statement);
  if (statement.claimedResult && statement.claimedResult !== result) faults.add('result-recompute-mismatch');
  const [primaryCode] = faults;
  if (primaryCode) return { verdict: 'invalid', codes: [...faults], primaryCode };
  return { verdict: 'valid', result, rows };
}

/** The keys decide only each row's tier. */
export function withTiers(examined: Examined, substrateKeys: readonly KeyObject[]): StatementVerdict {
  if (examined.verdict === 'invalid') return examined;
  return {
    verdict: 'valid',
    checked: 'validity',
    result: examined.result,
    tiers: deriveTiers(examined.rows, substrateKeys),
  };
}
