import betaln from '@stdlib/math-base-special-betaln';

/** A Beta prior on a flip's chance of being a drop. It leans towards 1, as a broken agent rarely gains a case. */
const [DROPS, GAINS] = [2, 0.5];

/**
 * The log of the e-value against "a flip is as likely either way". If that holds, the chance that the e-value ever
 * reaches 1/α is at most α, however often it is looked at.
 */
export function logFlipEvidence(regressed: number, improved: number): number {
  return (regressed + improved) * Math.LN2 + betaln(regressed + DROPS, improved + GAINS) - betaln(DROPS, GAINS);
}
