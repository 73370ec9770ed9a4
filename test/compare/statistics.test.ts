import { describe, expect, it } from 'vitest';
import { CellTable } from '../../src/analysis/compare/cells.ts';
import { isRegression } from '../../src/analysis/compare/comparison.ts';
import { SequentialTest } from '../../src/analysis/compare/sequential.ts';
import { logFlipEvidence } from '../../src/stats/anytime.ts';
import { differenceInterval, fewestRegressions, mcNemar, signFlip } from '../../src/stats/paired.ts';
import { seededRandom, shuffled } from '../../src/stats/random.ts';
import { taroneDivisor } from '../../src/stats/tarone.ts';

describe('paired tests', () => {
  it('gives the known values', () => {
    expect(mcNemar(7, 1)).toBeCloseTo(0.0703, 4);
    expect(mcNemar(1, 9)).toBeCloseTo(0.0215, 4);
    expect([mcNemar(0, 0), mcNemar(4, 4)]).toEqual([1, 1]);
    expect(mcNemar(80, 0) / 2 ** -79).toBeCloseTo(1, 8);
    expect(differenceInterval(21, -6, 8).map((end) => end.toFixed(3))).toEqual(['-0.508', '-0.013']);
    // Under Beta(2, ½), three drops in a row have the chance 2/2.5 × 3/3.5 × 4/4.5, against ⅛ for a coin.
    expect(Math.exp(logFlipEvidence(3, 0))).toBeCloseTo(8 * (2 / 2.5) * (3 / 3.5) * (4 / 4.5), 9);
  });

  it('matches a count of every way that the signs could fall', () => {
    const changes = [-3, -1, 2, -4, -2, -1, 1, -3, -2];
    const sums = changes.reduce((all, change) => all.flatMap((sum) => [sum + change, sum - change]), [0]);
    expect(signFlip(changes)).toBeCloseTo(sums.filter((sum) => Math.abs(sum) >= 13).length / sums.length, 12);
  });

  it('needs six flips one way, and more against noise', () => {
    expect([5, 6, 500].map((n) => fewestRegressions(n, 0, 0.05))).toEqual([undefined, 6, 6]);
    expect(fewestRegressions(100, 1, 0.05)).toBe(8);
  });

  it('screens out tests that could never be significant', () => {
    expect(taroneDivisor([], 0.05)).toBe(1);
    expect(taroneDivisor([0.001, 0.25, 0.5, 1], 0.05)).toBe(1);
    expect(taroneDivisor([0.001, 0.03, 0.03, 0.03], 0.05)).toBe(2);
    expect(taroneDivisor([0.001, 0.001, 0.001], 0.05)).toBe(3);
  });
});

const METRICS = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
// 202 cases in 10 intents, 40 of them refunds.
const SLICES = Array.from({ length: 202 }, (_, at) => (at < 40 ? 'refund' : `intent-${at % 9}`));

/** Each case has its own true outcome, which each trial gets wrong with the chance `noise`. */
function simulatedCases(random, { noise, broken = 0, trials = 1, metrics = METRICS }) {
  const passes = (chance) => {
    let passed = 0;
    for (let trial = 0; trial < trials; trial++) passed += Number(random() < chance);
    return passed;
  };
  return SLICES.map((slice, at) => {
    const outcomes = metrics.map((metric) => {
      const breaks = metric === 'a' && at < broken;
      const chance = breaks || random() < 0.85 ? 1 - noise : noise;
      const candidatePasses = passes(breaks ? noise : chance);
      return [metric, { trials, baselinePasses: passes(chance), candidatePasses, doubtful: 0 }];
    });
    return { slice, outcomes: new Map(outcomes), blind: 0 };
  });
}

function shareOfRuns(runs, options, happens) {
  const random = seededRandom(1);
  return Array.from({ length: runs }).filter(() => happens(simulatedCases(random, options), random)).length / runs;
}

function cellsOf(cases) {
  const table = new CellTable();
  for (const paired of cases) table.add(paired);
  const { overall, slices } = table.test();
  return [...overall, ...slices];
}

function stops(cases, random) {
  const test = new SequentialTest(cases.map(({ slice, outcomes }) => ({ slice, metrics: outcomes.keys() })));
  return shuffled(cases, random).some((paired) => test.add(paired));
}

describe('by simulation', { timeout: 60_000 }, () => {
  it.each([{ noise: 0.01 }, { noise: 0.2 }, { noise: 0.2, trials: 4, metrics: ['a', 'b'] }])(
    'identical agents raise an alarm in at most 5% of comparisons: %o',
    (options) => {
      expect(shareOfRuns(200, options, (cases) => cellsOf(cases).some(isRegression))).toBeLessThanOrEqual(0.05);
    },
  );

  it('finds 8 flips in a slice of 40 in at least 85% of comparisons', () => {
    const found = (cases) =>
      cellsOf(cases).some((cell) => cell.slice === 'refund' && cell.metric === 'a' && isRegression(cell));
    expect(shareOfRuns(400, { noise: 0.01, broken: 8 }, found)).toBeGreaterThanOrEqual(0.85);
  });

  it('stops identical agents early in at most 5% of runs, though it looks after every case', () => {
    expect(shareOfRuns(200, { noise: 0.3 }, stops)).toBeLessThanOrEqual(0.05);
    expect(shareOfRuns(500, { noise: 0.5, metrics: ['a'] }, stops)).toBeLessThanOrEqual(0.05);
  });

  it('stops an agent that broke half of a slice', () => {
    expect(shareOfRuns(50, { noise: 0.01, broken: 20 }, stops)).toBeGreaterThan(0.9);
  });
});
