import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { carryLabels } from '../../../src/session/labels/carry.ts';
import { labelFiles } from '../../../src/session/labels/label-files.ts';
import { newLabel } from '../../../src/session/labels/new-label.ts';
import { reviewLabel } from '../../../src/session/labels/review.ts';
import { Session } from '../../../src/session/session.ts';
import { summarize } from '../../../src/session/summary.ts';
import { tempFolder } from '../../support/files.ts';
import { sessionOf } from '../../support/sessions.ts';

const scores = { groundedness: 1 };
const labelsOf = (session) =>
  new Session(session.dir).state.rows.map((row) => row.labels.map(({ label }) => label).join());

function give(session, index, label, more = {}) {
  const judgement = { metric: 'groundedness', annotator: 'ana', mode: 'review', label, ...more };
  session.addLabels([newLabel(session, session.state.rows[index], judgement)]);
}

function runAgain(workDir, trials) {
  const session = sessionOf(trials, { workDir });
  carryLabels(session, workDir);
  return session;
}

describe('review labels', () => {
  test('change the score at once, keep the verdict and the note, and can be taken back', () => {
    const session = sessionOf([{ scores }, { scores }]);
    const [row] = session.state.rows;
    reviewLabel(session, row, 'groundedness', 'pass', 'Checked.');
    reviewLabel(session, row, 'groundedness', 'fail');
    expect(summarize(session)).toMatchObject({ counts: { overridden: 1 }, metrics: { groundedness: { rate: 0.5 } } });
    expect(row).toMatchObject({
      labels: [{ note: 'Checked.', rubricVersion: '1' }],
      marks: { 'test@1': { groundedness: { passed: true } } },
    });
    reviewLabel(session, row, 'groundedness', null);
    expect(summarize(new Session(session.dir)).metrics.groundedness.rate).toBe(1);
  });

  test('settle an unscored case, but not an error', () => {
    const session = sessionOf([{ scores: { tone_empathy: null } }, { error: 'Reset.' }]);
    const [unscored, failed] = session.state.rows;
    reviewLabel(session, unscored, 'tone_empathy', 'neutral');
    expect(summarize(session).counts).toMatchObject({ scored: 1, unscored: 0, errors: 1 });
    expect(() => reviewLabel(session, failed, 'tone_empathy', 'warm')).toThrow('has no reply to label');
    expect(() => reviewLabel(session, unscored, 'tone_empathy', 'rude')).toThrow('"rude" is no label');
  });

  test('a torn line costs no other label', () => {
    const session = sessionOf([{ scores }, { scores }]);
    give(session, 0, 'fail');
    appendFileSync(labelFiles(session.dir)[0], '{"caseId":"case-1","tri');
    give(session, 1, 'pass');
    expect(labelsOf(session)).toEqual(['fail', 'pass']);
  });
});

describe('carrying', () => {
  test('a label follows the identical reply, and no other', () => {
    const workDir = tempFolder();
    const first = sessionOf([{ scores }, { scores }], { workDir });
    give(first, 0, 'fail');
    give(first, 1, 'fail');
    const second = runAgain(workDir, [{ scores }, { scores, reply: 'Another reply' }]);
    expect(labelsOf(second)).toEqual(['fail', '']);
    expect(second.state.rows[0].labels[0].carriedFrom).toBe(first.state.header.id);
    expect(carryLabels(second, workDir)).toBe(0);
  });

  test('the same words after a failed tool call, or in another scope, are not the same reply', () => {
    const workDir = tempFolder();
    const refund = (error) => ({ scores, steps: [{ kind: 'tool', name: 'issue_refund', error }] });
    const first = sessionOf([refund(), refund(), { scores, scope: 'in_scope' }], { workDir });
    for (const index of [0, 1, 2]) give(first, index, 'pass');
    expect(labelsOf(runAgain(workDir, [refund(), refund('refused'), { scores, scope: 'near_miss' }]))).toEqual([
      'pass',
      '',
      '',
    ]);
  });

  test('the latest word wins, and a label that was taken back stays away', () => {
    const workDir = tempFolder();
    const trials = [{ scores }, { scores }];
    const first = sessionOf(trials, { workDir });
    for (const index of [0, 1]) give(first, index, 'fail', { at: '2026-01-01T00:00:00.000Z' });
    const second = runAgain(workDir, trials);
    give(second, 0, 'pass');
    give(second, 1, null);
    expect(carryLabels(second, workDir)).toBe(0);
    expect(labelsOf(second)).toEqual(['pass', '']);
    expect(labelsOf(runAgain(workDir, trials))).toEqual(['pass', '']);
  });

  test('a review label reaches every identical repeat; an audit label, one', () => {
    const workDir = tempFolder();
    const first = sessionOf([{ id: 'a', scores }], { workDir });
    give(first, 0, 'fail');
    give(first, 0, 'pass', { mode: 'audit' });
    const repeats = runAgain(
      workDir,
      [0, 1].map((trial) => ({ id: 'a', trial, scores })),
    );
    expect(repeats.state.rows.map((row) => row.labels.map(({ mode }) => mode).sort())).toEqual([
      ['audit', 'review'],
      ['review'],
    ]);
  });

  test('a damaged label file elsewhere does not stop a run', () => {
    const workDir = tempFolder();
    const damaged = sessionOf([{ scores }], { workDir });
    mkdirSync(join(damaged.dir, 'labels'));
    writeFileSync(join(damaged.dir, 'labels', 'bo.jsonl'), '{"caseId":7}\n');
    give(sessionOf([{ scores }], { workDir }), 0, 'fail');
    expect(labelsOf(runAgain(workDir, [{ scores }]))).toEqual(['fail']);
  });
});
