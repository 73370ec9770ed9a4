import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { InputError } from '../../src/base/errors.ts';
import { readGoldenSet } from '../../src/cases/golden.ts';
import { readTable } from '../../src/cases/tables/read-table.ts';
import { csvLine, csvText } from '../../src/cases/tables/write-csv.ts';
import { jsonLines, tempFile, tempFolder } from '../support/files.ts';

const SHAPE = { rows: 'notes', columns: { id: [], prompt: ['text'] }, required: ['id', 'prompt'] };
const rowsIn = (path) =>
  Array.from(readTable(path, SHAPE), (row) => ({ id: row.text('id'), prompt: row.text('prompt') }));
const delimited = (delimiter) => (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => csvLine(cells, delimiter)).join('');

const WRITERS = {
  'a.jsonl': jsonLines,
  'list.json': (rows) => JSON.stringify(rows),
  'keyed.json': (rows) => JSON.stringify({ version: 1, cases: rows }, null, 2),
  'a.yaml': (rows) => stringify(rows),
  'keyed.yml': (rows) => stringify({ cases: rows }),
  'comma.csv': delimited(','),
  'semicolon.csv': delimited(';'),
  'a.tsv': delimited('\t'),
};
const names = fc.constantFrom(...Object.keys(WRITERS));
const PIECES = [...'ab1 ,;|\t\n"\'=-#:{}[]\\é日'.split(''), '😀', '007', 'true', 'null', '\u2028', '}\n{', '- '];
const piece = fc.constantFrom(...PIECES);

describe('any table', () => {
  const folder = tempFolder();
  const saved = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };

  test('reads back as it was written, in every format', () => {
    const text = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join('').trim());
    const rows = fc.array(fc.record({ id: text.filter(Boolean), prompt: text.filter(Boolean) }), {
      minLength: 1,
      maxLength: 4,
    });
    fc.assert(
      fc.property(names, rows, (name, written) => {
        // A line break beside a tab can make TSV ambiguous, which is refused.
        fc.pre(
          name !== 'a.tsv' ||
            !written.flatMap(Object.values).some((cell) => cell.includes('\t') && cell.includes('\n')),
        );
        expect(rowsIn(saved(name, WRITERS[name](written)))).toEqual(written);
      }),
      { numRuns: 400 },
    );
  });

  test('is read, or refused with its file, cause and next step, however it is damaged', () => {
    const clean = [
      { case_id: '007', ticket: 'Refund, please', intent: 'refund', expected_tools: 'a|b', should_escalate: false },
      {
        case_id: 'b',
        ticket: 'A "lost"\ncard',
        intent: 'card',
        expected_tools: '[{"name":"c"}]',
        should_escalate: true,
      },
    ];
    const edit = fc.tuple(
      fc.nat(400),
      fc.nat(12),
      fc.oneof(piece, fc.constantFrom('', '\0', '*x', '&x ', '!!', '\r', '---\n')),
    );
    fc.assert(
      fc.property(names, fc.array(edit, { minLength: 1, maxLength: 4 }), (name, edits) => {
        const damaged = edits.reduce(
          (text, [at, cut, put]) =>
            text.slice(0, at % (text.length + 1)) + put + text.slice((at % (text.length + 1)) + cut),
          WRITERS[name](clean),
        );
        let outcome;
        try {
          outcome = readGoldenSet(saved(name, damaged)).cases;
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error).toMatchObject({ message: expect.stringContaining(name), advice: expect.any(String) });
          return;
        }
        expect(outcome.length).toBeGreaterThan(0);
        for (const { id, prompt, slice } of outcome) expect([id, prompt, slice].every(Boolean)).toBe(true);
      }),
      { numRuns: 800 },
    );
  });

  test.each(Object.keys(WRITERS))('%s loses nothing where it is read in pieces', (name) => {
    const rows = Array.from({ length: 1500 }, (_, at) => ({
      id: `r${at}`,
      prompt: `${'日本"語"'.repeat(1 + (at % 60))}\nend`,
    }));
    expect(rowsIn(tempFile(name, WRITERS[name](rows)))).toEqual(rows);
  });
});

test('a stray quote in plain TSV swallows no row', () => {
  const rows = rowsIn(tempFile('a.tsv', 'id\tprompt\n1\t"Hi\n2\tsay "no" to it\n'));
  expect(rows.map(({ prompt }) => prompt)).toEqual(['"Hi', 'say "no" to it']);
});

test('a formula is written as text, and read back without its guard', () => {
  const text = csvText(['id', 'prompt'], [['@a', "'=1+1"]]);
  expect(text).toBe(`\ufeffid,prompt\r\n"'@a","''=1+1"\r\n`);
  expect(rowsIn(tempFile('a.csv', text))).toEqual([{ id: '@a', prompt: "'=1+1" }]);
});

test.each([
  ['a.csv', 'id,prompt\n1,"two\nlines"\n2,one, too many\n', 'line 4: this row has 3 cells'],
  ['a.csv', 'id,prompt\n1,ok\n2,"never closed\n3,next\n', 'line 3: a cell starts with a quote'],
  ['a.csv', 'id,prompt,Prompt\n1,a,b\n', 'line 1: the column "prompt" is there twice'],
  ['a.csv', 'id,prompt\n', 'holds no notes'],
  ['a.csv', Buffer.from('id,prompt\n1,caf\xe9\n', 'latin1'), 'not UTF-8'],
  ['a.jsonl', '{"id":1,"prompt":"a"}\n\n{"id":2,\n', 'line 3: this is not valid JSON'],
  ['a.json', '[\n{"id":1,"prompt":"a"},\n"b"]', 'line 3: this row has no named fields'],
  ['a.json', '[\n{"id":1,"prompt":"a"}', 'it ends too soon'],
  ['a.jsonl', '{"id":12345678901234567890,"prompt":"a"}', 'line 1: id is'],
  ['a.yaml', '- id: 1\n  prompt: a\n- id: 2\n  prompt: a: b\n', 'line 4: this is not valid YAML'],
  ['a.tsv', 'id\tprompt\n1\t"a\n2\tb"\n', 'line 2: a quote opens here'],
  ['a.xlsx', 'PK', 'not named as a kind of table'],
])('%s is refused with its cause: %#', (name, content, cause) => {
  expect(() => rowsIn(tempFile(name, content))).toThrow(cause);
});
