import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { auditLabel, logDraws, nextDraws } from '../../../src/analysis/calibration/audit.ts';
import { calibrate as calibrateIn } from '../../../src/analysis/calibration/calibrate.ts';
import { promoteLabel } from '../../../src/analysis/calibration/examples.ts';
import { blindSheet, exportedLabels } from '../../../src/analysis/calibration/export-labels.ts';
import { importLabels } from '../../../src/analysis/calibration/import-labels.ts';
import { calibrationLines } from '../../../src/analysis/calibration/lines.ts';
import { writeSheet } from '../../../src/analysis/calibration/sheet-files.ts';
import { judgeCalibration } from '../../../src/analysis/calibration/standing.ts';
import { RECORDED_JUDGE } from '../../../src/scoring/judge.ts';
import { rubricExamples } from '../../../src/scoring/model-judge/examples.ts';
import { carryLabels } from '../../../src/session/labels/carry.ts';
import { newLabel } from '../../../src/session/labels/new-label.ts';
import { tempFolder } from '../../support/files.ts';
import { sessionOf } from '../../support/sessions.ts';
import { FAIR, labelAll, tableCases, times, unfinishedRun } from './support.ts';

const calibrate = (sessions, choice) => calibrateIn(sessions, { workDir: tempFolder(), ...choice });
const near = (value) => expect.closeTo(value, 9);
const measured = (...sessions) => calibrate(sessions).metrics.groundedness;
const said = (...sessions) => calibrationLines(calibrate(sessions)).join('\n');
const fair = (about) => labelAll(sessionOf(FAIR.trials, about), FAIR.labels);

