import { InputError } from '../base/errors.ts';
import { metricsToJudge } from './applicable.ts';
import { builtinVerdicts } from './builtin/builtin-judge.ts';
import type { Judge, JudgeInfo } from './judge.ts';
import { settleVerdicts } from './settle.ts';

/** Raise this with any change to what the checks or the built-in judge decide. */
const RULES_VERSION = 'r1';

export interface JudgeOptions {
  model: string;
  rubricFiles: readonly string[];
  cache: boolean;
  workDir: string;
}

export function judgeInfoOf(model: string, rubricVersion?: string): JudgeInfo {
  const version = rubricVersion === undefined ? RULES_VERSION : `${rubricVersion}.${RULES_VERSION}`;
  return { id: `${model}@${version}`, model, rubricVersion: version };
}

export async function createJudge({ model }: JudgeOptions): Promise<Judge> {
  if (model !== 'builtin') throw new InputError(`${model} cannot judge in this build.`, 'Use --judge-model builtin.');
  return {
    info: judgeInfoOf(model),
    assess: async (evidence) => ({
      verdicts: settleVerdicts(evidence, builtinVerdicts(evidence, metricsToJudge(evidence, [])), []),
    }),
  };
}
