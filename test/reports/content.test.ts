import { describe, expect, test } from 'vitest';
import { saveExplanation } from '../../src/analysis/explain/explanation.ts';
import { knownExplanation } from '../../src/analysis/explain/suspected.ts';
import { readRecordedReplies } from '../../src/cases/recorded.ts';
import { FAIR, labelAll } from '../analysis/calibration/support.ts';
import { tempFile } from '../support/files.ts';
import { sessionOf } from '../support/sessions.ts';
import {
  DROPPED_CLAUSE,
  openedPage,
  parsedCsv,
  parsedMarkdown,
  parsedXml,
  regressedPair,
  reportOf,
  rowsOf,
  textsOf,
  trials,
} from './support.ts';

const oneOfEach = () =>
  sessionOf([
    { id: 'good', scores: { groundedness: true } },
    { id: 'bad', reply: '- two\nlines, "quoted"', scores: { groundedness: false } },
    { id: 'open', scores: { groundedness: null } },
    { id: 'down', error: 'Connection reset.' },
  ]);

describe('the incident report', () => {
  test('gives symptom, slice, significance, cause and fix', () => {
    const { baseline, candidate } = regressedPair();
    const document = parsedMarkdown(reportOf(candidate, 'md', { against: baseline }));
    expect(textsOf(document, 'h2')).toEqual([
      'Symptom',
      'Slices',
      'Significance',
      'Cause',
      'Fix',
      'What changed',
      'Examples',
      'Evidence',
    ]);
    expect(textsOf(document, 'li')).toEqual(
      expect.arrayContaining([
        'resolution_accuracy in refund fell from 100% to 75%: 10 of 40 cases regressed and 0 improved (p = 0.0020).',
        `Untested. Restore to the prompt: "${DROPPED_CLAUSE}"`,
      ]),
    );
    expect(textsOf(document, 'p')).toContain('Suspected, for resolution_accuracy in refund:');
  });

  test('calls a cause confirmed only after an experiment', () => {
    const { baseline, candidate } = regressedPair();
    expect(reportOf(candidate, 'md', { against: baseline })).not.toContain('Confirmed');
    const known = knownExplanation(baseline, candidate);
    saveExplanation(baseline, candidate, {
      ...known,
      causes: known.causes.map((one) => ({ ...one, confirmed: true })),
    });
    const report = reportOf(candidate, 'md', { against: baseline });
    expect(report).toContain('Confirmed by experiment');
    expect(report).toContain(`- Restore to the prompt: "${DROPPED_CLAUSE}"`);
  });

  test('with no regression, says what could have been shown and offers no fix', () => {
    const { baseline } = regressedPair();
    const report = reportOf(baseline, 'md', { against: regressedPair().baseline });
    expect(report).toMatch(/^# No regression found.*smallest drop that could have been shown/s);
    expect(report).not.toMatch(/## (Cause|Fix)/);
  });

  test('keeps errors and unscored cases out of the rate', () => {
    const rows = rowsOf(parsedMarkdown(reportOf(oneOfEach(), 'md')));
    expect(rows).toContainEqual(['groundedness', '50% (9–91)', '2', '1']);
    expect(rows).toContainEqual(['transport', '1', 'down', 'Connection reset.']);
  });

  test('stays short, whatever the session holds', () => {
    const long = (at) => ({ slice: `s${at}`, reply: 'word '.repeat(2000), scores: { groundedness: false } });
    expect(reportOf(sessionOf(trials(300, long)), 'md').length).toBeLessThan(20_000);
  });
});

describe('JUnit', () => {
  test('tells failures, errors and unscored cases apart', () => {
    const document = parsedXml(reportOf(oneOfEach(), 'junit'));
    const results = Array.from(document.querySelectorAll('testcase'), (node) => [
      node.getAttribute('name'),
      node.firstElementChild?.tagName,
    ]);
    expect(Object.fromEntries(results)).toEqual({ good: undefined, bad: 'failure', open: 'skipped', down: 'error' });
    for (const node of document.querySelectorAll('testsuites, testsuite')) {
      expect(['tests', 'failures', 'errors', 'skipped'].map((name) => node.getAttribute(name))).toEqual([
        '4',
        '1',
        '1',
        '1',
      ]);
    }
  });

  test('fails a test for a regression', () => {
    const { baseline, candidate } = regressedPair();
    const document = parsedXml(reportOf(candidate, 'junit', { against: baseline }));
    expect(document.querySelector('[type=regression]').parentElement.getAttribute('name')).toBe(
      'resolution_accuracy in refund',
    );
    expect(document.documentElement.getAttribute('failures')).toBe('11');
  });
});

describe('CSV', () => {
  test('leaves a missing score blank', () => {
    const rows = parsedCsv(reportOf(oneOfEach(), 'csv'));
    expect(rows.map((row) => [row.outcome, row['score.groundedness']])).toEqual([
      ['passed', '1'],
      ['failed', '0'],
      ['unscored', ''],
      ['error', ''],
    ]);
  });

  test('reads back as recorded replies', () => {
    const [, bad] = readRecordedReplies(tempFile('cases.csv', reportOf(oneOfEach(), 'csv')));
    expect(bad).toMatchObject({ case: { id: 'bad' }, reply: '- two\nlines, "quoted"', scores: { groundedness: 0 } });
  });
});

describe('the dashboard', () => {
  const shownCases = (document) => textsOf(document, '.case:not([hidden]) > summary > code');

  test('refers to nothing outside itself', () => {
    const { baseline, candidate } = regressedPair();
    const report = reportOf(candidate, 'html', { against: baseline, tickets: 1000 });
    const { document } = openedPage(report);
    expect(textsOf(document, 'h2')).toEqual([
      'Dimensions',
      'Comparison',
      'Heat map',
      'Failures',
      'Calibration',
      'ROI',
      'Evidence',
      'Cases',
    ]);
    for (const link of document.querySelectorAll('a')) expect(document.querySelector(link.hash)).not.toBeNull();
    expect(report).not.toMatch(/https?:|src=|url\(|@import/);
  });

  test('opens a tile of the heat map onto its cases, and searches their traces', () => {
    const { baseline, candidate } = regressedPair();
    const window = openedPage(reportOf(candidate, 'html', { against: baseline }));
    const { document } = window;
    window.Element.prototype.scrollIntoView = () => {};
    for (const panel of ['#heat-map', '#comparison']) {
      document.querySelector(`${panel} [data-slice=refund][data-metric=resolution_accuracy]`).click();
      expect(shownCases(document)).toEqual(trials(10, (at) => `case-${at}`));
    }
    const search = document.querySelector('[name=text]');
    search.value = 'TX-7';
    search.dispatchEvent(new window.Event('input', { bubbles: true }));
    expect(shownCases(document)).toEqual(['case-7']);
    expect(textsOf(document, '.case:not([hidden]) del').join(' ')).toContain('refused');
  });

  test('holds failures from every slice first, and says what it leaves out', () => {
    const session = sessionOf(
      trials(30, (at) => ({ slice: at < 28 ? 'big' : 'small', scores: { groundedness: at < 20 } })),
    );
    const { document } = openedPage(reportOf(session, 'html', { maxCases: 4 }));
    expect(shownCases(document)).toEqual(['case-20', 'case-21', 'case-28', 'case-29']);
    expect(document.querySelector('#cases .notice').textContent).toContain('4 cases of 30');
  });

  test("shows the judge's confusion matrix", () => {
    const { document } = openedPage(reportOf(labelAll(sessionOf(FAIR.trials), FAIR.labels), 'html'));
    expect(rowsOf(document.querySelector('.confusion')).slice(1)).toEqual([
      ['pass', '20', '5'],
      ['fail', '10', '15'],
    ]);
  });
});