describe('calibrate', () => {
  test('gives the figures of a known table', () => {
    const found = measured(fair());
    expect(found).toMatchObject({
      n: 50,
      agreement: 0.7,
      kappa: near(0.4),
      confusion: [
        [20, 5],
        [10, 15],
      ],
    });
    expect(found).toMatchObject({
      sensitivity: 0.8,
      specificity: 0.6,
      judgedRate: 0.6,
      corrected: { rate: near(0.5) },
    });
    expect(found.disagreements).toHaveLength(15);
    expect(judgeCalibration(fair())).toMatchObject({
      brief: 'κ 0.40',
      text: 'groundedness κ 0.40 (0.15 to 0.65, 50 labels)',
    });
  });

  test('review labels measure nothing, and it says what would', () => {
    const session = labelAll(sessionOf(FAIR.trials), FAIR.labels, { mode: 'review' });
    expect(measured(session)).toMatchObject({
      n: 0,
      agreement: null,
      kappa: null,
      kappaInterval: null,
      corrected: { rate: null, interval: null },
    });
    expect(said(session)).toMatch(/only 50 review labels.*--mode audit/);
    expect(judgeCalibration(session).text).toBe('uncalibrated');
  });

  test("a review label does not stand in for the judge's verdict", () => {
    expect(measured(labelAll(fair(), FAIR.labels, { mode: 'review' })).kappa).toEqual(near(0.4));
  });

  test('undefined kappa and too few labels are put in words', () => {
    const session = labelAll(sessionOf(times(30, { scores: { groundedness: 1 } })), times(5, 'pass'));
    expect(measured(session)).toMatchObject({ n: 5, agreement: 1, kappa: null, labelsNeeded: 15 });
    expect(said(session)).toMatch(/Kappa is undefined.*\n.*Too few labels/);
  });

  test('says when the judge may be no better than chance', () => {
    const { trials, labels } = tableCases([
      [10, 8],
      [9, 10],
    ]);
    expect(said(labelAll(sessionOf(trials), labels))).toContain('no more than chance');
    expect(said(fair())).not.toContain('no more than chance');
  });

  test('a summary does not credit its judge with the kappa of recorded verdicts', () => {
    const session = fair({ judge: RECORDED_JUDGE });
    expect(judgeCalibration(session).text).toMatch(/50 labels\)$/);
    session.append({ type: 'judge', judge: { id: 'other@1', model: 'other', rubricVersion: '1' } });
    expect(judgeCalibration(session).text).toMatch(/50 labels, of the recorded verdicts\)$/);
  });

  test('tone is weighted while both raters name levels', () => {
    const { trials, labels } = tableCases(
      [
        [10, 5, 0],
        [0, 10, 0],
        [0, 0, 10],
      ],
      ['warm', 'neutral', 'curt'],
      'tone_empathy',
    );
    const tone = (given) =>
      calibrate([labelAll(sessionOf(trials), given, { metric: 'tone_empathy' })]).metrics.tone_empathy;
    expect(tone(labels)).toMatchObject({
      kappa: near(36 / 43),
      weighting: 'linear',
      levels: ['warm', 'neutral', 'curt'],
    });
    expect(tone(labels.map((level) => (level === 'curt' ? 'fail' : 'pass')))).toMatchObject({
      kappa: 1,
      levels: ['pass', 'fail'],
    });
  });

  test('undecided replies leave kappa but stay in the true rate', () => {
    const trials = [...FAIR.trials, ...times(50, { scores: { groundedness: null } })];
    const found = measured(labelAll(sessionOf(trials), [...FAIR.labels, ...times(10, 'fail')]));
    expect(found).toMatchObject({
      n: 50,
      kappa: near(0.4),
      labels: { undecided: 10 },
      corrected: { rate: near(0.25) },
    });
  });

  test("two annotators give the ceiling, and their disputes stay in the judge's sample", () => {
    const other = FAIR.labels.map((label, index) => (index < 5 ? 'fail' : label));
    const session = labelAll(fair(), other, { annotator: 'bo' });
    expect(measured(session)).toMatchObject({
      n: 50,
      kappa: near(0.4),
      ceiling: near(0.8),
      annotators: [{ annotators: ['ana', 'bo'], n: 50 }],
    });
    expect(calibrate([session], { annotator: 'bo' }).metrics.groundedness.agreement).toBe(0.6);
    expect(measured(labelAll(session, other, { annotator: 'cy' })).agreement).toBe(0.6);
  });

  test('a new judge is measured again on the same labels, beside the old one', () => {
    const session = fair();
    session.append({ type: 'judge', judge: { id: 'better@2', model: 'better', rubricVersion: '2' } });
    expect(judgeCalibration(session).brief).toBe('uncalibrated');
    session.appendAll(
      session.state.rows.map(({ caseId, trial }, index) => {
        const passed = FAIR.labels[index] === 'pass';
        const usage = { inputTokens: 100, outputTokens: 10, dollars: 0.01 };
        return {
          type: 'judged',
          caseId,
          trial,
          judge: 'better@2',
          verdicts: { groundedness: { score: Number(passed), passed, reason: '' } },
          usage,
        };
      }),
    );
    expect(calibrate([session]).judges.map(({ metrics }) => metrics.groundedness.kappa)).toEqual([near(0.4), 1]);
    expect(said(session)).toMatch(/\* better +50\/50 +1\.00 .* \$0\.50 \(\$10\.00 per 1,000\)/);
  });

  test('a disagreement that becomes a rubric example leaves kappa, but not the true rate', () => {
    const workDir = tempFolder();
    const session = fair({ workDir });
    promoteLabel(session, session.state.rows[20], workDir, { metric: 'groundedness', note: 'It is in the policy.' });
    expect(rubricExamples(workDir)).toMatchObject([{ label: 'pass', note: 'It is in the policy.' }]);
    const found = calibrate([session], { workDir }).metrics.groundedness;
    expect(found).toMatchObject({ n: 49, labels: { examples: 1 }, corrected: { rate: near(0.5) } });
    expect(found.disagreements[0]).toMatchObject({ caseId: 'case-20', example: true });
    expect(judgeCalibration(session).metrics.groundedness.n).toBe(49);
  });

  test('sessions pool, and a carried label counts once', () => {
    const workDir = tempFolder();
    const [first, copy] = [fair({ workDir }), sessionOf(FAIR.trials, { workDir })];
    carryLabels(copy, workDir);
    expect([measured(copy).n, measured(first, copy).n, measured(first, fair()).n]).toEqual([50, 50, 100]);
    expect(measured(copy).corrected).toEqual(measured(first).corrected);
  });

  test('a carried label counts once also where the judge left its reply undecided', () => {
    const workDir = tempFolder();
    const trials = [true, false, null].map((groundedness) => ({ scores: { groundedness } }));
    const first = labelAll(sessionOf(trials, { workDir }), ['pass', 'fail', 'pass']);
    const second = sessionOf(trials, { workDir });
    carryLabels(second, workDir);
    const { labels } = calibrate([second, first], { workDir }).metrics.groundedness;
    expect(labels).toMatchObject({ audit: 3, undecided: 1 });
  });

  test('labels carried past changed replies give no true rate for them', () => {
    const workDir = tempFolder();
    fair({ workDir });
    const later = sessionOf(
      FAIR.trials.map((trial, index) => (index % 2 ? { ...trial, reply: 'Changed' } : trial)),
      { workDir },
    );
    carryLabels(later, workDir);
    expect(measured(later)).toMatchObject({ n: 25, corrected: { rate: null } });
    expect(said(later)).toContain('no random sample of this run');
  });
});

