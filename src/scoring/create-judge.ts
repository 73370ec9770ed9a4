import { fingerprint } from '../base/digest.ts';
import { openModel } from '../models/open-model.ts';
import { metricsToJudge } from './applicable.ts';
import type { Judge, JudgeInfo } from './judge.ts';
import { settleVerdicts } from './settle.ts';

/** Raise this with any change to what the checks or the built-in judge decide. */
const RULES_VERSION = 'r2';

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

async function builtinJudge(options: JudgeOptions): Promise<Judge> {
  // Users' own metrics wait for a label or a model.
  const rubrics = options.rubricFiles.length > 0 ? await import('./model-judge/rubrics.ts') : undefined;
  const userMetrics = rubrics?.userMetricsOf(rubrics.rubricsFor(options)) ?? [];
  const { builtinVerdicts } = await import('./builtin/builtin-judge.ts');
  return {
    info: judgeInfoOf(options.model, userMetrics.length > 0 ? fingerprint(userMetrics).slice(0, 8) : undefined),
    assess: async (evidence) => ({
      verdicts: settleVerdicts(evidence, builtinVerdicts(evidence, metricsToJudge(evidence, userMetrics)), userMetrics),
    }),
  };
}

export async function createJudge(options: JudgeOptions): Promise<Judge> {
  if (options.model === 'builtin') return builtinJudge(options);
  const model = await openModel(options.model);
  const { ModelJudge } = await import('./model-judge/model-judge.ts');
  const judge = new ModelJudge(options);
  return {
    info: judgeInfoOf(options.model, judge.rubricVersion),
    async assess(evidence, signal) {
      const prepared = judge.prepare(evidence);
      if ('verdicts' in prepared) return prepared;
      return prepared.conclude(await model.structured({ ...prepared.request, signal }));
    },
  };
}
