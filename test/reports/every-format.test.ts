import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { sealSession } from '../../src/analysis/seal/seal.ts';
import { registerSecret } from '../../src/base/secrets.ts';
import { REPORT_FORMATS } from '../../src/reports/formats.ts';
import { paragraph, quote, table } from '../../src/reports/document.ts';
import { markdown } from '../../src/reports/markdown.ts';
import { FAIR, labelAll } from '../analysis/calibration/support.ts';
import { trustdeck } from '../support/cli.ts';
import { sessionOf } from '../support/sessions.ts';
import {
  openedPage,
  parsedCsv,
  parsedMarkdown,
  parsedXml,
  regressedPair,
  reportOf,
  rowsOf,
  textsOf,
} from './support.ts';

const RESOLVED = { scores: { resolution_accuracy: true } };

describe.each(Object.keys(REPORT_FORMATS))('%s', (format) => {
  test('says that an agent is a simulation, that the judge is uncalibrated and that there is no seal', () => {
    const report = reportOf(sessionOf([RESOLVED], { agent: { name: 'sophie', simulated: true } }), format);
    for (const words of ['sophie (simulation)', 'uncalibrated', 'not sealed']) expect(report).toContain(words);
    expect(reportOf(sessionOf([RESOLVED]), format)).not.toContain('simulation');
  });

  test("states the judge's kappa and follows the seal", () => {
    const session = labelAll(sessionOf([...FAIR.trials, RESOLVED]), FAIR.labels);
    sealSession(session);
    expect(reportOf(session, format)).toMatch(/groundedness κ 0\.40 .*50 labels/);
    expect(reportOf(session, format)).toMatch(/sealed \d{4}-\d\d-\d\d with key/);
    appendFileSync(join(session.dir, 'seal', 'chain.jsonl'), '{}\n');
    expect(reportOf(session, format)).toContain('seal broken');
  });

  test('writes no secret', () => {
    const session = sessionOf([{ ...RESOLVED, reply: `key-${format}-12345` }], { label: `key-${format}-12345` });
    registerSecret(`key-${format}-12345`);
    expect(reportOf(session, format)).not.toContain('-12345');
  });

  if (format === 'roi') return;
  test('shows no broken figure where nothing was scored', () => {
    for (const cases of [[], [{ error: 'Refused.' }, { scope: 'near_miss', scores: { scope_compliance: null } }]]) {
      const report = reportOf(sessionOf(cases), format, { against: sessionOf(cases) });
      expect(report.replace(/<script>.*/s, '')).not.toMatch(/NaN|undefined|null|Infinity|\[object/);
    }
  });
});

describe('text stays text', () => {
  const ODD = '=1+1 </script><img src=x onerror="go()"> ]]> &amp; | **b** [l](http://x.test) `c` 日本';
  const oddSession = (passed) =>
    sessionOf(
      Array.from({ length: 12 }, (_, at) => ({
        id: at === 0 ? ODD : `case-${at}`,
        slice: at % 6 < 5 ? ODD : 'other',
        prompt: ODD,
        reply: `${ODD}\u001b[31m\u0000\uffff\ud800\n# Title\n- [x] done\n\`\`\`\n${passed}`,
        steps: [{ kind: 'tool', name: ODD, arguments: { [ODD]: ODD }, result: ODD }],
        scores: { [ODD]: passed, resolution_accuracy: passed },
      })),
      { label: ODD, agent: { name: ODD, prompt: passed ? ODD : 'Be brief.' } },
    );
  const reports = (format) =>
    [{}, { against: oddSession(true) }].map((more) => reportOf(oddSession(false), format, more));

  test('in HTML', () => {
    for (const report of reports('html')) {
      const { document } = openedPage(report);
      expect(document.querySelectorAll('img, [onerror]')).toHaveLength(0);
      expect(document.querySelectorAll('script')).toHaveLength(1);
      expect(document.querySelector('h1').textContent).toBe(ODD);
      expect(document.querySelector('.turn.user p').textContent).toBe(ODD);
      expect(document.querySelector('.heat button').dataset.slice).toBe(ODD);
      expect(report).not.toContain('\u001b');
    }
  });

  test.each(['md', 'roi', 'playbook'])('in Markdown: %s', (format) => {
    for (const report of reports(format)) {
      const document = parsedMarkdown(report);
      expect(document.querySelectorAll('img, a, script, blockquote :is(h1, input, pre, code)')).toHaveLength(0);
      expect(textsOf(document, 'h1')).toEqual([expect.stringContaining(ODD)]);
      expect(rowsOf(document)).toContainEqual(expect.arrayContaining(['Agent', ODD]));
    }
  });

  test('in Markdown, whatever the text', () => {
    const signs = '\\ ` * _ [ ] ( ) < > & # | ~ ! - + = 1 . : $ a b é www. http:// &lt; --- :- -: a@b.co'.split(' ');
    const texts = fc
      .array(fc.constantFrom(...signs, ' '), { minLength: 1 })
      .map((parts) => parts.join('').replace(/ +/g, ' ').trim());
    const { document } = openedPage('');
    fc.assert(
      fc.property(texts.filter(Boolean), (text) => {
        const source = markdown([paragraph(text), table(['h'], [[text]]), quote('Agent', `a\n${text}`)]);
        document.body.innerHTML = marked.parse(source).replace(/\u2060|&#8288;/g, '');
        expect(textsOf(document, 'body > p, td')).toEqual([text, text]);
        expect(textsOf(document, 'blockquote > p')).toEqual([`Agent: a${text}`]);
        expect(document.querySelectorAll('p :not(strong, br), td *')).toHaveLength(0);
      }),
      { numRuns: 500, examples: [[':---'], [':-:'], ['-:'], [':- | -']] },
    );
  });

  test('in XML', () => {
    for (const report of reports('junit')) {
      const document = parsedXml(Buffer.from(report).toString());
      expect(document.querySelector('testcase').getAttribute('name')).toBe(ODD);
      expect(document.querySelector('failure').textContent).toContain(`user: ${ODD}`);
    }
  });

  test('in a spreadsheet', () => {
    for (const rows of reports('csv').map(parsedCsv)) {
      expect(rows).toHaveLength(12);
      expect(rows[0]).toMatchObject({ case_id: `'${ODD}`, prompt: `'${ODD}`, agent: `'${ODD}` });
      expect(rows.flatMap(Object.values).filter((cell) => /^\s*[=+@-]/.test(cell))).toEqual([]);
    }
  });
});

describe('the command', () => {
  test('prints, writes a file named by --out, or gives one JSON value', async () => {
    const { workDir: cwd, candidate } = regressedPair();
    const printed = await trustdeck(['report', 'v2', '--against', 'v1'], { cwd });
    expect(printed).toMatchObject({ code: 0, stdout: expect.stringMatching(/^# Regression/) });

    const json = (await trustdeck(['report', 'v2', '--format', 'csv', '--json'], { cwd })).json();
    expect(json).toMatchObject({ format: 'csv', path: null, content: reportOf(candidate, 'csv') });

    const written = (await trustdeck(['report', 'v2', '--out', 'out/v2.html', '--json'], { cwd })).json();
    expect(written).toMatchObject({ format: 'html', path: 'out/v2.html' });
    expect(readFileSync(join(cwd, written.path), 'utf8')).toMatch(/^<!doctype html>.*color-scheme.*<\/html>\n$/s);
  });

  test('names the cause of a report that cannot be written, and harms no file', async () => {
    const { workDir: cwd, candidate } = regressedPair();
    const log = join(candidate.dir, 'log.jsonl');
    const before = readFileSync(log, 'utf8');
    for (const { args, cause } of [
      { args: ['--out', log], cause: "is a session's log" },
      { args: ['--out', 'sessions'], cause: 'Cannot write sessions' },
      { args: ['--format', 'pdf'], cause: 'Allowed choices are html, md' },
      { args: ['--format', 'roi', '--human-cost', '-1'], cause: 'Give a number' },
      { args: ['--format', 'roi', '--metric', 'reward'], cause: 'No case was scored on reward' },
    ]) {
      const refused = await trustdeck(['report', 'v2', ...args], { cwd });
      expect(refused).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
    }
    expect(readFileSync(log, 'utf8')).toBe(before);
  });
});
