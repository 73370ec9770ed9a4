import { join } from 'node:path';
import { type Fitting, optional } from '../json/shape.ts';
import { isString, isStringList } from '../json/values.ts';
import { type Answer, lastLine, mismatch, ranToEnd, readAnswer } from './answer.ts';
import type { StatementContract } from './corpora.ts';
import { reviewFamilies } from './families.ts';
import type { Manifest } from './manifest.ts';
import { type StatementVector, isVerdict, readStatementCorpus } from './statement-corpus.ts';
import type { Finding, Reply, Suite } from './suite.ts';
import { testKeyPolicy } from './test-key.ts';

const OUTPUT = {
  verdict: optional(isVerdict),
  codes: optional(isStringList),
  primaryCode: optional(isString),
  result: optional(isString),
  tiers: optional(isStringList),
};

type Output = Fitting<typeof OUTPUT>;

/** One pass of the verifier over a vector. With an error, its verdict is not established. */
interface Pass extends Partial<Output> {
  errors: string[];
}

function passOf(name: 'pinned-key' | 'no-key', answer: Answer<Output>): Pass {
  if ('error' in answer) return { errors: [`${name} pass: ${answer.error}`] };
  const byExit = answer.status === 0 ? 'valid' : 'invalid';
  const verdict = answer.fields.verdict ?? byExit;
  // Under a key policy the exit status may mean admission, which is more than validity.
  if (name === 'no-key' && verdict !== byExit) {
    return { errors: [`${name} pass: it printed "${verdict}" and exited with ${answer.status}`] };
  }
  return { ...answer.fields, verdict, errors: [] };
}

function conformanceReasons({ kind, expected }: StatementVector, keyed: Pass, keyless: Pass): string[] {
  const errors = [...keyed.errors, ...keyless.errors];
  if (errors.length > 0) return errors;
  const verdict = expected.verdict ?? { accept: 'valid', reject: 'invalid', indeterminate: keyed.verdict }[kind];
  if (keyed.verdict !== verdict) return mismatch('verdict', verdict, keyed.verdict);
  if (keyless.verdict !== verdict) return mismatch('verdict without keys', verdict, keyless.verdict);
  if (verdict === 'invalid') {
    const scored = [keyed, keyless].some((pass) => pass.result || pass.tiers?.length);
    return scored ? ['an invalid statement must get no result and no tiers'] : [];
  }
  return [
    ...(expected.result ? mismatch('result', expected.result, keyed.result) : []),
    ...mismatch('result without keys', keyed.result, keyless.result),
    ...(expected.tierWithPinnedKey ? mismatch('tiers', expected.tierWithPinnedKey, keyed.tiers) : []),
    ...(expected.tierWithoutKey ? mismatch('tiers without keys', expected.tierWithoutKey, keyless.tiers) : []),
  ];
}

function reasonParityFindings({ kind, expected }: StatementVector, { verdict, codes }: Pass): string[] | undefined {
  if (kind !== 'reject' || verdict !== 'invalid' || !expected.codes?.length) return undefined;
  if (expected.codes.some((code) => codes?.includes(code))) return [];
  return [`codes: expected one of ${JSON.stringify(expected.codes)}, observed ${JSON.stringify(codes ?? [])}`];
}

function judge(vector: StatementVector, keyedReply: Reply, keylessReply: Reply): Finding {
  const keyed = passOf('pinned-key', readAnswer(keyedReply, OUTPUT, lastLine));
  const keyless = passOf('no-key', readAnswer(keylessReply, OUTPUT, lastLine));
  return {
    observed: {
      verdict: keyed.verdict ?? 'error',
      verdictWithoutKey: keyless.verdict ?? 'error',
      codes: keyed.codes ?? [],
      primaryCode: keyed.primaryCode ?? null,
      result: keyed.result ?? null,
      tierWithPinnedKey: keyed.tiers ?? null,
      tierWithoutKey: keyless.tiers ?? null,
    },
    verifierRan: ranToEnd(keyedReply, keylessReply),
    conformanceReasons: conformanceReasons(vector, keyed, keyless),
    reasonParityFindings: reasonParityFindings(vector, keyed),
  };
}

/** Probity's default contract: each file is judged twice, with the test key pinned and with no key. */
export function statementSuite(manifest: Manifest, contract: StatementContract): Suite {
  const { vectors, refusals } = readStatementCorpus(manifest, contract);
  return {
    refusals,
    timeoutSeconds: 120,
    review: reviewFamilies,
    trials: vectors.map((vector) => ({
      vector,
      async run(program, scratch) {
        const args = [join(manifest.folder, vector.file)];
        const keyed = await program(args, { AEE_SUBSTRATE_KEYS: testKeyPolicy(scratch) });
        return judge(vector, keyed, await program(args));
      },
    })),
  };
}
