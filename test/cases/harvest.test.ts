import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { harvestFailures } from '../../src/analysis/harvest.ts';
import { readGoldenSet } from '../../src/cases/golden.ts';
import { trustdeck } from '../support/cli.ts';
import { jsonLines, tempFile, tempFolder } from '../support/files.ts';
import { sessionOf } from '../support/sessions.ts';

const FAILED = {
  id: 'old',
  prompt: '=Refund "this", now;\nplease',
  slice: 'refund',
  customer: '007',
  followUps: ['Now | today?'],
  expected: {
    tools: [{ name: 'refund', arguments: { id: 'tx-1' }, outcome: 'failure' }],
    escalate: false,
    mustMention: ['4.50'],
  },
};
const mixedSession = () =>
  sessionOf([
    { ...FAILED, scores: { groundedness: true } },
    { ...FAILED, trial: 1, scores: { groundedness: false } },
    { scores: { groundedness: true } },
    { scores: { groundedness: null } },
    { error: 'Timed out.' },
  ]);
const isSubsequence = (part, whole) =>
  whole.split('').reduce((at, unit) => at + Number(unit === part[at]), 0) === part.length;

test.each([
  ['a.jsonl', '{"case_id":"old","ticket":"Hi","intent":"hello"}'],
  ['a.json', '{\n  "cases": [\n    {"case_id":"old","ticket":"Hi","intent":"hello"}\n  ]\n}\n'],
  ['a.yaml', '# Ours\ncases:\n  - id: old # the first\n    ticket: Hi\n    intent: hello\nowner: cards\n'],
  ['a.csv', '\ufeffOur set;;\r\nCase ID;Ticket;Intent\r\nold;Hi;hello'],
  ['a.tsv', 'intent\tticket\tid\nhello\tHi\told\n'],
])('%s gains the failure whole, once, and keeps all that it held', (name, before) => {
  const [session, file] = [mixedSession(), tempFile(name, before)];
  expect(harvestFailures(session, file)).toMatchObject({ failed: 1, duplicates: 0 });
  const after = readFileSync(file, 'utf8');
  expect(isSubsequence(before, after)).toBe(true);
  expect(readGoldenSet(file).cases).toEqual([
    { id: 'old', prompt: 'Hi', slice: 'hello' },
    {
      ...FAILED,
      id: 'old-2',
      tags: ['regression', 'hallucination'],
      extra: { origin: `${session.state.header.id}/old` },
    },
  ]);

  expect(harvestFailures(mixedSession(), file)).toMatchObject({ added: [], duplicates: 1 });
  expect(readFileSync(file, 'utf8')).toBe(after);
  expect(readdirSync(dirname(file))).toEqual([name]);
});

test.each(['jsonl', 'json', 'yaml', 'csv', 'tsv'])('starts a new .%s set', (extension) => {
  const file = join(tempFolder(), 'golden', `new.${extension}`);
  harvestFailures(mixedSession(), file);
  expect(readGoldenSet(file).cases).toMatchObject([FAILED]);
});

test('leaves alone a file that is no golden set, or that another command is adding to', () => {
  const file = tempFile('a.csv', 'name,age\nAna,3\n');
  expect(() => harvestFailures(mixedSession(), file)).toThrow('there is no "case_id"');
  writeFileSync(join(dirname(file), '.a.csv.adding.csv'), '');
  expect(() => harvestFailures(mixedSession(), file)).toThrow('Another command is adding');
  expect(readFileSync(file, 'utf8')).toBe('name,age\nAna,3\n');
});

test('turns the failures of an imported log into tickets and probes', async () => {
  const cwd = tempFolder({
    'log.jsonl': jsonLines([
      { case_id: 'a', prompt: 'Where is it?', reply: 'Sent.', scores: { groundedness: 0 } },
      { case_id: 'b', prompt: 'where is  it?', reply: 'Gone.', scores: { groundedness: 0 } },
      {
        case_id: 'c',
        prompt: 'A joke?',
        reply: 'Knock knock.',
        scope: 'out_of_scope',
        scores: { scope_compliance: 0 },
      },
      { case_id: 'd', prompt: 'Thanks', reply: 'Welcome.', scores: { groundedness: 1 } },
    ]),
  });
  await trustdeck(['import', 'log.jsonl'], { cwd });
  const harvest = await trustdeck(['harvest', 'latest', '--json'], { cwd });
  expect(harvest.json()).toMatchObject({ file: 'regressions.jsonl', failed: 3, added: 2, duplicates: 1 });
  expect(readGoldenSet(join(cwd, 'regressions.jsonl')).cases).toMatchObject([
    { id: 'a', extra: { data_source: 'imported' } },
    { id: 'c', scope: 'out_of_scope', tags: ['regression', 'overreach'] },
  ]);
});
