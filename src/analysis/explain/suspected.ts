import type { Session } from '../../session/session.ts';
import type { Edit } from './clauses.ts';
import { type Cause, type Explanation, type Rerun, savedExplanation } from './explanation.ts';
import { type Plan, type Target, planExplanation } from './plan.ts';

export function causeOf({ slice, metric, cases, layer, example }: Target, edits: Edit[], finding: string): Cause {
  const clause = edits.map(({ before, after }) => before ?? after).join('\n') || null;
  return { slice, metric, cases, layer, example, edits, clause, confirmed: false, finding };
}

/** A cause from the traces and the prompts' wording alone. It names an edit only where one stands out. */
export function suspectedCause(target: Target, { change }: Plan, finding: string): Cause {
  const lone = [change.edits, target.suspects].find((edits) => edits.length === 1);
  return causeOf(target, lone ?? [], finding);
}

export function explanationOf({ comparison, change }: Plan, causes: Cause[], reruns: Rerun[]): Explanation {
  return {
    baseline: comparison.baseline.session,
    candidate: comparison.candidate.session,
    causes,
    edits: change.edits,
    reruns,
    calls: reruns.reduce((sum, { calls }) => sum + calls, 0),
  };
}

/**
 * What is known of two sessions' regressions without calling the agent: the last experiment's result where it covered
 * these very regressions, and otherwise suspected causes.
 */
export function knownExplanation(
  baseline: Session,
  candidate: Session,
  plan: Plan = planExplanation(baseline, candidate),
): Explanation {
  const saved = savedExplanation(baseline, candidate);
  const cellsOf = (all: readonly (Target | Cause)[]): string =>
    JSON.stringify(all.map(({ slice, metric }) => JSON.stringify([slice, metric])).sort());
  if (saved && cellsOf(saved.causes) === cellsOf(plan.targets)) return saved;
  const finding = plan.obstacle ?? 'No experiment has been run.';
  return explanationOf(
    plan,
    plan.targets.map((target) => suspectedCause(target, plan, finding)),
    [],
  );
}
