import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import { type Drawn, weightedShare } from './draws.ts';
import { type Interval, Z_95 } from './rates.ts';

/** The items that share one verdict of the judge's, and the labels of those that were drawn. */
export interface Stratum {
  size: number;
  labels: readonly (Drawn & { passed: boolean })[];
  /** The rate that stands in until one of them is labelled. It never narrows the interval. */
  presumed: number;
}

/**
 * The lower 95% limit of a share: Jeffreys', but Clopper and Pearson's towards the nearer edge and where all items
 * agree. A good judge puts most shares near an edge, where Wilson's and Jeffreys' limits cover too seldom. So does a
 * share that stands nearly `alone`, with no other to smooth its steps.
 */
function lowerLimit(rate: number, n: number, alone: boolean): number {
  if (rate === 0) return 0;
  const shift = alone || rate < 0.5 || rate === 1 ? 0 : 0.5;
  return Math.min(rate, betaQuantile(0.025, rate * n + shift, (1 - rate) * n + 1 - shift));
}

/**
 * The true pass rate: the share of labels that pass under each verdict, weighted by how often the judge gave that
 * verdict. The 95% interval joins each share's own limits (Zou and Donner's MOVER) with the uncertainty of the
 * verdicts' shares among `cases` independent cases. Undefined with no label.
 */
export function correctedRate(
  strata: readonly Stratum[],
  cases: number,
): { rate: number; interval: Interval } | undefined {
  if (strata.every(({ labels }) => labels.length === 0)) return undefined;
  const total = strata.reduce((sum, { size }) => sum + size, 0);
  const parts = strata.map(({ size, labels, presumed }) => {
    const seen = weightedShare(labels, ({ passed }) => passed);
    return { share: size / total, rate: seen?.rate ?? presumed, n: seen?.n };
  });
  const mean = (valueOf: (rate: number) => number): number =>
    parts.reduce((sum, part) => sum + part.share * valueOf(part.rate), 0);
  const rate = Math.min(
    1,
    mean((own) => own),
  );
  const between = Z_95 * Math.sqrt(mean((own) => (own - rate) ** 2) / cases);
  /** How far below its estimate the share of passes, or of fails, may lie. */
  const reach = (shareOf: (rate: number) => number): number => {
    let [unseen, squares] = [0, between ** 2];
    for (const part of parts) {
      const own = shareOf(part.rate);
      if (part.n === undefined) unseen += part.share * own;
      else squares += (part.share * (own - lowerLimit(own, part.n, part.share > 0.9))) ** 2;
    }
    return unseen + Math.sqrt(squares);
  };
  return { rate, interval: [Math.max(0, rate - reach((own) => own)), Math.min(1, rate + reach((own) => 1 - own))] };
}
