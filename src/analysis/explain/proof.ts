import type { Session } from '../../session/session.ts';
import { signFlip } from '../../stats/paired.ts';
import { Pairing } from '../compare/pairing.ts';
import type { Cause } from './explanation.ts';
import type { Target } from './plan.ts';

/** The share of what the baseline's whole prompt wins back that even a steady agent's rerun may fall short by. */
const LEAST_SLACK = 0.2;
const STANDARD_ERRORS = 2.5;

export type Proof = NonNullable<Cause['proof']>;

/** A rerun against the control, on one regression's cases. The p-value is one-sided: only a recovery would count. */
export function proofOf(control: Session, rerun: Session, { cases, metric }: Target): Proof {
  const pairing = new Pairing(control.state, rerun.state);
  const proof = { trials: 0, control: 0, restored: 0, p: 1 };
  const gains: number[] = [];
  for (const caseId of cases) {
    const paired = pairing.pair(caseId);
    const outcome = typeof paired === 'object' ? paired.outcomes.get(metric) : undefined;
    if (!outcome) continue;
    proof.trials += outcome.trials;
    proof.control += outcome.baselinePasses;
    proof.restored += outcome.candidatePasses;
    if (outcome.candidatePasses !== outcome.baselinePasses)
      gains.push(outcome.candidatePasses - outcome.baselinePasses);
  }
  return proof.restored > proof.control ? { ...proof, p: signFlip(gains) / 2 } : proof;
}

export const gainOf = ({ restored, control }: Proof): number => restored - control;

/**
 * Whether a rerun won back about as much as the baseline's `whole` prompt did, and at least over half. An agent that
 * passed in the control, or failed under the whole prompt, is noisy, and is allowed more.
 */
export function undoes(proof: Proof, whole: Proof): boolean {
  const noise = (1 - gainOf(whole) / whole.trials) / 2;
  const standardError = Math.sqrt(2 * whole.trials * noise * (1 - noise));
  const slack = Math.max(LEAST_SLACK * gainOf(whole), STANDARD_ERRORS * standardError);
  return gainOf(proof) >= gainOf(whole) - slack && gainOf(proof) > gainOf(whole) / 2;
}
