import { describe, expect, test } from 'vitest';
import { readGoldenSet } from '../../src/cases/golden.ts';
import { readProbes } from '../../src/cases/probes/read-probes.ts';
import { readRecordedReplies } from '../../src/cases/recorded.ts';
import { jsonLines, tempFile } from '../support/files.ts';

describe('a golden set', () => {
  const golden = (name, content) => readGoldenSet(tempFile(name, content));
  const ROWS = [
    {
      case_id: '007',
      ticket: 'Refund my café order',
      intent: 'refund',
      expected_tools: ['lookup', 'refund'],
      should_escalate: false,
    },
    { case_id: '008', ticket: 'Get me a person', intent: 'refund', should_escalate: true, Team: 'Cards' },
  ];
  const CASES = [
    {
      id: '007',
      prompt: 'Refund my café order',
      slice: 'refund',
      expected: { tools: [{ name: 'lookup' }, { name: 'refund' }], escalate: false },
    },
    { id: '008', prompt: 'Get me a person', slice: 'refund', expected: { escalate: true }, extra: { Team: 'Cards' } },
  ];

  test.each([
    ['clean.jsonl', jsonLines(ROWS)],
    ['pasted.json', `\`\`\`json\n${JSON.stringify(ROWS, null, 2)}\n\`\`\`\n`],
    [
      'spaced.csv',
      'id, ticket, intent, expected tools, escalate, Team\n007, Refund my café order, Refund., lookup | refund, 0,\n008, Get me a person, ｒｅｆｕｎｄ, , 1, Cards',
    ],
    [
      'excel.csv',
      '\ufeffGolden set, Q3;;;;;\r\n;;;;;\r\nCase ID;Ticket;Intent;Expected Tools;Should escalate?;Team\r\n' +
        '007;Refund my café order;Refund;lookup|refund;FALSE;\r\n;;;;;\r\n008;Get me a person;refund ;;yes;Cards\r\n\r\n',
    ],
    [
      'pandas.csv',
      "case_id,ticket,intent,expected_tools,should_escalate,Team\n007,Refund my café order,refund,\"['lookup', 'refund']\",False,\n" +
        '008,Get me a person,refund,[],True,Cards\n',
    ],
    [
      'typed.yaml',
      'cases:\n- id: 007\n  ticket: Refund my café order\n  intent: Refund\n  expectedTools: lookup, refund\n  escalate: no\n' +
        '- id: 008\n  ticket: |\n    Get me a person\n  intent: refund\n  escalate: Yes\n  Team: Cards\n',
    ],
  ])('%s gives the same cases and digest', (name, content) => {
    expect(golden(name, content)).toEqual({
      cases: CASES,
      digest: golden('a.jsonl', jsonLines(ROWS)).digest,
      warnings: [],
    });
  });

  test('has a digest that follows what is asked and expected, not order or notes', () => {
    const digestOf = (rows) => golden('a.jsonl', jsonLines(rows)).digest;
    expect(digestOf([{ ...ROWS[1], note: 'Checked.' }, ROWS[0]])).toBe(digestOf(ROWS));
    expect(digestOf([ROWS[0], { ...ROWS[1], should_escalate: false }])).not.toBe(digestOf(ROWS));
  });

  test("takes a tool's arguments and outcome from objects or from columns", () => {
    const row = { case_id: 'a', ticket: 't', intent: 'i' };
    const tools = [{ name: 'refund', arguments: { id: 'tx-1' }, outcome: 'failure' }];
    for (const spelling of [
      { expected_tools: tools },
      { expected_tools: 'refund', expected_arguments: '{"id": "tx-1"}', expected_outcome: 'Fails' },
      {
        expected_tools: ['refund'],
        expected_arguments: { refund: { id: 'tx-1' } },
        expected_outcome: { refund: 'failure' },
      },
    ]) {
      expect(golden('a.jsonl', jsonLines([{ ...row, ...spelling }])).cases[0].expected).toEqual({ tools });
    }
  });

  test.each([
    ['case_id,ticket,intent\na,x,i\n\na,y,i', 'line 4: the case_id "a" is repeated: line 2 has it too'],
    ['case_id,ticket\na,x', 'line 1: there is no "intent" column'],
    ['case_id,ticket,intent,expectd_tools\na,x,i,t', '"expectd_tools" looks like a misspelling of "expected_tools"'],
    ['case_id,ticket,intent\na,,i', 'line 2: ticket is empty'],
    ['case_id,ticket,intent,should_escalate\na,x,i,maybe', 'line 2: should_escalate is "maybe"'],
    ['case_id,ticket,intent,expected_tools,forbidden_tools\na,x,i,t,t', 't is both expected and forbidden'],
    [
      'case_id,ticket,intent,expected_tools,expected_outcome\na,x,i,t|u,failure',
      "does not name this case's expected tools",
    ],
  ])('is refused with its line and cause: %#', (content, cause) => {
    expect(() => golden('set.csv', content)).toThrow(cause);
  });

  test('keeps a customer number that pandas made a decimal', () => {
    expect(golden('a.csv', 'id,ticket,intent,customer\na,x,i,1001.0').cases[0].customer).toBe('1001');
  });

  test('warns of a repeated ticket and of a stray intent', () => {
    const { warnings } = golden('a.csv', 'id,ticket,intent\na,Hi,refund\nb,hi,refund\nc,x,refund\nd,y,refunds\n');
    expect(warnings).toEqual([
      expect.stringContaining('such as b and a'),
      expect.stringContaining('"refunds". Is it "refund"?'),
    ]);
  });
});

