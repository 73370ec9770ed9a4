import { join } from 'node:path';
import { expect, it } from 'vitest';
import { logFlipEvidence } from '../../src/stats/anytime.ts';
import { mcNemar, signFlip } from '../../src/stats/paired.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { pythonWith, run } from './support/tools.ts';

const REFERENCE = `
import json, sys
import numpy as np
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar

given = json.load(sys.stdin)
def flipped(changes, resamples):
    return stats.permutation_test((np.array(changes),), np.sum, permutation_type="samples", vectorized=True,
                                  n_resamples=resamples, batch=2000, rng=0).pvalue
print(json.dumps({
    "mcnemar": [mcnemar([[0, b], [c, 0]], exact=True).pvalue for b, c in given["tables"]],
    "evidence": [stats.betabinom.logpmf(b, b + c, 2, 0.5) - stats.binom.logpmf(b, b + c, 0.5) for b, c in given["tables"]],
    "exact": [flipped(changes, np.inf) for changes in given["small"]],
    "sampled": flipped(given["large"], 20000),
}))
`;

it('agrees with statsmodels and SciPy', () => {
  const random = seededRandom(6);
  const upTo = (most) => Math.floor(random() * (most + 1));
  const changes = (length, down) => Array.from({ length }, () => (1 + upTo(3)) * (random() < down ? -1 : 1));
  const tables = [8, 40, 400].flatMap((most) => Array.from({ length: 60 }, () => [upTo(most), upTo(most)]));
  tables.push([50_400, 49_600]);
  const small = Array.from({ length: 40 }, () => changes(2 + upTo(11), 0.75));
  const large = changes(2500, 0.51);

  const python = join(pythonWith('compare', ['scipy==1.17.1', 'statsmodels==0.15.0']), 'python');
  const theirs = JSON.parse(run(python, ['-c', REFERENCE], { input: JSON.stringify({ tables, small, large }) }));

  tables.forEach(([b, c], at) => {
    expect(mcNemar(b, c) / theirs.mcnemar[at]).toBeCloseTo(1, 7);
    expect(logFlipEvidence(b, c)).toBeCloseTo(theirs.evidence[at], 6);
  });
  small.forEach((one, at) => expect(signFlip(one)).toBeCloseTo(theirs.exact[at], 10));
  // So many changes take the normal curve, against SciPy's sampling.
  expect(Math.abs(signFlip(large) - theirs.sampled)).toBeLessThan(0.02);
});
