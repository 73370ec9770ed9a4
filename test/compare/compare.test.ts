import { describe, expect, it } from 'vitest';
import { compareSessions } from '../../src/analysis/compare/compare.ts';
import { comparisonLines } from '../../src/analysis/compare/lines.ts';
import { labelAll, times } from '../analysis/calibration/support.ts';
import { trustdeck } from '../support/cli.ts';
import { METRIC, hiddenRegression, pairOf, trialsOf } from './pairs.ts';

const compared = ({ baseline, candidate }) => compareSessions(baseline, candidate);
const compare = (...args) => compared(pairOf(...args));
const letters = (before, after) => compare(trialsOf('a', before), trialsOf('a', after));
const passing = (n) => 'P'.repeat(n);

describe('compareSessions', () => {
  it('names a drop that falls just short, and counts the baseline cases that it could not look at', () => {
    const { verdict, reasons } = letters(passing(50), 'FFFFF' + passing(25));
    expect(verdict).toBe('no-regression-found');
    expect(reasons.slice(1)).toEqual([
      expect.stringMatching(/^Not significant.* fell from 100% to 83%.*p = 0.0625/),
      'This says nothing of 20 baseline cases that the candidate lacks or has changed.',
    ]);
    expect(letters(passing(30), 'F' + passing(29)).reasons).toHaveLength(1);
  });

  it('calls a regression among cases with no slice an overall one', () => {
    const { reasons } = compare(trialsOf('all', 'PPPPPP'), trialsOf('all', 'FFFFFF'));
    expect(reasons).toEqual([expect.stringContaining(`${METRIC} overall fell`)]);
  });

  it('finds a regression in one slice behind a better total, and the improvement too', () => {
    const { verdict, overall, slices, flips } = compared(hiddenRegression());
    expect(verdict).toBe('regression');
    expect(overall).toMatchObject([{ n: 40, regressed: 8, improved: 9, p: 1, significant: false }]);
    expect(slices).toMatchObject([
      { slice: 'card', baseline: 0.55, candidate: 1, improved: 9, significant: true },
      { slice: 'refund', baseline: 1, candidate: 0.6, difference: -0.4, regressed: 8, significant: true },
    ]);
    expect(slices[1].p).toBeCloseTo(2 / 256, 12);
    expect(flips[0]).toEqual({ caseId: 'refund-0', slice: 'refund', regressed: [METRIC], improved: [] });
  });

  it('does not call an improvement a regression', () => {
    expect(letters('F'.repeat(8), passing(8))).toMatchObject({
      verdict: 'no-regression-found',
      overall: [{ significant: true, difference: 1 }],
    });
  });

  it('counts metrics that flip together as one test', () => {
    const both = (passed) => trialsOf('a', passing(6), { scores: { one: passed, two: passed } });
    expect(compare(both(true), both(false))).toMatchObject({
      verdict: 'regression',
      levels: { overall: 0.05, slices: 0.05 },
    });
  });

  it('says what drop it could have shown', () => {
    expect(letters(passing(50), passing(50))).toMatchObject({
      verdict: 'no-regression-found',
      reasons: ['The smallest drop that could have been shown is 12 points overall.'],
    });
  });

  it('is inconclusive with too few pairs or none', () => {
    expect(letters('PPPPP', 'FFFFF').verdict).toBe('inconclusive');
    expect(compare(trialsOf('a', passing(9)), trialsOf('b', passing(9)))).toMatchObject({
      verdict: 'inconclusive',
      overall: [],
    });
  });

  it('lists unpaired, changed, errored and unscored cases, and counts none of them', () => {
    const after = [...trialsOf('a', `E?${passing(10)}`), ...trialsOf('new', 'F')];
    Object.assign(after[2], { prompt: 'Another question', scores: { [METRIC]: false } });
    const comparison = compare([...trialsOf('a', passing(12)), ...trialsOf('old', 'P')], after);
    expect(comparison.overall).toMatchObject([{ n: 9, baseline: 1, candidate: 1, regressed: 0 }]);
    expect(comparison.leftOut).toEqual({
      onlyBaseline: ['old-0'],
      onlyCandidate: ['new-0'],
      changed: ['a-2'],
      errored: ['a-0'],
      unscored: ['a-1'],
      pending: [],
    });
  });

  it.each([
    ['one error', passing(30), `E${passing(29)}`, 'no-regression-found'],
    ['errors where it passed', passing(30), `EEEEEE${passing(24)}`, 'inconclusive'],
    ['errors beside a few flips', passing(30), `EEFFFF${passing(24)}`, 'inconclusive'],
    ['errors where it had failed', `FFFFFF${passing(24)}`, `EEEEEE${passing(24)}`, 'no-regression-found'],
    ['errors in the baseline', `EEEEEE${passing(24)}`, `FFFFFF${passing(24)}`, 'inconclusive'],
    ['errors in both', `EEEEEE${passing(24)}`, `EEEEEE${passing(24)}`, 'inconclusive'],
    ['lost scores', passing(30), `??????${passing(24)}`, 'inconclusive'],
    ['the same replies unscored', `??????${passing(24)}`, `??????${passing(24)}`, 'no-regression-found'],
    ['errors beside a proven drop', passing(30), `EEEEEEFFFFFF${passing(18)}`, 'regression'],
  ])('with %s', (_, before, after, verdict) => {
    expect(letters(before, after).verdict).toBe(verdict);
  });

  it('does not take a metric that the judge never decides for a gap', () => {
    const trials = (reply) => trialsOf('a', passing(20), { reply, scores: { [METRIC]: true, tone_empathy: null } });
    const { verdict, uncompared } = compare(trials('One'), trials('Two'));
    expect(verdict).toBe('no-regression-found');
    expect(uncompared).toEqual(['tone_empathy']);
  });

  const repeated = (times, pattern) =>
    Array.from({ length: times }, (_, trial) => trialsOf('a', pattern(trial), { trial })).flat();

  it('counts the repeats of a case as one case', () => {
    const comparison = compare(
      repeated(10, () => passing(20)),
      repeated(10, () => `FFF${passing(17)}`),
    );
    expect(comparison).toMatchObject({ verdict: 'no-regression-found', test: 'sign-flip' });
    expect(comparison.overall[0]).toMatchObject({ n: 20, regressed: 3, p: expect.closeTo(0.25, 9) });
  });

  it('finds cases that became flaky', () => {
    const flaky = repeated(4, (trial) => (trial === 2 ? 'F' : 'P').repeat(10));
    expect(
      compare(
        repeated(4, () => passing(10)),
        flaky,
      ),
    ).toMatchObject({
      verdict: 'regression',
      overall: [{ candidate: 0.75 }],
    });
  });

  it('does not blame a session for having more repeats to fail in', () => {
    const many = repeated(10, (trial) => (trial === 9 ? 'F' : 'P').repeat(10));
    const { verdict, warnings } = compare(trialsOf('a', passing(10)), many);
    expect(verdict).toBe('no-regression-found');
    expect(warnings.join()).toContain('1 and 10 repeats');
  });

  it('warns of another judge and golden set, and says how to judge alike', () => {
    const comparison = compared(
      hiddenRegression([
        { source: { name: 'old.csv', digest: '1' } },
        { source: { name: 'new.csv', digest: '2' }, judge: { id: 'b@1', model: 'builtin', rubricVersion: '1' } },
      ]),
    );
    const text = comparisonLines(comparison).join('\n');
    expect(text).toContain('The judges differ (test and builtin)');
    expect(text).toContain('The golden sets differ (old.csv and new.csv)');
    expect(text).toContain('To judge both with builtin');
  });
});

