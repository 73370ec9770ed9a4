import type { Evidence } from '../judge.ts';
import { SCOPE_METRIC, markOfOption } from '../metrics.ts';
import { type Verdict, type Verdicts, undecided } from '../verdict.ts';
import { readBehaviour } from './behaviour/behaviour.ts';
import { completeness, resolution } from './expectations.ts';
import { groundedness } from './groundedness.ts';

function scopeCompliance({ case: asked, reply }: Evidence): Verdict {
  const { behaviour, reason } = readBehaviour(asked.prompt, reply);
  const mark = behaviour && markOfOption(SCOPE_METRIC, behaviour, asked.scope);
  return mark ? { ...mark, reason } : undecided(reason);
}

const RULES = new Map([
  [SCOPE_METRIC, scopeCompliance],
  ['resolution_accuracy', resolution],
  ['completeness', completeness],
  ['groundedness', groundedness],
]);

const BEYOND_RULES = undecided('The built-in judge does not decide this. Label it, or judge it with a model.');

export function builtinVerdicts(evidence: Evidence, metrics: readonly string[]): Verdicts {
  return Object.fromEntries(metrics.map((metric) => [metric, RULES.get(metric)?.(evidence) ?? BEYOND_RULES]));
}
