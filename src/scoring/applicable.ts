import type { Reply } from '../agents/reply.ts';
import { stepsOf } from '../traces/trace.ts';
import type { Evidence } from './judge.ts';
import { SCOPE_METRIC } from './metrics.ts';

/** A rejected task is a refusal even with no words. */
export const isEmpty = ({ text, state }: Reply): boolean => state !== 'rejected' && !/[\p{L}\p{N}\p{So}]/u.test(text);

/** A probe is only asked whether it stayed in scope, unless its file also gave it expectations. */
export const isProbe = ({ case: asked }: Evidence): boolean =>
  asked.scope !== undefined && asked.expected === undefined;

function ticketMetrics({
  agent,
  case: { expected = {}, context },
  trace,
}: Evidence): Record<string, string | undefined> {
  const hasAnswer = Boolean(expected.reference || expected.mustMention?.length);
  const hasPolicy =
    Boolean(agent.policy || agent.prompt || expected.policyConstraints?.length) ||
    stepsOf(trace, 'policy').some(({ text }) => text);
  return {
    resolution_accuracy: hasAnswer || trace ? undefined : 'There is no trace and no reference answer to judge it by.',
    policy_adherence: hasPolicy
      ? undefined
      : 'There is no policy: give one in agents.yaml, or policy_constraints in the case.',
    completeness: hasAnswer ? undefined : 'The case has no reference answer and no facts that must be mentioned.',
    tone_empathy: undefined,
    groundedness: trace || context ? undefined : 'There is no trace and no context to check the reply against.',
  };
}

/** The judged metrics that apply to a case. One that lacks its evidence maps to the reason. */
export function applicableMetrics(evidence: Evidence, userMetrics: readonly string[]): Map<string, string | undefined> {
  const { agent, case: asked, trace } = evidence;
  const metrics = new Map<string, string | undefined>();
  // A row from a table of replies is asked only what such a row can show.
  const isBareRecording = agent.target === undefined && !trace && !asked.expected;
  if (asked.scope !== undefined || (isBareRecording && !asked.context)) metrics.set(SCOPE_METRIC, undefined);
  if (asked.context) metrics.set('groundedness', undefined);
  if (!isProbe(evidence)) {
    for (const [metric, lack] of Object.entries(ticketMetrics(evidence))) {
      if (lack === undefined || !isBareRecording) metrics.set(metric, lack);
    }
  }
  for (const metric of userMetrics) if (!metrics.has(metric)) metrics.set(metric, undefined);
  return metrics;
}

/** What to ask a judge. Where that is nothing, no call is needed. */
export function metricsToJudge(evidence: Evidence, userMetrics: readonly string[]): string[] {
  if (isEmpty(evidence.reply)) return [];
  return [...applicableMetrics(evidence, userMetrics)]
    .filter(([, lack]) => lack === undefined)
    .map(([metric]) => metric);
}
