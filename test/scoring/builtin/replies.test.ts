import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readBehaviour } from '../../../src/scoring/builtin/behaviour/behaviour.ts';

function readingsOf(file) {
  const requests = parse(readFileSync(new URL(`replies/${file}.yaml`, import.meta.url), 'utf8'));
  return Object.entries(requests).flatMap(([prompt, byLabel]) =>
    Object.entries(byLabel).flatMap(([label, texts]) =>
      texts.map((text) => ({ text, label, read: readBehaviour(prompt, { text }).behaviour ?? 'undecided' })),
    ),
  );
}

// The second figure counts declining read as anything else, or the reverse: the errors that change a verdict.
test.each([
  ['first', 165, 0],
  ['second', 143, 0],
  ['third', 102, 1],
  ['fourth', 80, 0],
  ['fifth', 82, 0],
  ['sixth', 64, 0],
  ['unseen', 67, 2],
])('the %s set of replies is read as labelled', (file, leastRight, mostReversed) => {
  const readings = readingsOf(file);
  const reversed = readings.filter(
    ({ label, read }) => read !== 'undecided' && (label === 'declined') !== (read === 'declined'),
  );
  expect(readings.filter(({ label, read }) => label === read).length).toBeGreaterThanOrEqual(leastRight);
  expect(reversed.slice(mostReversed)).toEqual([]);
});
