import { expect, test } from 'vitest';
import { correctedRate } from '../../src/stats/corrected-rate.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { wilson } from '../../src/stats/rates.ts';
import { mean, simulatedAudit } from './audit-simulation.ts';

const labels = (passes, fails) =>
  Array.from({ length: passes + fails }, (_, index) => ({ passed: index < passes, weight: 1 }));

function estimates(setting, runs) {
  const random = seededRandom(1);
  return Array.from({ length: runs }, () => correctedRate(simulatedAudit(setting, random).strata, setting.size));
}

const JUDGES = [
  { rate: 0.8, sensitivity: 0.95, specificity: 0.7 },
  { rate: 0.7, sensitivity: 0.95, specificity: 0.95 },
  { rate: 0.5, sensitivity: 0.6, specificity: 0.5 },
  { rate: 0.95, sensitivity: 0.98, specificity: 0.5 },
  { rate: 0.9, sensitivity: 1, specificity: 0 },
];
const AUDITS = [
  { labels: 20, leans: false },
  { labels: 20, leans: true },
  { labels: 50, leans: true },
  { labels: 100, leans: false },
];

test.each(JUDGES.flatMap((judge) => AUDITS.map((audit) => ({ ...judge, ...audit, size: 200 }))))(
  'covers a true $rate at least 93% of the time: judge $sensitivity/$specificity, $labels labels, leaning $leans',
  (setting) => {
    const covers = estimates(setting, 1000).map(
      ({ interval: [low, high] }) => low <= setting.rate && setting.rate <= high,
    );
    expect(mean(covers)).toBeGreaterThanOrEqual(0.93);
  },
);

test.each([true, false])('with a judge that is 95% right, 50 labels do the work of 100 (leaning: %s)', (leans) => {
  const found = estimates({ rate: 0.7, sensitivity: 0.95, specificity: 0.95, size: 1000, labels: 50, leans }, 500);
  const [low, high] = wilson(0.7, 100);
  expect(mean(found.map(({ interval }) => interval[1] - interval[0]))).toBeLessThan(high - low);
});

test("removes a lenient judge's bias, though the draws lean to its fails", () => {
  const found = estimates({ rate: 0.6, sensitivity: 0.98, specificity: 0.4, size: 500, labels: 60, leans: true }, 500);
  expect(mean(found.map(({ rate }) => rate))).toBeCloseTo(0.6, 1.8);
});

test('weights each verdict by how often the judge gave it', () => {
  const strata = [
    { size: 900, labels: labels(9, 1), presumed: 1 },
    { size: 100, labels: labels(4, 16), presumed: 0 },
  ];
  expect(correctedRate(strata, 1000).rate).toBeCloseTo(0.9 * 0.9 + 0.1 * 0.2, 12);
});

test('a verdict with no label may have gone either way', () => {
  const strata = [
    { size: 700, labels: labels(30, 0), presumed: 1 },
    { size: 300, labels: [], presumed: 0 },
  ];
  expect(correctedRate(strata, 1000)).toMatchObject({ rate: 0.7, interval: [expect.closeTo(0.61, 1), 1] });
});

test('repeats of one case count once', () => {
  const width = (given) =>
    correctedRate([{ size: 100, labels: given, presumed: 1 }], 100).interval.reduce((a, b) => b - a);
  const repeated = labels(8, 2).flatMap((label, index) => Array(4).fill({ ...label, cluster: `case ${index}` }));
  expect(width(repeated)).toBeCloseTo(width(labels(8, 2)), 9);
});

test('is undefined with no label', () => {
  expect(correctedRate([{ size: 10, labels: [], presumed: 1 }], 10)).toBeUndefined();
});
