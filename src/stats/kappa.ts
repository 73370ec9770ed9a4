import { type Drawn, clusterSquares, totalWeight } from './draws.ts';
import { type Interval, Z_95 } from './rates.ts';

/** One item, and the level that each of two raters gave it, counted from 0. */
export interface Rating extends Drawn {
  first: number;
  second: number;
}

export interface Kappa {
  kappa: number;
  standardError: number;
  interval: Interval;
}

/** `linear` gives part credit to neighbouring levels of an ordered scale. */
export type Weighting = 'none' | 'linear';

/** Under this many items, a part of the table is too thin for the large-sample interval. */
const THIN = 5;

/** Counts, with a row for each of the first rater's levels and a column for each of the second's. */
export function confusionOf(ratings: readonly Rating[], levels: number): number[][] {
  const table = Array.from({ length: levels }, () => Array.from({ length: levels }, () => 0));
  for (const { first, second } of ratings) {
    const row = table[first] ?? [];
    row[second] = (row[second] ?? 0) + 1;
  }
  return table;
}

/** The standard error is Fleiss, Cohen and Everitt's, written item by item so that it takes weights and clusters. */
function largeSampleKappa(ratings: readonly Rating[], levels: number, weighting: Weighting): Kappa | undefined {
  const credit = (a: number, b: number): number =>
    weighting === 'linear' ? 1 - Math.abs(a - b) / (levels - 1) : Number(a === b);
  const total = totalWeight(ratings);
  const mean = (valueOf: (rating: Rating) => number): number =>
    ratings.reduce((sum, rating) => sum + rating.weight * valueOf(rating), 0) / total;
  const byFirst = Array.from({ length: levels }, (_, level) => mean(({ second }) => credit(level, second)));
  const bySecond = Array.from({ length: levels }, (_, level) => mean(({ first }) => credit(first, level)));
  const chance = mean(({ first }) => byFirst[first] ?? 0);
  if (!(chance < 1 - 1e-12)) return undefined;
  const kappa = (mean(({ first, second }) => credit(first, second)) - chance) / (1 - chance);
  const influence = ({ first, second }: Rating): number =>
    credit(first, second) - ((byFirst[first] ?? 0) + (bySecond[second] ?? 0)) * (1 - kappa);
  const centre = mean(influence);
  const squares = clusterSquares(ratings, (rating) => rating.weight * (influence(rating) - centre));
  const standardError = Math.sqrt(squares) / total / (1 - chance);
  const half = Z_95 * standardError;
  return { kappa, standardError, interval: [Math.max(-1, kappa - half), Math.min(1, kappa + half)] };
}

/** Imaginary items, spread evenly over the levels that were used. Each weighs as the second rater's real ones do. */
function padding(ratings: readonly Rating[], used: readonly number[]): Rating[] {
  return used.flatMap((second) => {
    const column = ratings.filter((rating) => rating.second === second);
    const like = column.length > 0 ? column : ratings;
    const weight = (totalWeight(like) / like.length) * (2 / used.length) ** 2;
    return used.map((first) => ({ first, second, weight }));
  });
}

/**
 * Cohen's kappa with a 95% interval. It is undefined with no ratings, and where both raters gave everything one level.
 * The large-sample interval collapses on a thin table, to nothing at perfect agreement. There it is widened to take in
 * the interval of the same table with four imaginary items added.
 */
export function cohensKappa(ratings: readonly Rating[], levels: number, weighting: Weighting): Kappa | undefined {
  const plain = largeSampleKappa(ratings, levels, weighting);
  if (plain === undefined) return undefined;
  const table = confusionOf(ratings, levels);
  const agreed = table.map((row, level) => row[level] ?? 0);
  const disagreed = ratings.length - agreed.reduce((sum, count) => sum + count);
  const evenWeights = ratings.every(({ weight }) => weight === ratings[0]?.weight);
  // With uneven weights, one unseen heavy disagreement outweighs many light ones that were seen.
  const thinColumn = table.some(
    (_, level) => table.reduce((sum, row, at) => sum + (at === level ? 0 : (row[level] ?? 0)), 0) < THIN,
  );
  const thin = disagreed < THIN || agreed.filter((count) => count >= THIN).length < 2 || (!evenWeights && thinColumn);
  if (!thin) return plain;
  const used = [...new Set(ratings.flatMap(({ first, second }) => [first, second]))];
  const [low, high] = (largeSampleKappa([...ratings, ...padding(ratings, used)], levels, weighting) ?? plain).interval;
  return { ...plain, interval: [Math.min(low, plain.interval[0]), Math.max(high, plain.interval[1])] };
}
