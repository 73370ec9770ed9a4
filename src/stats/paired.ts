import erfc from '@stdlib/math-base-special-erfc';
import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import { type Interval, Z_95 } from './rates.ts';

/** Beyond this many additions, the sign-flip test takes the normal curve, which by then is very close. */
const MOST_EXACT_STEPS = 4_000_000;

/** McNemar's exact two-sided p-value for the cases that flipped each way. */
export function mcNemar(regressed: number, improved: number): number {
  if (Math.abs(regressed - improved) <= 1) return 1;
  return Math.min(1, 2 * binomialCdf(Math.min(regressed, improved), regressed + improved, 0.5));
}

/** The least two-sided p-value that so many flips can give, which is when all go one way. */
export function leastP(flips: number): number {
  return Math.min(1, 2 ** (1 - flips));
}

/**
 * The two-sided p-value of the sum of `changes`, had each been as likely to go the other way. A change is a case's
 * gain in passes over all its repeats, so a case counts once. Where all are of one size, this is McNemar's test.
 */
export function signFlip(changes: readonly number[]): number {
  const sizes = changes.map(Math.abs);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const lost = changes.reduce((sum, change) => sum + Math.max(0, -change), 0);
  const lesser = Math.min(lost, total - lost);
  const [first = 1] = sizes;
  if (sizes.every((size) => size === first)) return mcNemar(lost / first, (total - lost) / first);
  if (sizes.length * lesser > MOST_EXACT_STEPS) {
    const spread = Math.sqrt(sizes.reduce((sum, size) => sum + size * size, 0));
    return Math.min(1, erfc((total - 2 * lesser - 1) / spread / Math.SQRT2));
  }
  // The chance of each sum of the changes that go one way, up to the sum that was seen.
  const chances = new Float64Array(lesser + 1);
  chances[0] = 1;
  for (const size of sizes) {
    for (let sum = lesser; sum >= 0; sum--)
      chances[sum] = ((chances[sum] ?? 0) + (sum >= size ? (chances[sum - size] ?? 0) : 0)) / 2;
  }
  return Math.min(1, 2 * chances.reduce((sum, chance) => sum + chance, 0));
}

/**
 * A 95% interval for the mean of `n` paired differences from -1 to 1, given their sum and their sum of squares. It adds
 * one flip each way, which for single trials is Bonett and Price's interval.
 */
export function differenceInterval(n: number, sum: number, squares: number): Interval {
  const centre = sum / (n + 2);
  const half = Z_95 * Math.sqrt(((squares + 2) / (n + 2) - centre ** 2) / (n + 2));
  return [Math.max(-1, centre - half), Math.min(1, centre + half)];
}

/** The fewest regressed cases, out of `n`, that reach `level` against so many improved ones. */
export function fewestRegressions(n: number, improved: number, level: number): number | undefined {
  let [tooFew, enough] = [improved, n - improved];
  if (enough <= tooFew || mcNemar(enough, improved) > level) return undefined;
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (mcNemar(middle, improved) <= level) enough = middle;
    else tooFew = middle;
  }
  return enough;
}