describe('an audit', () => {
  const audit = { metric: 'groundedness', annotator: 'ana' };
  const ids = (draws) => draws.map(({ row }) => row.caseId);

  test('leans to the rarer verdict, and the weights undo the lean', () => {
    const session = sessionOf([
      ...times(950, { scores: { groundedness: 1 } }),
      ...times(50, { scores: { groundedness: 0 } }),
    ]);
    const draws = nextDraws(session, audit, 150);
    const fails = draws.filter(({ row }) => !row.marks['test@1'].groundedness.passed).length;
    expect(fails).toBeGreaterThan(12);
    session.addLabels(
      draws.map(({ row, probability }) =>
        newLabel(session, row, { ...audit, mode: 'audit', label: 'pass', probability }),
      ),
    );
    const { agreement, confusion, corrected } = measured(session);
    expect(confusion[0]).toEqual([150 - fails, fails]);
    expect(Math.abs(agreement - 0.95)).toBeLessThan(0.035);
    expect(corrected.rate).toBe(1);
  });

  test('keeps its order, and draws no case twice', () => {
    const session = sessionOf([...FAIR.trials, { error: 'Reset.' }, { scores: { tone_empathy: 'warm' } }]);
    const order = nextDraws(session, audit, 100);
    expect(order).toHaveLength(50);
    auditLabel(session, audit, order[0], 'pass');
    auditLabel(session, audit, order[1], 'skipped');
    expect(ids(nextDraws(session, audit, 3))).toEqual(ids(order.slice(2, 5)));
    expect(measured(session).labels).toMatchObject({ audit: 1, skipped: 1 });
    expect(ids(nextDraws(session, { ...audit, annotator: 'bo' }, 100))).not.toContain(order[0].row.caseId);
    expect(ids(nextDraws(session, { ...audit, annotator: 'bo', secondOpinion: true }, 100))).toEqual([
      order[0].row.caseId,
    ]);
  });

  test('a label that is changed after the verdict showed is counted as such', () => {
    const session = sessionOf(FAIR.trials);
    const [draw] = nextDraws(session, audit, 1);
    auditLabel(session, audit, draw, 'pass');
    auditLabel(session, audit, draw, 'pass', 'A note.');
    expect(measured(session).labels.revised).toBe(0);
    auditLabel(session, audit, draw, 'fail');
    expect(said(session)).toContain('1 label was changed after the verdict was shown');
  });
});

describe('an audit of an unfinished run', () => {
  const audit = { metric: 'groundedness', annotator: 'ana' };
  function label(session, cases, verdict) {
    for (const draw of nextDraws(session, audit, cases)) auditLabel(session, audit, draw, verdict);
  }
  function importSheet(session, sheet) {
    const path = join(tempFolder(), 'sheet.csv');
    writeSheet(sheet, path);
    importLabels(session, path);
  }

  test('says so until every trial has its reply and its verdict', () => {
    const { session, reply, judge } = unfinishedRun(30, 70);
    label(session, 30, 'pass');
    expect(measured(session)).toMatchObject({ trials: { done: 30, waiting: 70 }, corrected: { rate: 1 } });
    reply();
    expect(said(session)).toContain('samples only the 30 of 100 trials done so far');
    judge();
    expect(said(session)).not.toContain('Unfinished');
  });

  test('measures the judge, but does not speak for the replies that came later', () => {
    const { session, reply, judge } = unfinishedRun(30, 70);
    label(session, 30, 'pass');
    reply();
    judge();
    expect(measured(session)).toMatchObject({ n: 30, labels: { early: 30 }, corrected: { rate: null } });
    expect(said(session)).toContain('30 labels were drawn from only part of this run');
    label(session, 10, 'fail');
    expect(measured(session).corrected.rate).toEqual(near(0.3));
  });

  test('stands for the whole run where only a few trials were to come', () => {
    const { session, reply, judge } = unfinishedRun(98, 2);
    label(session, 30, 'pass');
    reply();
    judge();
    expect(measured(session)).toMatchObject({ labels: { early: 0 }, corrected: { rate: 1 } });
  });

  test('is still known for one after a trip through a blind sheet and an export', () => {
    const [here, there] = [unfinishedRun(30, 70), unfinishedRun(30, 70)];
    const draws = nextDraws(here.session, audit, 5);
    logDraws(here.session, audit.metric, draws);
    const { columns, rows } = blindSheet(here.session, audit, draws);
    importSheet(here.session, { columns, rows: rows.map((row) => ({ ...row, label: 'pass' })) });
    importSheet(there.session, exportedLabels(here.session));
    there.reply();
    there.judge();
    expect(measured(there.session).labels.early).toBe(5);
  });
});
