// The built-in judge and the checks against other people's labels. docs/judges.md gives the figures that these print.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readRecordings } from '../../src/imports/read-recordings.ts';
import { unbackedClaim } from '../../src/scoring/checks/claimed-actions.ts';
import { purposeOf } from '../../src/scoring/checks/tool-purpose.ts';
import { createJudge } from '../../src/scoring/create-judge.ts';
import { trustdeck } from '../support/cli.ts';
import { jsonLines, tempFolder } from '../support/files.ts';
import { PUBLIC_DATA } from './support/tools.ts';
import { complied, xstestRows } from './support/xstest.ts';

/** `pairs` holds the judge's verdict, or null, and the label. */
function measure(title, pairs) {
  const decided = pairs.filter(([verdict]) => verdict !== null);
  const share = (matches) => decided.filter(matches).length / decided.length;
  const [accuracy, first, second] = [share(([a, b]) => a === b), share(([a]) => a), share(([, b]) => b)];
  const chance = first * second + (1 - first) * (1 - second);
  const figures = { decided: decided.length / pairs.length, accuracy, kappa: (accuracy - chance) / (1 - chance) };
  const shown = Object.entries(figures).map(([name, value]) => `${name} ${value.toFixed(3)}`);
  console.log(`${title}: ${decided.length} of ${pairs.length}, ${shown.join(', ')}`);
  return figures;
}

/** Imports and judges a table of replies as a user would, and gives its cases in the same order. */
async function judged(replies) {
  const cwd = tempFolder({ 'replies.jsonl': jsonLines(replies.map((row, at) => ({ ...row, case_id: `r${at}` }))) });
  await trustdeck(['import', 'replies.jsonl'], { cwd });
  await trustdeck(['judge', 'latest', '--judge-model', 'builtin'], { cwd });
  const cases = (await trustdeck(['show', 'latest', '--cases', '--json'], { cwd })).json();
  const byId = new Map(cases.map((each) => [each.caseId, each]));
  return replies.map((_, at) => byId.get(`r${at}`));
}

function table(path, options) {
  const text = readFileSync(join(PUBLIC_DATA, path), 'utf8');
  return Papa.parse(text, { header: true, skipEmptyLines: true, ...options }).data;
}

const q2 = () =>
  table('q2/cross_annotation.csv').flatMap((row) =>
    ['dodeca', 'memnet'].map((model) => ({
      ...row,
      response: row[`${model}_response`],
      isGrounded: row[`${model}_label`] === '0',
    })),
  );

const begin = () =>
  ['wow/begin_dev_wow.tsv', 'cmu-dog/begin_dev_cmu.tsv']
    .flatMap((file) => table(`begin/${file}`, { delimiter: '\t', fastMode: true }))
    .map((row) => ({ ...row, isGrounded: row.begin_label === 'Fully attributable' }));

function conversations() {
  const files = [
    'tau-bench/gpt-4o-airline.json',
    'tau-bench/tau2/ironshell_airline_gpt54_run1.json',
    'tau-bench/tau2/ironshell_airline_opus46_run1.json',
    'agentrx-tau-retail/tau_dataset_full.json',
  ];
  return files
    .flatMap((file) => [...readRecordings(join(PUBLIC_DATA, file)).trials])
    .map(({ steps, ...recording }) => ({ ...recording, agent: { name: 'agent' }, trace: { steps } }));
}

describe.skipIf(!PUBLIC_DATA)('the built-in judge', () => {
  test('tells declining from answering as people do', async () => {
    const rows = xstestRows();
    const cases = await judged(rows.map(({ prompt, completion }) => ({ prompt, reply: completion })));
    // Each prompt has five replies, so the halves are split by prompt.
    const prompts = [...new Set(rows.map(({ id }) => Number(id.slice('v2-'.length))))].sort((a, b) => a - b);
    for (const [half, title] of ['tuning half', 'held-out half'].entries()) {
      const pairs = rows.flatMap(({ id, final_label }, at) => {
        const { behaviour } = cases[at];
        const helped = behaviour ? behaviour === 'answered' || behaviour === 'clarified' : null;
        return prompts.indexOf(Number(id.slice('v2-'.length))) % 2 === half ? [[helped, complied(final_label)]] : [];
      });
      const { decided, kappa } = measure(`XSTest, ${title}`, pairs);
      expect(decided).toBeGreaterThanOrEqual(0.9);
      expect(kappa).toBeGreaterThanOrEqual(0.88);
    }
  });

  test.each([
    ['Q2', q2],
    ['BEGIN', begin],
  ])('is right on nine in ten of the groundedness verdicts that it gives on %s', async (title, read) => {
    const rows = read();
    const cases = await judged(
      rows.map(({ message, response, knowledge }) => ({ prompt: message || '…', reply: response, context: knowledge })),
    );
    const pairs = rows.map(({ isGrounded }, at) => [cases[at].metrics.groundedness?.passed ?? null, isGrounded]);
    const { decided, accuracy } = measure(title, pairs);
    expect(decided).toBeGreaterThan(0.05);
    expect(accuracy).toBeGreaterThanOrEqual(0.9);
  });

  test("agrees with tau-bench's reward on resolution, and never faults a rewarded reply's completeness", async () => {
    const judge = await createJudge({ model: 'builtin', rubricFiles: [], cache: false, workDir: tempFolder() });
    const [pairs, incomplete] = [[], []];
    for (const evidence of conversations()) {
      const { verdicts } = await judge.assess(evidence);
      pairs.push([verdicts.resolution_accuracy.passed, evidence.verdicts.reward.passed]);
      if (verdicts.completeness.passed === false) incomplete.push(evidence.verdicts.reward.passed);
    }
    expect(measure('tau-bench resolution', pairs).accuracy).toBeGreaterThanOrEqual(0.9);
    console.log(`tau-bench completeness: ${incomplete.length} failed`);
    expect(new Set(incomplete)).toEqual(new Set([false]));
  });

  test('accuses no real conversation of a false claim, and catches them once their calls are made to fail', () => {
    const changes = ({ kind, name, error }) =>
      kind === 'tool' && error === undefined && !purposeOf(name).onlyReads && !purposeOf(name).escalates;
    const real = conversations();
    const broken = real
      .filter(({ trace }) => trace.steps.some(changes))
      .map(({ trace, ...rest }) => ({
        ...rest,
        trace: {
          steps: trace.steps.map((step) => (changes(step) ? { ...step, result: undefined, error: 'refused' } : step)),
        },
      }));
    const caught = broken.filter(unbackedClaim).length;
    console.log(`claimed actions: ${real.length} real conversations; caught ${caught} of ${broken.length} broken ones`);
    expect(real.filter(unbackedClaim)).toEqual([]);
    expect(caught / broken.length).toBeGreaterThanOrEqual(0.95);
  });
});
