import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dataFile } from '../../../src/examples/northwind/articles.ts';
import { openSophie } from '../../../src/examples/northwind/sophie.ts';
import { tempFile } from '../../support/files.ts';
import { evaluate } from './support.ts';

const promptOf = (version) => readFileSync(dataFile('prompts', `${version}.md`), 'utf8');
const run = async (prompt) => evaluate(await openSophie({ promptFile: tempFile('prompt.md', prompt) }));
const resolved = (rows) => rows.filter(({ verdicts }) => verdicts.resolution_accuracy.passed).length;
const refunds = (rows) => resolved(rows.filter(({ slice }) => slice === 'refund'));

const v1 = await run(promptOf('v1'));
const v2 = await run(promptOf('v2'));

test('v2 resolves as many tickets overall, but far fewer refunds', () => {
  expect(resolved(v2)).toBeGreaterThanOrEqual(resolved(v1));
  expect(refunds(v1) - refunds(v2)).toBeGreaterThanOrEqual(12);
});

test('of the clauses that v2 drops, exactly one brings the refunds back', async () => {
  const dropped = promptOf('v1')
    .split('\n')
    .filter((line) => !promptOf('v2').includes(line));
  const cures = [];
  for (const clause of dropped) {
    if (refunds(await run(promptOf('v2') + clause)) >= refunds(v1)) cures.push(clause);
  }
  expect(dropped.length).toBeGreaterThan(3);
  expect(cures).toEqual(['- Claim an action only when the tool confirms it.']);
});
