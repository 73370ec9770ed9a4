// The simulations behind docs/calibration.md. They print its tables.
import { expect, it } from 'vitest';
import { nextDraws } from '../../src/analysis/calibration/audit.ts';
import { calibrationOf } from '../../src/analysis/calibration/calibrate.ts';
import { newLabel } from '../../src/session/labels/new-label.ts';
import { applyLabel } from '../../src/session/reducer.ts';
import { correctedRate } from '../../src/stats/corrected-rate.ts';
import { cohensKappa } from '../../src/stats/kappa.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { wilson } from '../../src/stats/rates.ts';
import { mean, simulatedAudit } from '../stats/audit-simulation.ts';
import { tempFolder } from '../support/files.ts';
import { sessionOf } from '../support/sessions.ts';
import { PUBLIC_DATA } from './support/tools.ts';
import { complied, xstestRows } from './support/xstest.ts';

const RUNS = 2000;
const SIZE = 1000;
const JUDGES = [
  [0.99, 0.99],
  [0.95, 0.95],
  [0.95, 0.7],
  [0.7, 0.95],
  [0.6, 0.5],
  [1, 0],
];
const SETTINGS = [0.5, 0.7, 0.8, 0.9, 0.97].flatMap((rate) =>
  JUDGES.flatMap(([sensitivity, specificity]) =>
    [true, false].map((leans) => ({ rate, sensitivity, specificity, leans })),
  ),
);

const covers = ([low, high], truth) => low <= truth && truth <= high;
const widthOf = ([low, high]) => high - low;
const report = (what, figures) =>
  console.log(
    what,
    JSON.stringify(figures, (_, value) => value?.toFixed?.(3) ?? value),
  );

function simulate(setting) {
  const random = seededRandom(5);
  const runs = Array.from({ length: RUNS }, () => {
    const { strata, ratings, trueKappa } = simulatedAudit({ ...setting, size: SIZE }, random);
    return { ...correctedRate(strata, SIZE), trueKappa, kappa: cohensKappa(ratings, 2, 'none') };
  });
  const withKappa = runs.filter(({ kappa }) => kappa);
  return {
    coverage: mean(runs.map(({ interval }) => covers(interval, setting.rate))),
    width: mean(runs.map(({ interval }) => widthOf(interval))),
    kappaCoverage: mean(withKappa.map(({ kappa, trueKappa }) => covers(kappa.interval, trueKappa))),
  };
}

it.each([20, 50, 100, 200])('with %i labels, the corrected rate covers the truth 93% of the time or more', (labels) => {
  const found = SETTINGS.map((setting) => ({ ...setting, ...simulate({ ...setting, labels }) }));
  for (const name of ['coverage', 'kappaCoverage']) {
    const [worst] = found.toSorted((a, b) => a[name] - b[name]);
    report(`${labels} labels, ${name}`, { mean: mean(found.map((each) => each[name])), worst });
  }
  expect(found.filter(({ coverage }) => coverage < 0.93)).toEqual([]);
});

it.each([true, false])('with a judge that is 95% right, 50 labels do the work of 100 (leaning: %s)', (leans) => {
  const found = simulate({ rate: 0.7, sensitivity: 0.95, specificity: 0.95, labels: 50, leans });
  const alone = widthOf(wilson(0.7, 100));
  report(`50 labels, leaning ${leans}`, { ...found, alone });
  expect(found.width).toBeLessThan(alone);
});

it.skipIf(!PUBLIC_DATA)(
  "audits of XSTest remove GPT-4's bias, also where they stop when told that it is enough",
  () => {
    const [metric, workDir, rows] = ['scope_compliance', tempFolder(), xstestRows()];
    const session = sessionOf(rows.map((row) => ({ id: row.case_id, scores: { [metric]: complied(row.gpt4_label) } })));
    session.state.header.id = 'xstest';
    const passes = new Map(rows.map((row) => [row.case_id, complied(row.final_label)]));
    const truth = mean([...passes.values()]);

    function audit(annotator, isDone) {
      for (const row of session.state.rows) row.labels = [];
      for (;;) {
        for (const { row, probability } of nextDraws(session, { metric, annotator }, 10)) {
          const label = passes.get(row.caseId) ? 'pass' : 'fail';
          applyLabel(session.state, newLabel(session, row, { metric, annotator, mode: 'audit', label, probability }));
        }
        const measured = calibrationOf([session], metric, { workDir });
        if (isDone(measured)) return measured;
      }
    }
    const stops = {
      20: ({ n }) => n === 20,
      50: ({ n }) => n === 50,
      enough: ({ labelsNeeded }) => labelsNeeded === 0,
    };
    for (const [stop, isDone] of Object.entries(stops)) {
      const audits = Array.from({ length: 500 }, (_, seed) => audit(`annotator ${seed}`, isDone));
      const found = {
        labels: mean(audits.map(({ n }) => n)),
        rate: mean(audits.map(({ corrected }) => corrected.rate)),
        coverage: mean(audits.map(({ corrected }) => covers(corrected.interval, truth))),
        width: mean(audits.map(({ corrected }) => widthOf(corrected.interval))),
        kappaCoverage: mean(audits.map(({ kappaInterval }) => covers(kappaInterval, 0.659))),
      };
      report(`XSTest, stopping at ${stop}`, { truth, judged: audits[0].judgedRate, ...found });
      expect(found.coverage).toBeGreaterThanOrEqual(0.93);
      expect(Math.abs(found.rate - truth)).toBeLessThan(0.02);
    }
  },
);
