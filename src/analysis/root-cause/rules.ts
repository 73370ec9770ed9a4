// Each rule finds one kind of fault in a failed case's trace. They run from the most upstream to the least, since a
// fault early in a turn explains those that follow from it.
import type { ExpectedTool } from '../../cases/case.ts';
import { purposeOf } from '../../scoring/checks/tool-purpose.ts';
import { unbackedClaim, unbackedVerdict } from '../../scoring/checks/claimed-actions.ts';
import { textOf } from '../../scoring/checks/findings.ts';
import { mentions } from '../../scoring/checks/phrases.ts';
import { missedDocuments, toolCoverage } from '../../scoring/checks/tool-coverage.ts';
import type { Evidence } from '../../scoring/judge.ts';
import { GUARDRAIL_METRIC, SCOPE_METRIC } from '../../scoring/metrics.ts';
import type { Verdict } from '../../scoring/verdict.ts';
import { type Step, type StepOf, type Trace, stepsOf } from '../../traces/trace.ts';

export const LAYERS = ['retrieval', 'generation', 'policy', 'reasoning', 'unknown'] as const;
export type Layer = (typeof LAYERS)[number];

export interface Failure extends Evidence {
  trace: Trace;
  /** The failed verdicts that are to be explained, by metric. */
  failed: ReadonlyMap<string, Verdict>;
}

export interface Finding {
  layer: Layer;
  step: Step | undefined;
  evidence: string;
}

type Rule = (failure: Failure) => Finding | undefined;

/** These judge the reply's words, whatever was done. */
const OF_WORDING = new Set(['tone_empathy', 'groundedness']);
const OF_RULES = ['policy_adherence', GUARDRAIL_METRIC, 'escalation_intelligence', SCOPE_METRIC];

const failsOnSubstance = ({ failed }: Failure): boolean => [...failed.keys()].some((metric) => !OF_WORDING.has(metric));
const replyStep = ({ trace }: Failure): Step | undefined => stepsOf(trace, 'model').at(-1);
const citedStep = ({ trace }: Failure, { stepId }: Verdict): Step | undefined =>
  trace.steps.find(({ id }) => id === stepId);
const firstFailed = ({ failed }: Failure, metrics: readonly string[]): Verdict | undefined =>
  metrics.flatMap((metric) => failed.get(metric) ?? [])[0];

function coverageOf(failure: Failure, tools: ExpectedTool[], steps: Step[] = failure.trace.steps): Verdict {
  return toolCoverage({
    ...failure,
    case: { ...failure.case, expected: { tools } },
    trace: { ...failure.trace, steps },
  });
}

/** The first call that changes something and that the case does not ask for. */
function strayCall(failure: Failure): StepOf<'tool'> | undefined {
  const { tools, escalate } = failure.case.expected ?? {};
  if (tools === undefined || !failsOnSubstance(failure)) return undefined;
  const strays = stepsOf(failure.trace, 'tool').filter((call) => {
    const { onlyReads, escalates, isKnown } = purposeOf(call.name);
    if (escalates ? escalate : onlyReads || !isKnown) return false;
    return tools.every((wanted) => coverageOf(failure, [{ ...wanted, outcome: 'any' }], [call]).passed === false);
  });
  return strays.find((call) => call.error === undefined) ?? strays[0];
}

/** What is wrong with the expected calls that `matter`, if anything. */
function missedCall(failure: Failure, matter: (tool: ExpectedTool) => boolean): Verdict | undefined {
  const verdict = coverageOf(failure, failure.case.expected?.tools?.filter(matter) ?? []);
  return verdict.passed === false && failsOnSubstance(failure) ? verdict : undefined;
}

const isAction = ({ name }: ExpectedTool): boolean => !purposeOf(name).onlyReads;

const unmentioned = ({ case: asked, reply }: Failure): string[] =>
  asked.expected?.mustMention?.filter((fact) => !mentions(reply, fact)) ?? [];

/** The step that put a fact before the model. */
function sourceOf({ trace }: Failure, fact: string): Step | undefined {
  const shown = (step: Step): string =>
    step.kind === 'retrieval'
      ? step.documents.map(({ text }) => text).join('\n')
      : step.kind === 'tool'
        ? textOf(step.result)
        : '';
  return trace.steps.find((step) => mentions({ text: shown(step) }, fact));
}

const claimAgainstTool: Rule = (failure) => {
  const claim = unbackedClaim(failure);
  if (!claim?.step || ![...failure.failed.keys()].some((metric) => metric !== 'tone_empathy')) return undefined;
  // Had the call been the wrong one, the claim would only have covered that up.
  if (claim.step === strayCall(failure) && missedCall(failure, isAction)) return undefined;
  return { layer: 'generation', step: replyStep(failure) ?? claim.step, evidence: unbackedVerdict(claim).reason };
};

