import { drawWeights, leaningChance } from '../../src/stats/draws.ts';

/**
 * One run and its audit: `size` replies that pass at `rate`, a judge with the given sensitivity and specificity, and
 * `labels` of them drawn without replacement. `first` is the label and `second` the verdict; 1 is a pass.
 */
export function simulatedAudit({ rate, sensitivity, specificity, size, labels, leans }, random) {
  const judged = rate * sensitivity + (1 - rate) * (1 - specificity);
  const trulyPasses = [(rate * (1 - sensitivity)) / (1 - judged), (rate * sensitivity) / judged];
  let passes = 0;
  for (let reply = 0; reply < size; reply++) if (random() < judged) passes += 1;
  const sizes = [size - passes, passes];
  const groups = sizes.filter(Boolean).length;
  const chances = sizes.map((own) => (leans && own > 0 ? leaningChance(own, groups, size) : 1 / size));
  const left = [...sizes];
  const drawn = Array.from({ length: labels }, () => {
    const second = Number(random() * (left[0] * chances[0] + left[1] * chances[1]) >= left[0] * chances[0]);
    left[second] -= 1;
    return { first: Number(random() < trulyPasses[second]), second };
  });
  const weights = drawWeights(
    drawn.map(({ second }) => chances[second]),
    size,
  );
  const ratings = drawn.map((item, index) => ({ ...item, passed: item.first === 1, weight: weights[index] }));
  const strata = sizes.map((own, verdict) => ({
    size: own,
    presumed: verdict,
    labels: ratings.filter(({ second }) => second === verdict),
  }));
  const chance = rate * judged + (1 - rate) * (1 - judged);
  const trueKappa = (rate * sensitivity + (1 - rate) * specificity - chance) / (1 - chance);
  return { ratings, strata, trueKappa };
}

export const mean = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length;

export const ratingsOf = (table) =>
  table.flatMap((row, first) =>
    row.flatMap((count, second) => Array.from({ length: count }, () => ({ first, second, weight: 1 }))),
  );
