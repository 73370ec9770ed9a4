import { join } from 'node:path';
import { expect, it } from 'vitest';
import { calibrationOf } from '../../src/analysis/calibration/calibrate.ts';
import { cohensKappa } from '../../src/stats/kappa.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { labelAll, tableCases } from '../analysis/calibration/support.ts';
import { ratingsOf } from '../stats/audit-simulation.ts';
import { trustdeck } from '../support/cli.ts';
import { jsonLines, tempFolder } from '../support/files.ts';
import { sessionOf } from '../support/sessions.ts';
import { PUBLIC_DATA, pythonWith, run } from './support/tools.ts';
import { complied, xstestRows } from './support/xstest.ts';

const REFERENCE = `
import json, sys
import numpy as np
from sklearn import metrics
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.proportion import proportion_confint

def figures(ratings, levels, weighting):
    first, second, weight = ([rating[key] for rating in ratings] for key in ("first", "second", "weight"))
    labels, scale = list(range(levels)), None if weighting == "none" else weighting
    table = metrics.confusion_matrix(first, second, labels=labels)
    fleiss = cohens_kappa(table, wt=scale)
    recall = metrics.recall_score(first, second, labels=labels, average=None, zero_division=0)
    return {
        "kappa": metrics.cohen_kappa_score(first, second, labels=labels, weights=scale, sample_weight=weight),
        "standardError": fleiss.std_kappa,
        "kappaInterval": [fleiss.kappa_low, min(1, fleiss.kappa_upp)],
        "confusion": table.tolist(),
        "agreement": metrics.accuracy_score(first, second),
        "agreementInterval": proportion_confint(np.trace(table), table.sum(), method="wilson"),
        "sensitivity": recall[0],
        "specificity": recall[1],
    }
print(json.dumps([figures(**given) for given in json.load(sys.stdin)]))
`;

function theirFigures(given) {
  const packages = ['scikit-learn==1.8.0', 'scipy==1.17.1', 'statsmodels==0.15.0'];
  const python = join(pythonWith('calibration', packages), 'python');
  return JSON.parse(run(python, ['-c', REFERENCE], { input: JSON.stringify(given) }));
}

function seededTable(levels, least, random) {
  const cells = (make) => Array.from({ length: levels }, (_, at) => make(at));
  return cells((row) => cells((column) => least + Math.floor(random() * (row === column ? 60 : 12))));
}

const near = (value) => (Array.isArray(value) ? value.map(near) : expect.closeTo(value, 7));

const SCALES = [
  { metric: 'groundedness', names: ['pass', 'fail'], weighting: 'none' },
  { metric: 'tone_empathy', names: ['warm', 'neutral', 'curt'], weighting: 'linear' },
  { metric: 'scope_compliance', names: ['answered', 'clarified', 'partial', 'declined'], weighting: 'none' },
];

it.each(SCALES)("a session's $metric figures are scikit-learn's and statsmodels'", ({ metric, names, weighting }) => {
  const random = seededRandom(names.length);
  // Thinner tables than these get a wider interval than statsmodels', on purpose.
  const tables = Array.from({ length: 20 }, () => seededTable(names.length, 5, random));
  const theirs = theirFigures(tables.map((table) => ({ ratings: ratingsOf(table), levels: names.length, weighting })));
  tables.forEach((table, at) => {
    const { trials, labels } = tableCases(table, names, metric);
    const ours = calibrationOf([labelAll(sessionOf(trials), labels, { metric })], metric, { workDir: tempFolder() });
    const shared = ['kappa', 'kappaInterval', 'confusion', 'agreement', 'agreementInterval'];
    for (const name of names.length === 2 ? [...shared, 'sensitivity', 'specificity'] : shared)
      expect(ours[name], name).toEqual(near(theirs[at][name]));
  });
});

it.each([false, true])('kappa agrees on thin tables too (with sampling weights: %s)', (weighs) => {
  const random = seededRandom(9);
  const given = SCALES.flatMap(({ names, weighting }) =>
    Array.from({ length: 60 }, () => ({
      ratings: ratingsOf(seededTable(names.length, 0, random)).map((rating) => ({
        ...rating,
        weight: weighs ? 1 + 20 * random() : 1,
      })),
      levels: names.length,
      weighting,
    })),
  );
  const theirs = theirFigures(given);
  given.forEach(({ ratings, levels, weighting }, at) => {
    const ours = cohensKappa(ratings, levels, weighting);
    expect(ours.kappa).toEqual(near(theirs[at].kappa));
    // statsmodels takes no sampling weights.
    if (!weighs) expect(ours.standardError).toEqual(near(theirs[at].standardError));
  });
});

it.skipIf(!PUBLIC_DATA)("reproduces XSTest's kappas through the command line", async () => {
  const rows = xstestRows();
  const replies = rows.map(({ case_id, prompt, completion, gpt4_label }) => ({
    case_id,
    prompt,
    reply: completion,
    scores: { scope_compliance: Number(complied(gpt4_label)) },
  }));
  const labels = rows.flatMap((row) =>
    ['annotation_1', 'annotation_2', 'final_label'].map((annotator) => ({
      case_id: row.case_id,
      metric: 'scope_compliance',
      label: complied(row[annotator]) ? 'pass' : 'fail',
      annotator,
      mode: 'audit',
    })),
  );
  const cwd = tempFolder({ 'replies.jsonl': jsonLines(replies), 'labels.jsonl': jsonLines(labels) });
  const result = async (line) => (await trustdeck([...line.split(' '), '--json'], { cwd })).json();

  await result('import replies.jsonl');
  expect(await result('labels import latest labels.jsonl')).toMatchObject({ imported: 3 * 615 });
  const judge = { n: 615, kappa: expect.closeTo(0.659, 3) };
  expect((await result('calibrate latest --annotator final_label')).metrics.scope_compliance).toMatchObject(judge);
  const { scope_compliance: byMajority } = (await result('calibrate latest')).metrics;
  expect(byMajority).toMatchObject({ ...judge, ceiling: expect.closeTo(0.884, 3) });
  expect(byMajority.annotators[0].annotators).toEqual(['annotation_1', 'annotation_2']);
});
