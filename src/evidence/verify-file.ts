import type { KeyObject } from 'node:crypto';
import { type StatementVerdict, examineStatement, withTiers } from './aee/verify.ts';
import { CHAIN_CASE, readChainCase } from './chain/case-file.ts';
import { verifyChain } from './chain/verify.ts';
import { readEvidenceFile } from './evidence-file.ts';
import { strictJsonOrUndefined } from './json/strict.ts';
import { membersOf } from './json/values.ts';

/** What a verifier gives back under Probity's contracts. */
export interface VerifierAnswer {
  exitCode: number;
  output: StatementVerdict | { decision: string; reason: string };
}

export type AnswerUnderKeys = (substrateKeys: readonly KeyObject[]) => VerifierAnswer;

/** Judges a statement or a chain case, telling them apart by their content. */
export function examineFile(path: string): AnswerUnderKeys {
  const bytes = readEvidenceFile(path);
  const chainCase = bytes.includes('schema_version') ? membersOf(strictJsonOrUndefined(bytes)) : {};
  // A statement may carry any further member, so its `_type` wins.
  if (chainCase.schema_version === CHAIN_CASE && !('_type' in chainCase)) {
    const { decision, reason } = verifyChain(readChainCase(path, chainCase));
    return () => ({ exitCode: decision === 'verified' ? 0 : 1, output: { decision, reason } });
  }
  const examined = examineStatement(bytes);
  return (substrateKeys) => ({
    exitCode: examined.verdict === 'valid' ? 0 : 1,
    output: withTiers(examined, substrateKeys),
  });
}
