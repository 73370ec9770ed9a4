import { type Scored, hasFailed } from '../session/scorer.ts';

/** How one trial ended, with the most pressing first. */
export const OUTCOMES = ['failed', 'error', 'unscored', 'passed', 'pending'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export function outcomeOf(scored: Scored): Outcome {
  return scored.status === 'scored' ? (hasFailed(scored) ? 'failed' : 'passed') : scored.status;
}