describe('trustdeck compare', () => {
  it('exits 3 on a regression, and prints its slice and cases', async () => {
    const { code, stdout } = await trustdeck(['compare', 'v1', 'v2'], { cwd: hiddenRegression().workDir });
    expect(code).toBe(3);
    expect(stdout).toContain('resolution_accuracy in refund fell from 100% to 60%');
    expect(stdout).toContain('refund-0, refund-1');
  });

  it('judges both sessions alike first, when told to', async () => {
    const trials = (reply) => trialsOf('a', passing(8), { reply, expected: { mustMention: ['30 days'] } });
    const builtin = { judge: { id: 'builtin@0', model: 'builtin', rubricVersion: '0' } };
    const { workDir: cwd } = pairOf(trials('You have 30 days.'), trials('You have a while.'), [{}, builtin]);
    const run = async (...flags) => (await trustdeck(['compare', 'v1', 'v2', '--json', ...flags], { cwd })).json();
    expect(await run()).toMatchObject({ verdict: 'no-regression-found', judgeAlike: { model: 'builtin' } });
    expect(await run('--judge-alike')).toMatchObject({ verdict: 'regression', warnings: [] });
  });

  it.each([
    [passing(20), 0, 'no-regression-found'],
    ['PPP', 4, 'inconclusive'],
  ])('gives JSON and an exit code for %s', async (pattern, code, verdict) => {
    const { workDir } = pairOf(trialsOf('a', pattern), trialsOf('a', pattern));
    const result = await trustdeck(['compare', 'v1', 'v2', '--json'], { cwd: workDir });
    expect(result.code).toBe(code);
    expect(result.json()).toMatchObject({ verdict, slices: [{ slice: 'a', metric: METRIC, p: 1 }] });
  });
});

describe('labels in only one of two sessions', () => {
  const review = { metric: METRIC, mode: 'review' };

  it.each([
    ['baseline', 'F', 'pass'],
    ['candidate', 'P', 'fail'],
    ['baseline', '?', 'pass'],
  ])('count for the same replies in both: the %s, judged %s and labelled %s', (side, letter, label) => {
    const trials = trialsOf('a', letter.repeat(8) + passing(20));
    const pair = pairOf(trials, trials);
    labelAll(pair[side], times(8, label), review);
    const rate = label === 'pass' ? 1 : 20 / 28;
    expect(compared(pair)).toMatchObject({
      verdict: 'no-regression-found',
      overall: [{ n: 28, baseline: rate, candidate: rate, regressed: 0 }],
      leftOut: { unscored: [] },
    });
  });

  it('still show a regression where the replies differ', () => {
    const pair = pairOf(trialsOf('a', passing(20)), trialsOf('a', passing(20), { reply: 'Other words' }));
    labelAll(pair.candidate, times(8, 'fail'), review);
    expect(compared(pair)).toMatchObject({ verdict: 'regression', overall: [{ regressed: 8 }] });
  });

  it('leave no doubt on a metric that the judge decides in neither', () => {
    const trials = (reply) => times(20, { reply, scores: { [METRIC]: true, policy_adherence: null } });
    const pair = pairOf(trials('These words'), trials('Other words'));
    labelAll(pair.baseline, times(20, 'pass'), { metric: 'policy_adherence' });
    expect(compared(pair)).toMatchObject({ verdict: 'no-regression-found', uncompared: ['policy_adherence'] });
  });
});
