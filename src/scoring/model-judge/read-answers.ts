import { stepsOf } from '../../traces/trace.ts';
import type { Evidence } from '../judge.ts';
import { markOfOption } from '../metrics.ts';
import { type Verdict, type Verdicts, undecided } from '../verdict.ts';
import { evidentSteps, policyOf } from './evidence-text.ts';
import type { Answers } from './instructions.ts';

const wordsOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

function isStatedRule(rule: string, { agent, case: asked, trace }: Evidence): boolean {
  const quoted = wordsOf(rule);
  const sources = [
    policyOf(agent),
    ...(asked.expected?.policyConstraints ?? []),
    ...stepsOf(trace, 'policy').map(({ text }) => text),
    ...stepsOf(trace, 'retrieval').flatMap(({ documents }) => documents.map(({ text }) => text)),
  ];
  return quoted !== '' && sources.some((text) => text && wordsOf(text).includes(quoted));
}

function verdictOf(metric: string, { reason, step, rule, verdict }: Answers[string], evidence: Evidence): Verdict {
  const mark = markOfOption(metric, verdict, evidence.case.scope);
  if (mark === undefined) return undecided(`The judge could not decide. ${reason}`.trim());
  // A step or a rule that is not in the evidence was made up, and is not shown as a citation.
  return {
    ...mark,
    reason,
    stepId: step ? evidentSteps(evidence)[step - 1]?.id : undefined,
    rule: rule && isStatedRule(rule, evidence) ? rule : undefined,
  };
}

/** The judge names options; the scores come from our table. */
export function verdictsOf(answers: Answers, evidence: Evidence): Verdicts {
  const verdicts: Verdicts = {};
  for (const [metric, answer] of Object.entries(answers)) verdicts[metric] = verdictOf(metric, answer, evidence);
  return verdicts;
}
