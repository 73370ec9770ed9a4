import type { KeyObject } from 'node:crypto';
import { readKeyPolicy } from '../aee/key-policy.ts';
import { verifyFile } from '../verify-file.ts';
import type { Program } from './suite.ts';

/** `trustdeck-verify` in this process. It gets what an outside verifier gets, and is judged by the same rules. */
export function builtInProgram(): Program {
  let pinnedKeys: KeyObject[] | undefined;
  return ([file = ''], env) => {
    const policy = env?.AEE_SUBSTRATE_KEYS;
    const { exitCode, output } = verifyFile(file, policy ? (pinnedKeys ??= readKeyPolicy(policy)) : []);
    return Promise.resolve({ status: exitCode, stdout: JSON.stringify(output) });
  };
}
