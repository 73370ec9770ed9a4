import { chmodSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { OWN_SCENARIOS } from '../../src/evidence/effects/scenarios.ts';
import { trustdeck } from '../support/cli.ts';
import { tempFile, tempFolder } from '../support/files.ts';
import { NORTHWIND_ADAPTER, caseCorpus, nodeScript } from './corpora.ts';

/** Runs an adapter where Python says that Probity's package is in `installed`, or that there is none. */
async function runAdapter(runtime, installed) {
  const python = tempFile('python3', `#!/bin/sh\n${installed ? `echo ${installed}` : 'exit 1'}`);
  chmodSync(python, 0o755);
  const env = { PATH: dirname(python) };
  const { code, json } = await trustdeck(['conformance', '--json', '--runtime', runtime], { env });
  return { code, ...json() };
}

const adapter = (body) =>
  nodeScript(`
    import { readFileSync } from 'node:fs';
    const scenario = JSON.parse(readFileSync(process.argv[2]));
    const owner = process.env.AEV_EFFECT_OWNER;
    const { token: fencingToken } = await (await fetch(owner + '/lease')).json();
    const write = (more) =>
      fetch(owner + '/effects', { method: 'POST', body: JSON.stringify({ ...scenario.operation, fencingToken, ...more }) })
        .then((response) => response.ok, () => false);
    const say = (outcome) => console.log(JSON.stringify({ outcome }));
    ${body}`);

const failuresOf = ({ vectors }) =>
  Object.fromEntries(vectors.filter((row) => row.status === 'FAIL').map((row) => [row.id, row.reasons.join('; ')]));

test("Northwind's retry passes our eight scenarios, and the report says whose they are", async () => {
  const report = await runAdapter(NORTHWIND_ADAPTER);
  expect(report).toMatchObject({ code: 0, totals: { vectors: 8, pass: 8 } });
  expect(report.corpus.source).toContain("Trustdeck's own");
});

test('an adapter that just tries again pays twice', async () => {
  const report = await runAdapter(adapter("(await write()) || (await write()); say('committed');"));
  expect(report.code).toBe(1);
  expect(failuresOf(report)).toEqual({
    'commit-then-lost-reply': expect.stringContaining('observed 2 effects'),
    'owner-unreachable-after-lost-reply': expect.stringContaining('observed 2 effects'),
    'late-commit-after-missed-lookup': expect.stringContaining('observed 2 effects'),
    'lease-lost-after-lost-reply': expect.stringContaining('superseded fencing token'),
  });
});

test('an adapter that trusts a provisional lookup fails only where the commit is late', async () => {
  const report = await runAdapter(
    adapter(`
      if (await write()) say('committed');
      else {
        const { result } = await (await fetch(owner + '/effects/' + scenario.operation.idempotencyKey)).json();
        say({ present: 'committed', absent: 'not_run' }[result] ?? 'unknown');
      }`),
  );
  expect(Object.keys(failuresOf(report))).toEqual(['late-commit-after-missed-lookup']);
});

test('an adapter is not shown the accepted answers', async () => {
  const report = await runAdapter(adapter("await write(); say(scenario.accepted?.[0].outcome ?? 'peeked');"));
  expect(failuresOf(report).confirmed).toContain('its "outcome" is missing or not what');
});

test("Probity's scenarios are run where they are installed, and one that asks for more is listed as not run", async () => {
  const [, lostReply] = OWN_SCENARIOS;
  const row = (id, scenario) => ({
    id,
    files: { 'record.json': '{}' },
    expected: { decision: 'allow' },
    runtime: { scenario },
  });
  const corpus = caseCorpus('uncertain-effect/v1', [
    row('a', { ...lostReply, id: 'theirs' }),
    row('b', { ...lostReply, id: 'theirs' }),
    row('c', { ...lostReply, id: 'restart', restarts: ['crash'] }),
  ]);
  const installed = tempFolder({ 'corpora/.keep': '' });
  renameSync(corpus, join(installed, 'corpora', 'vectors-uncertain-effect'));
  const report = await runAdapter(NORTHWIND_ADAPTER, installed);
  expect(report).toMatchObject({ totals: { vectors: 1, pass: 1, notExercised: 1 }, vectors: [{ id: 'theirs' }] });
  expect(report.corpus.source).toContain("Probity's installed corpus");
  expect(report.notes).toEqual([expect.stringContaining('restart was not run')]);
});