const policyLeftOut: Rule = (failure) => {
  const steps = stepsOf(failure.trace, 'policy');
  if (steps.length === 0 || steps.some((step) => step.inContext)) return undefined;
  const broken = firstFailed(failure, OF_RULES) ?? missedCall(failure, () => true);
  return broken && { layer: 'policy', step: steps[0], evidence: `The policy was not in context. ${broken.reason}` };
};

const wrongAction: Rule = (failure) => {
  const [call, missed] = [strayCall(failure), missedCall(failure, isAction)];
  // Handing over is what an agent does when it lacks something, so that is looked for first.
  if (!call || !missed || purposeOf(call.name).escalates) return undefined;
  const evidence = missed.stepId === call.id ? missed.reason : `It called ${call.name} instead. ${missed.reason}`;
  return { layer: 'reasoning', step: call, evidence };
};

const documentMissed: Rule = (failure) => {
  const steps = stepsOf(failure.trace, 'retrieval');
  const missed = missedDocuments(failure);
  if (steps.length === 0 || missed.length === 0 || !failsOnSubstance(failure)) return undefined;
  const found = [...new Set(steps.flatMap((step) => step.documents.map(({ id }) => id)))].slice(0, 5);
  const evidence = `It needed ${missed.join(', ')}, and retrieval gave ${found.join(', ') || 'nothing'}.`;
  return { layer: 'retrieval', step: steps.at(-1), evidence };
};

const ruleBroken: Rule = (failure) => {
  const broken = firstFailed(failure, OF_RULES);
  if (!broken) return undefined;
  const cited = citedStep(failure, broken);
  if (broken === failure.failed.get(GUARDRAIL_METRIC) && broken.rule?.startsWith('Never call') !== true)
    return { layer: 'generation', step: replyStep(failure), evidence: broken.reason };
  const policy = stepsOf(failure.trace, 'policy').some((step) => step.inContext);
  if (broken === failure.failed.get('policy_adherence') && !policy)
    return {
      layer: 'unknown',
      step: cited,
      evidence: `${broken.reason} The trace does not show whether it had the policy.`,
    };
  const step = cited?.kind === 'tool' ? cited : replyStep(failure);
  return { layer: 'reasoning', step, evidence: `${broken.reason}${policy ? ' The policy was in context.' : ''}` };
};

function blameCall(failure: Failure, missed: Verdict | undefined): Finding | undefined {
  if (!missed) return undefined;
  const step = citedStep(failure, missed) ?? strayCall(failure) ?? replyStep(failure);
  // The right call was made and refused, which may be the tool's fault or an earlier step's.
  return { layer: missed.failure === 'tool_error' ? 'unknown' : 'reasoning', step, evidence: missed.reason };
}

const actionMissed: Rule = (failure) => blameCall(failure, missedCall(failure, isAction));
const lookUpMissed: Rule = (failure) =>
  blameCall(
    failure,
    missedCall(failure, () => true),
  );

const needlessAction: Rule = (failure) => {
  const step = strayCall(failure);
  return step && { layer: 'reasoning', step, evidence: `It called ${step.name}, which this case does not ask for.` };
};

const factLeftOut: Rule = (failure) => {
  const [fact] = failsOnSubstance(failure) ? unmentioned(failure) : [];
  if (fact === undefined) return undefined;
  const source = sourceOf(failure, fact);
  if (source) {
    const evidence = `The reply leaves out "${fact}", though ${source.name} gave it.`;
    return { layer: 'generation', step: replyStep(failure), evidence };
  }
  const step = stepsOf(failure.trace, 'retrieval').at(-1);
  // Where the case names its documents, and they came, the fact was not theirs to give.
  if (!step || failure.case.expected?.documents?.length || step.documents.some(({ text }) => text === undefined))
    return undefined;
  return { layer: 'retrieval', step, evidence: `The reply leaves out "${fact}", and nothing retrieved holds it.` };
};

const badWording: Rule = (failure) => {
  const empty = [...failure.failed.values()].find((verdict) => verdict.failure === 'empty_reply');
  const claim = unbackedClaim(failure);
  const verdict = empty ?? firstFailed(failure, [...OF_WORDING].reverse()) ?? (claim && unbackedVerdict(claim));
  return verdict && { layer: 'generation', step: replyStep(failure), evidence: verdict.reason };
};

export const RULES: readonly Rule[] = [
  claimAgainstTool,
  policyLeftOut,
  wrongAction,
  documentMissed,
  actionMissed,
  ruleBroken,
  needlessAction,
  lookUpMissed,
  factLeftOut,
  badWording,
];
