import * as z from 'zod';
import { InfrastructureError } from '../../base/errors.ts';
import { readPreferences } from '../../base/preferences.ts';
import { defaultModelName } from '../../models/names.ts';
import { openModel } from '../../models/open-model.ts';
import { type Check, type Finding, check } from './check.ts';

const TIMEOUT_SECONDS = 30;
const OTHER_PROVIDERS = { GEMINI_API_KEY: 'gemini-', OPENAI_BASE_URL: 'openai:', OPENAI_API_KEY: 'openai:' };

async function tryModel(name: string): Promise<Finding> {
  if (name === 'builtin') {
    return {
      status: 'ok',
      detail: 'needs no key',
      advice: 'It leaves unscored what only a model can judge. Set ANTHROPIC_API_KEY to use one.',
    };
  }
  const model = await openModel(name);
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const request = {
    system: 'Answer in JSON.',
    prompt: 'Set "ready" to true.',
    schema: z.object({ ready: z.boolean() }),
  };
  const answer = await model.structured({ ...request, maxTokens: 500, signal }).catch((error: unknown) => {
    if (!signal.aborted) throw error;
    throw new InfrastructureError(
      `No answer came within ${TIMEOUT_SECONDS} s.`,
      "Check the provider's address and status.",
    );
  });
  if ('value' in answer) return { status: 'ok', detail: 'answers' };
  return { status: 'note', detail: `answers, but gave no structured output: ${answer.failure}` };
}

/** One small call to each model that a run here would use, and a note for each key that none of them proves. */
export function checkModels(asked: readonly string[]): Promise<Check>[] {
  const { judgeModel, genModel } = readPreferences();
  const { AGENTTRUST_JUDGE_MODEL: judgeSet, AGENTTRUST_GEN_MODEL: genSet } = process.env;
  const usual = [judgeSet || judgeModel, genSet || genModel].map((name) => name || defaultModelName());
  const names = [...new Set([...usual, ...asked])];
  const untried = Object.entries(OTHER_PROVIDERS).filter(
    ([variable, prefix]) => process.env[variable] && !names.some((name) => name.startsWith(prefix)),
  );
  return [
    ...names.map((name) => check('models', name, () => tryModel(name))),
    ...untried.map(([variable, prefix]) =>
      check('models', variable, async () => ({
        status: 'note',
        detail: 'set, but not tried',
        advice: `Add --model ${prefix}<model> to try it.`,
      })),
    ),
  ];
}
