import type { Session } from '../../session/session.ts';
import { ALPHA } from '../compare/cells.ts';
import { pStatement } from '../compare/wording.ts';
import { smallestEnough } from './bisect.ts';
import type { Edit } from './clauses.ts';
import { type Cause, type Explanation, saveExplanation } from './explanation.ts';
import { type Plan, type Target, canExperiment, planExplanation } from './plan.ts';
import { type Proof, gainOf, proofOf, undoes } from './proof.ts';
import { OutOfReruns, type RerunOptions, Reruns } from './reruns.ts';
import { causeOf, explanationOf, knownExplanation, suspectedCause } from './suspected.ts';

export interface ExplainOptions extends RerunOptions {
  /** The operator agreed to tickets being sent again. An idempotent agent needs no such consent. */
  consent?: boolean;
  plan?: Plan;
}

function whyNotThePrompt({ trials, control, restored }: Proof): string {
  if (trials === 0) return 'The judge did not score the reruns on this metric, so the experiment shows nothing.';
  const passing = `${control} of ${trials} passed with the candidate's prompt, and ${restored} with the baseline's`;
  return control > trials / 2
    ? `The regression did not come back: ${passing}. Try more --repeats, or look for what has changed since.`
    : `Restoring the whole prompt does not clearly undo it: ${passing}. Look to the model, tools or data.`;
}

async function experiment(target: Target, plan: Plan, reruns: Reruns, earlier: readonly Cause[]): Promise<Cause> {
  const { edits } = plan.change;
  const control = await reruns.with([], 'control');
  const whole = proofOf(control, await reruns.with(edits, 'all'), target);
  if (whole.p > ALPHA) return causeOf(target, [], whyNotThePrompt(whole));

  const isEnough = async (some: readonly Edit[]): Promise<boolean> =>
    undoes(proofOf(control, await reruns.with(some, 'search'), target), whole);
  // Regressions often share a cause, and one that was already found costs nothing to try.
  let within = [...new Set([...target.suspects, ...edits])];
  for (const cause of earlier)
    if (cause.confirmed && cause.edits.length < within.length && (await isEnough(cause.edits))) within = cause.edits;
  const smallest = await smallestEnough(within, isEnough);
  const found = edits.filter((edit) => smallest.includes(edit));

  const proof = proofOf(control, await reruns.with(found, 'confirmation'), target);
  const confirmed = proof.p <= ALPHA && gainOf(proof) > gainOf(whole) / 2;
  const undone = found.length === 1 ? 'this edit' : `these ${found.length} edits`;
  const result = `With ${undone} undone, ${proof.restored} of ${proof.trials} passed, against ${proof.control} in the control (${pStatement(proof.p)}).`;
  const finding = confirmed ? result : `${result} That falls short of what the search saw, so try more --repeats.`;
  return { ...causeOf(target, found, finding), confirmed, proof };
}

/**
 * Finds, for each regression, the fewest edits to the prompt whose undoing undoes it, and saves the result with the
 * candidate. Where it cannot experiment, or lacks consent, it calls nothing and gives what is already known.
 */
export async function explainRegression(
  baseline: Session,
  candidate: Session,
  options: ExplainOptions,
): Promise<Explanation> {
  const plan = options.plan ?? planExplanation(baseline, candidate);
  if (!canExperiment(plan) || (plan.needsConsent && !options.consent))
    return knownExplanation(baseline, candidate, plan);
  const reruns = new Reruns(baseline, candidate, plan, options);
  const causes: Cause[] = [];
  for (const target of plan.targets) {
    try {
      causes.push(await experiment(target, plan, reruns, causes));
    } catch (error) {
      if (!(error instanceof OutOfReruns)) throw error;
      causes.push(suspectedCause(target, plan, 'The stated number of calls ran out before this one was settled.'));
    }
  }
  const explanation = explanationOf(plan, causes, reruns.done);
  saveExplanation(baseline, candidate, explanation);
  return explanation;
}
