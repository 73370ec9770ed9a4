// An audit draws cases one after another, each with a fixed chance, and passes over those that it has drawn before.

/**
 * One item's chance at a draw, in a group of `size` among `groups` that hold `total` items. Half the draws are even over
 * the items and half over the groups, so a rare group is seen often and no chance comes near zero.
 */
export function leaningChance(size: number, groups: number, total: number): number {
  return 0.5 / total + 0.5 / (groups * size);
}

/** When an item comes up, given a random number from 0 to 1. Sorting by this gives the order of the draws. */
export function drawTime(chance: number, random: number): number {
  return -Math.log1p(-random) / chance;
}

/**
 * How many of `total` items each drawn item stands for: one over its chance of having come up by now. That is
 * proportional to 1 / chance in a small sample, and tends to 1 as the items run out. The number of draws, with those
 * that were passed over, is the one at which the weights add up to `total`.
 */
export function drawWeights(chances: readonly number[], total: number): number[] {
  if (total <= chances.length) return chances.map(() => 1);
  const counts = new Map<number, number>();
  for (const chance of chances) counts.set(chance, (counts.get(chance) ?? 0) + 1);
  const weightOf = (chance: number, logDraws: number): number =>
    -1 / Math.expm1(Math.exp(logDraws) * Math.log1p(-chance));
  let [low, high] = [-40, 40];
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    let sum = 0;
    for (const [chance, count] of counts) sum += count * weightOf(chance, middle);
    if (sum > total) low = middle;
    else high = middle;
  }
  return chances.map((chance) => weightOf(chance, high));
}

/** A labelled item. Those that share a `cluster`, as the repeats of a case do, are not independent. */
export interface Drawn {
  weight: number;
  cluster?: string;
}

/** The sum of the squares of each cluster's total. */
export function clusterSquares<Item extends Drawn>(items: readonly Item[], valueOf: (item: Item) => number): number {
  const totals = new Map<string | number, number>();
  for (const [index, item] of items.entries()) {
    const cluster = item.cluster ?? index;
    totals.set(cluster, (totals.get(cluster) ?? 0) + valueOf(item));
  }
  let squares = 0;
  for (const total of totals.values()) squares += total ** 2;
  return squares;
}

export function totalWeight(items: readonly Drawn[]): number {
  return items.reduce((sum, { weight }) => sum + weight, 0);
}

/** The weighted share of items that match, and the number of independent, equal items that it is worth (Kish). */
export function weightedShare<Item extends Drawn>(
  items: readonly Item[],
  matches: (item: Item) => boolean,
): { rate: number; n: number } | undefined {
  if (items.length === 0) return undefined;
  const total = totalWeight(items);
  return {
    rate: totalWeight(items.filter(matches)) / total,
    n: total ** 2 / clusterSquares(items, ({ weight }) => weight),
  };
}

/** How many more items would shrink an interval from `n` of them to the width wanted. */
export function moreNeeded(n: number, [low, high]: readonly [number, number], wantedWidth: number): number {
  return Math.max(0, Math.ceil(n * (((high - low) / wantedWidth) ** 2 - 1)));
}
