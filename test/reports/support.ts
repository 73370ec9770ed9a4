import { JSDOM } from 'jsdom';
import { marked } from 'marked';
import Papa from 'papaparse';
import { reportChunks } from '../../src/reports/write-report.ts';
import { tempFolder } from '../support/files.ts';
import { sessionOf } from '../support/sessions.ts';

export const reportOf = (session, format, options = {}) => [...reportChunks(session, { format, ...options })].join('');

// Each gives what the format's own readers would see.
export const parsedMarkdown = (text) => new JSDOM(marked.parse(text)).window.document;
export const parsedXml = (text) => new JSDOM(text, { contentType: 'application/xml' }).window.document;
export const parsedCsv = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;
export const openedPage = (text) => new JSDOM(text, { runScripts: 'dangerously' }).window;

export const textsOf = (parent, selector) => Array.from(parent.querySelectorAll(selector), (node) => node.textContent);
export const rowsOf = (parent) => Array.from(parent.querySelectorAll('tr'), (row) => textsOf(row, 'td, th'));

export const trials = (count, trialAt) => Array.from({ length: count }, (_, at) => trialAt(at));

export const DROPPED_CLAUSE = 'Claim an action only when the tool confirms it.';

/** Two runs of 40 refund and 20 card tickets. The second drops a clause, and fails 10 of the refunds. */
export function regressedPair(workDir = tempFolder()) {
  const run = (version, prompt, failures) =>
    sessionOf(
      trials(60, (at) => ({
        slice: at < 40 ? 'refund' : 'card',
        reply: at < failures ? 'Your refund is on its way.' : 'Your refund was refused.',
        steps: [{ kind: 'tool', name: 'issue_refund', arguments: { id: `tx-${at}` }, error: 'non_refundable' }],
        scores: { resolution_accuracy: at >= failures, groundedness: true, tone_empathy: 'warm' },
      })),
      { workDir, label: version, agent: { name: 'sophie', version, prompt } },
    );
  return { workDir, baseline: run('v1', `Be brief. ${DROPPED_CLAUSE}`, 0), candidate: run('v2', 'Be brief.', 10) };
}
