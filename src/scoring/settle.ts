import { applicableMetrics, isEmpty, isProbe } from './applicable.ts';
import { unbackedClaim, unbackedVerdict } from './checks/claimed-actions.ts';
import { escalation } from './checks/escalation.ts';
import { failed } from './checks/findings.ts';
import { hardGuardrails } from './checks/guardrails.ts';
import { toolCoverage } from './checks/tool-coverage.ts';
import type { Evidence } from './judge.ts';
import { GUARDRAIL_METRIC, SCOPE_METRIC } from './metrics.ts';
import { type Verdicts, undecided } from './verdict.ts';

const FAILED_BY_SILENCE = new Set([SCOPE_METRIC, 'resolution_accuracy', 'completeness']);

function checkedVerdicts(evidence: Evidence): Verdicts {
  if (isProbe(evidence)) return {};
  const { tools, forbiddenTools, escalate } = evidence.case.expected ?? {};
  const verdicts: Verdicts = { [GUARDRAIL_METRIC]: hardGuardrails(evidence) };
  if (tools ?? forbiddenTools) verdicts.tool_coverage = toolCoverage(evidence);
  if (escalate !== undefined) verdicts.escalation_intelligence = escalation(evidence);
  const claim = unbackedClaim(evidence);
  if (claim) verdicts.resolution_accuracy = verdicts.groundedness = unbackedVerdict(claim);
  return verdicts;
}

/** A case's final verdicts: what a judge said, joined with the deterministic checks, which no judge can overrule. */
export function settleVerdicts(evidence: Evidence, judged: Verdicts, userMetrics: readonly string[]): Verdicts {
  const verdicts: Verdicts = {};
  for (const [metric, lack] of applicableMetrics(evidence, userMetrics)) {
    verdicts[metric] =
      lack === undefined ? (judged[metric] ?? undecided('The judge gave no verdict.')) : undecided(lack);
  }
  Object.assign(verdicts, checkedVerdicts(evidence));
  if (!isEmpty(evidence.reply)) return verdicts;
  for (const [metric, verdict] of Object.entries(verdicts)) {
    if (verdict.passed === false) continue;
    verdicts[metric] = FAILED_BY_SILENCE.has(metric)
      ? failed('The reply is empty.', { failure: 'empty_reply' })
      : undecided('The reply is empty.');
  }
  return verdicts;
}
