import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exportedLabels } from '../../../src/analysis/calibration/export-labels.ts';
import { importLabels } from '../../../src/analysis/calibration/import-labels.ts';
import { labelFiles } from '../../../src/session/labels/label-files.ts';
import { jsonLines, tempFile } from '../../support/files.ts';
import { sessionOf } from '../../support/sessions.ts';
import { labelAll } from './support.ts';

const HEADER = 'case_id,metric,label,annotator';
const scores = { groundedness: 1, tone_empathy: 'warm' };
const three = () => sessionOf([{ scores }, { scores }, { scores }]);
const csv = (...lines) => tempFile('labels.csv', `${lines.join('\n')}\n`);
const labelsOf = ({ state }) => state.rows.map((row) => row.labels.map(({ label }) => label).join());
const onDisk = ({ dir }) => labelFiles(dir).map((path) => readFileSync(path, 'utf8'));

test('reads labels as a spreadsheet saves them', () => {
  const session = three();
  const text =
    '\ufeffMy labels;;;;\r\nCase ID;Metric;Label;Annotator;Mode\r\ncase-0;Groundedness; FAIL ;ana;Audit\r\n;;;;\r\ncase-1;tone;Curt;ana;\r\ncase-2;groundedness;;ana;\r\n';
  expect(importLabels(session, tempFile('labels.csv', text))).toMatchObject({ audit: 1, review: 1, skipped: 1 });
  expect(labelsOf(session)).toEqual(['fail', 'curt', '']);
});

test('importing twice changes nothing', () => {
  const [session, file] = [three(), csv(HEADER, 'case-0,groundedness,pass,ana', 'case-0,groundedness,fail,ana')];
  expect(importLabels(session, file).warnings).toEqual(['Passed over 1 row that a later row replaces (line 2).']);
  const before = onDisk(session);
  expect(importLabels(session, file)).toMatchObject({ imported: 0, unchanged: 1 });
  expect(onDisk(session)).toEqual(before);
});

test.each([
  ['case-1,groundedness,maybe,ana', 'line 3: "maybe" is no label for groundedness'],
  ['case-9,groundedness,pass,ana', 'line 3: the session has no case "case-9"'],
  ['case-1,groundednes,pass,ana', 'line 3: there is no metric "groundednes"'],
  ['case-1,groundedness,pass,', 'line 3: there is no annotator'],
  [',groundedness,pass,ana', 'line 3: case_id is empty'],
])('a bad row is named and nothing is written: %s', (row, message) => {
  const session = three();
  expect(() => importLabels(session, csv(HEADER, 'case-0,groundedness,pass,ana', row))).toThrow(message);
  expect(onDisk(session)).toEqual([]);
});

test('flags stand in for missing columns', () => {
  const session = three();
  importLabels(session, csv('id,label', 'case-1,0'), { metric: 'groundedness', annotator: 'bo', mode: 'audit' });
  expect(session.state.rows[1].labels).toMatchObject([{ label: 'fail', annotator: 'bo', mode: 'audit' }]);
});

test('a case with different replies needs its trial', () => {
  const session = sessionOf([0, 1].map((trial) => ({ id: 'a', trial, reply: `Reply ${trial}`, scores })));
  expect(() => importLabels(session, csv(HEADER, 'a,groundedness,fail,ana'))).toThrow('has 2 trials');
  importLabels(session, csv(`${HEADER},trial`, 'a,groundedness,fail,ana,1'));
  expect(labelsOf(session)).toEqual(['', 'fail']);
});

test('a label never attaches to a different reply, known by its digest or its text', () => {
  const exported = exportedLabels(labelAll(three(), ['fail', 'fail', 'pass'], { probability: 0.25 })).rows;
  const changed = () => sessionOf([{ scores }, { scores, reply: 'Changed' }]);
  const byDigest = changed();
  expect(importLabels(byDigest, tempFile('labels.jsonl', jsonLines(exported)))).toMatchObject({
    imported: 1,
    skipped: 2,
  });
  expect(byDigest.state.rows.map((row) => row.labels)).toMatchObject([[{ probability: 0.25, stray: true }], []]);
  const byText = changed();
  importLabels(
    byText,
    csv(`${HEADER},reply`, 'case-0,tone,curt,ana,Reply to case-0', 'case-1,tone,curt,ana,Reply to case-1'),
  );
  expect(labelsOf(byText)).toEqual(['curt', '']);
});

test('an old export does not undo a newer label, but an edit to it counts', () => {
  const session = labelAll(three(), ['fail', 'fail'], { at: '2026-01-01T00:00:00.000Z' });
  const [first, second] = exportedLabels(session).rows;
  labelAll(session, ['pass']);
  const outcome = importLabels(session, tempFile('labels.jsonl', jsonLines([first, { ...second, label: 'pass' }])));
  expect(outcome).toMatchObject({ imported: 1, warnings: [expect.stringContaining('older than the label in force')] });
  expect(labelsOf(session)).toEqual(['pass', 'pass', '']);
});

test('an id that a spreadsheet has respelt finds its case, unless it could be either of two', () => {
  const session = sessionOf(['007', '1.10', 'caf\u00e9', '02', '002'].map((id) => ({ id, scores })));
  const failing = (...ids) => csv(HEADER, ...ids.map((id) => `${id},groundedness,fail,ana`));
  importLabels(session, failing('7', '1.1', 'cafe\u0301'));
  expect(labelsOf(session)).toEqual(['fail', 'fail', 'fail', '', '']);
  expect(() => importLabels(session, failing('2'))).toThrow('no case "2"');
});
