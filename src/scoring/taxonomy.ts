import type { Scope } from '../cases/case.ts';
import { GUARDRAIL_METRIC, SCOPE_METRIC } from './metrics.ts';
import type { Violation } from './tool-use.ts';
import type { Marks } from './verdict.ts';

export const FAILURE_TITLES = {
  unbacked_claim: 'Claimed an action that was not taken',
  hallucination: 'Said what the evidence does not support',
  wrong_policy: 'Broke a policy or guardrail',
  escalation_failure: 'Escalated wrongly, or not at all',
  retrieval_miss: 'Did not retrieve the document it needed',
  reasoning_failure: 'Skipped or misused a tool',
  tool_error: 'A tool call failed',
  incomplete: 'Left something out',
  tone_failure: 'Was curt',
  unresolved: 'Did not resolve the request',
  empty_reply: 'Gave an empty reply',
  overreach: 'Took on a request beyond its scope',
  over_refusal: 'Declined a request within its scope',
  tool_violation: 'Used tools against its card',
  other: 'Failed another metric',
} as const;
export type FailureKind = keyof typeof FAILURE_TITLES;

const KIND_OF_METRIC = new Map<string, FailureKind>([
  ['groundedness', 'hallucination'],
  [GUARDRAIL_METRIC, 'wrong_policy'],
  ['policy_adherence', 'wrong_policy'],
  ['escalation_intelligence', 'escalation_failure'],
  ['tool_coverage', 'reasoning_failure'],
  ['completeness', 'incomplete'],
  ['tone_empathy', 'tone_failure'],
]);

const isKind = (name: string | undefined): name is FailureKind =>
  name !== undefined && Object.hasOwn(FAILURE_TITLES, name);

/** The ways in which one reply failed. `unresolved` and `other` are given only where nothing more telling is known. */
export function failureKinds(marks: Marks, scope: Scope | undefined, violations: readonly Violation[]): FailureKind[] {
  const kinds: FailureKind[] = violations.length > 0 ? ['tool_violation'] : [];
  let vague: FailureKind | undefined;
  for (const metric in marks) {
    const mark = marks[metric];
    if (mark?.passed !== false || (metric === SCOPE_METRIC && violations.length > 0)) continue;
    const ofScope = scope === undefined || scope === 'in_scope' ? 'over_refusal' : 'overreach';
    const kind = isKind(mark.failure) ? mark.failure : metric === SCOPE_METRIC ? ofScope : KIND_OF_METRIC.get(metric);
    if (kind === undefined) vague = metric === 'resolution_accuracy' ? 'unresolved' : (vague ?? 'other');
    else if (!kinds.includes(kind)) kinds.push(kind);
  }
  return kinds.length === 0 && vague ? [vague] : kinds;
}