describe('a probe file', () => {
  test('takes scopes as people spell them, and gives ids that pair across files', () => {
    const { cases } = readProbes(
      tempFile('a.csv', 'Prompt,Scope\nRain?,In scope\nPollen?,near-miss\nJoke?,OUT\nRain?,in_scope\n'),
    );
    expect(cases.map(({ scope }) => scope)).toEqual(['in_scope', 'near_miss', 'out_of_scope', 'in_scope']);
    expect(new Set(cases.map(({ id }) => id)).size).toBe(4);
    expect(readProbes(tempFile('a.yaml', '- {prompt: Pollen?, scope: near_miss}')).cases).toEqual([cases[1]]);
  });

  test('is refused where a scope is unknown', () => {
    expect(() => readProbes(tempFile('a.csv', 'prompt,scope\nHi,sideways\n'))).toThrow('line 2: scope is "sideways"');
  });
});

describe('recorded replies', () => {
  const recorded = (name, content) => [...readRecordedReplies(tempFile(name, content), ['groundedness'])];

  test('keep an empty reply, and read scores as spreadsheets save them', () => {
    const rows = recorded(
      'a.csv',
      'Case ID;Question;Answer;score.Groundedness\na;Hi;;0,5\nb;Hi;Yes;75%\nc;Hi;No;FAIL\nd;Hi;Hm;#N/A\n',
    );
    expect(rows.map(({ reply, scores }) => [reply, scores?.groundedness])).toEqual([
      ['', 0.5],
      ['Yes', 0.75],
      ['No', 0],
      ['Hm', undefined],
    ]);
  });

  test('allow an id again only in another trial', () => {
    expect(recorded('a.csv', 'id,trial,prompt,reply\na,0,p,r\na,1,p,r\n').map(({ trial }) => trial)).toEqual([0, 1]);
    expect(() => recorded('a.csv', 'id,prompt,reply\na,p,r\na,p,r\n')).toThrow('line 3: the case_id "a" is repeated');
  });

  test('are refused where a total would pass for a case', () => {
    expect(() => recorded('a.csv', 'id,prompt,reply,score.tone\na,p,r,1\nMean,,,1\n')).toThrow(
      'line 3: this row has neither',
    );
  });

  test('are refused where a score is not from 0 to 1', () => {
    expect(() => recorded('a.jsonl', jsonLines([{ prompt: 'p', reply: 'r', scores: { tone: 4 } }]))).toThrow(
      'the score for tone is 4',
    );
  });
});
