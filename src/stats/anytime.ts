import betaln from '@stdlib/math-base-special-betaln';

/**
 * The log of the e-value against "a flip is as likely either way". If that holds, the chance that the e-value ever
 * reaches 1/α is at most α, however often it is looked at.
 */
export function logFlipEvidence(regressed: number, improved: number): number {
  return (regressed + improved) * Math.LN2 + betaln(regressed + 1, improved + 1);
}
