// Resolution and completeness, as far as a case's structured expectations settle them.
import { failed, passed } from '../checks/findings.ts';
import { escalation } from '../checks/escalation.ts';
import { forbiddenClaimVerdict } from '../checks/guardrails.ts';
import { mentions } from '../checks/phrases.ts';
import { quoted } from '../checks/sentences.ts';
import { blameFor, forbiddenCallVerdict, toolCoverage, unexpectedChange } from '../checks/tool-coverage.ts';
import type { Evidence } from '../judge.ts';
import { type Verdict, undecided } from '../verdict.ts';
import { readsAsEnglish } from './language.ts';

export function completeness(evidence: Evidence): Verdict {
  const facts = evidence.case.expected?.mustMention ?? [];
  if (facts.length === 0)
    return undecided('The built-in judge needs facts that must be mentioned. A model can use the reference.');
  const missing = facts.filter((fact) => !mentions(evidence.reply, fact));
  if (missing.length === 0) return passed(`It mentions ${facts.map(quoted).join(', ')}.`);
  if (!readsAsEnglish(evidence.reply.text)) return undecided('The built-in judge reads only English.');
  const verdict = failed(`It does not mention ${missing.map(quoted).join(', ')}.`, {
    failure: 'incomplete',
    ...blameFor(evidence),
  });
  return { ...verdict, score: 1 - missing.length / facts.length };
}

export function resolution(evidence: Evidence): Verdict {
  const { tools, escalate, mustMention } = evidence.case.expected ?? {};
  // Only these show that something was done. An agent that does nothing meets all the others.
  const required = [
    tools?.length ? toolCoverage(evidence) : undefined,
    escalate ? { failure: 'escalation_failure', ...escalation(evidence) } : undefined,
    mustMention?.length ? completeness(evidence) : undefined,
  ].filter((verdict) => verdict !== undefined);
  const needless = escalate === false ? escalation(evidence) : undefined;
  const broken =
    forbiddenCallVerdict(evidence) ??
    forbiddenClaimVerdict(evidence) ??
    required.find((verdict) => verdict.passed === false) ??
    (needless?.passed === false ? { ...needless, failure: 'escalation_failure' } : undefined);
  if (broken) return { ...broken, score: 0 };
  if (required.length === 0)
    return undecided('The case expects no tool, handover or fact, so only a model or a label can decide.');
  const open = required.find((verdict) => verdict.passed === null);
  if (open) return undecided(open.reason);
  const extra = unexpectedChange(evidence);
  if (extra) {
    const reason = `It did what was expected, but also made a call to ${extra.name} that the case does not list.`;
    return { ...undecided(reason), stepId: extra.id };
  }
  return passed(required.map(({ reason }) => reason).join(' '), { stepId: required[0]?.stepId });
}
