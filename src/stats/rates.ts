import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';

export type Interval = [low: number, high: number];

export const Z_95 = 1.959963984540054;

/** Wilson's score interval. `n` may be an effective sample size, and so fractional. */
export function wilson(rate: number, n: number, z: number = Z_95): Interval {
  const centre = rate * n + (z * z) / 2;
  const half = z * Math.sqrt(rate * (1 - rate) * n + (z * z) / 4);
  return [rate === 0 ? 0 : (centre - half) / (n + z * z), rate === 1 ? 1 : (centre + half) / (n + z * z)];
}

/** The repeats of one case. */
export interface Cluster {
  passes: number;
  trials: number;
}

/**
 * The mean of the cases' pass rates, with a 95% interval. With repeats, Wilson's interval is taken at the sample size
 * that the spread between cases supports, which is never less than the cases and never more than the trials.
 */
export function clusteredRate(clusters: readonly Cluster[]): { rate: number; interval: Interval } | undefined {
  const cases = clusters.length;
  if (cases === 0) return undefined;
  const rate = clusters.reduce((sum, { passes, trials }) => sum + passes / trials, 0) / cases;
  const allTrials = clusters.reduce((sum, { trials }) => sum + trials, 0);
  const squares = clusters.reduce((sum, { passes, trials }) => sum + (passes / trials - rate) ** 2, 0);
  if (allTrials === cases || squares < 1e-12) return { rate, interval: wilson(rate, cases) };
  const supported = ((rate * (1 - rate) * cases * (cases - 1)) / squares) * (Z_95 / tQuantile(0.975, cases - 1)) ** 2;
  return { rate, interval: wilson(rate, Math.min(allTrials, Math.max(cases, supported))) };
}

/** The chance that all of k repeats pass, for k from 1 up, each over the cases that have at least k trials. */
export function passHatK(clusters: readonly Cluster[]): number[] {
  const byK: { sum: number; cases: number }[] = [];
  for (const { passes, trials } of clusters) {
    let allPass = 1;
    for (let drawn = 0; drawn < trials; drawn++) {
      allPass *= Math.max(0, passes - drawn) / (trials - drawn);
      const total = (byK[drawn] ??= { sum: 0, cases: 0 });
      total.sum += allPass;
      total.cases += 1;
    }
  }
  return byK.map(({ sum, cases }) => sum / cases);
}

/**
 * A weighted sum of means of scores from 0 to 1. Its interval comes from each mean's Jeffreys posterior, through the
 * beta distribution that has their sum's mean and variance. The weights must add up to 1.
 */
export function weightedJeffreys(
  groups: readonly { sum: number; n: number; weight: number }[],
  confidence: number,
): { mean: number; interval: Interval } {
  let mean = 0;
  let centre = 0;
  let variance = 0;
  for (const { sum, n, weight } of groups) {
    const posterior = (sum + 0.5) / (n + 1);
    mean += (weight * sum) / n;
    centre += weight * posterior;
    variance += (weight ** 2 * posterior * (1 - posterior)) / (n + 2);
  }
  const size = (centre * (1 - centre)) / variance - 1;
  const quantile = (p: number): number => betaQuantile(p, centre * size, (1 - centre) * size);
  const tail = (1 - confidence) / 2;
  return { mean, interval: [Math.min(mean, quantile(tail)), Math.max(mean, quantile(1 - tail))] };
}
