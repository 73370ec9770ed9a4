import type { KeyObject } from 'node:crypto';
import { readKeyPolicy } from '../aee/key-policy.ts';
import { type AnswerUnderKeys, examineFile } from '../verify-file.ts';
import type { Program } from './suite.ts';

/** `trustdeck-verify` in this process. It gets what an outside verifier gets, and is judged by the same rules. */
export function builtInProgram(): Program {
  let pinnedKeys: KeyObject[] | undefined;
  // Keys decide only the tiers, so a file's second pass needs no second reading.
  const afterFirstPass = new Map<string, AnswerUnderKeys>();
  return ([file = ''], env) => {
    const answerUnder = afterFirstPass.get(file) ?? examineFile(file);
    if (!afterFirstPass.delete(file)) afterFirstPass.set(file, answerUnder);
    const policy = env?.AEE_SUBSTRATE_KEYS;
    const { exitCode, output } = answerUnder(policy ? (pinnedKeys ??= readKeyPolicy(policy)) : []);
    return Promise.resolve({ status: exitCode, stdout: JSON.stringify(output), stderr: '' });
  };
}
