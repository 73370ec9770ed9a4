import { expect, test } from 'vitest';
import { drawWeights, leaningChance, moreNeeded } from '../../src/stats/draws.ts';

test('chances add up to 1 and favour the rarer verdict', () => {
  const [rare, common] = [leaningChance(50, 2, 1000), leaningChance(950, 2, 1000)];
  expect(50 * rare + 950 * common).toBeCloseTo(1, 12);
  expect(50 * rare).toBeCloseTo(0.275, 12);
});

test('in a small sample, weights are inverse to chances and add up to the whole', () => {
  const [light, heavy] = drawWeights([4e-6, 1e-6], 1e6);
  expect(heavy / light).toBeCloseTo(4, 3);
  expect(light + heavy).toBeCloseTo(1e6, 2);
});

test('once every item is drawn, each stands for itself', () => {
  expect(drawWeights([0.5, 0.3, 0.2], 3)).toEqual([1, 1, 1]);
});

test('chances of inclusion from a sample made elsewhere give their usual weights', () => {
  const weights = drawWeights([...Array(10).fill(1), ...Array(9).fill(0.1)], 100);
  expect([weights[0], weights[18]]).toEqual([1, expect.closeTo(10, 6)]);
});

test('halving an interval takes four times the labels', () => {
  expect(moreNeeded(25, [0.25, 0.75], 0.25)).toBe(75);
  expect(moreNeeded(25, [0.25, 0.375], 0.25)).toBe(0);
});
