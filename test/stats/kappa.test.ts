import { expect, test } from 'vitest';
import { cohensKappa, confusionOf } from '../../src/stats/kappa.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { mean, ratingsOf, simulatedAudit } from './audit-simulation.ts';

const tableOf = (text) => text.split(' / ').map((row) => row.split(' ').map(Number));
const kappaOf = (text, weighting = 'none') => cohensKappa(ratingsOf(tableOf(text)), tableOf(text).length, weighting);

test("gives Fleiss, Cohen and Everitt's estimate and standard error", () => {
  const { kappa, standardError, interval } = kappaOf('20 5 / 10 15');
  expect([kappa, standardError, ...interval].map((value) => value.toFixed(3))).toEqual([
    '0.400',
    '0.127',
    '0.151',
    '0.649',
  ]);
  expect(confusionOf(ratingsOf(tableOf('20 5 / 10 15')), 2)).toEqual(tableOf('20 5 / 10 15'));
});

test('the same agreement is worth less where one verdict dominates', () => {
  expect(kappaOf('45 5 / 5 45').kappa).toBeCloseTo(0.8, 12);
  expect(kappaOf('90 5 / 5 0').kappa).toBeCloseTo(-0.0526, 4);
});

test('weighted kappa counts a near miss as half a miss', () => {
  expect(kappaOf('10 5 0 / 0 10 0 / 0 0 10', 'linear').kappa).toBeCloseTo(36 / 43, 12);
  expect(kappaOf('10 5 0 / 0 10 0 / 0 0 10', 'linear').kappa).toBeGreaterThan(
    kappaOf('10 0 5 / 0 10 0 / 0 0 10', 'linear').kappa + 0.1,
  );
});

test('is undefined, not 1, where chance agrees as well', () => {
  expect(kappaOf('30 0 / 0 0')).toBeUndefined();
  expect(kappaOf('0 0 / 0 0')).toBeUndefined();
});

test('the interval does not collapse at perfect agreement, nor for a judge that always passes', () => {
  expect(kappaOf('15 0 / 0 5')).toMatchObject({ kappa: 1, interval: [expect.closeTo(0.53, 1), 1] });
  expect(kappaOf('20 0 / 5 0').interval[1]).toBeGreaterThan(0.3);
});

test('repeats of one case do not narrow the interval', () => {
  const ratings = ratingsOf(tableOf('20 5 / 10 15'));
  const repeated = ratings.flatMap((rating, index) => Array(3).fill({ ...rating, cluster: `case ${index}` }));
  expect(cohensKappa(repeated, 2, 'none').standardError).toBeCloseTo(0.127, 3);
});

test.each([30, 100, 190])('weights undo the lean of %i draws from 200', (labels) => {
  const random = seededRandom(2);
  const setting = { rate: 0.85, sensitivity: 0.97, specificity: 0.6, size: 200, labels, leans: true };
  const audits = Array.from({ length: 500 }, () => simulatedAudit(setting, random));
  const { trueKappa } = audits[0];
  const found = audits.map(({ ratings }) => cohensKappa(ratings, 2, 'none')).filter(Boolean);
  expect(Math.abs(mean(found.map(({ kappa }) => kappa)) - trueKappa)).toBeLessThan(0.03);
  expect(mean(found.map(({ interval: [low, high] }) => low <= trueKappa && trueKappa <= high))).toBeGreaterThan(0.92);
});
