import { expect, test } from 'vitest';
import { evidenceOf } from '../../../src/analysis/calibration/evidence.ts';
import { sessionOf } from '../../support/sessions.ts';

const steps = [
  { kind: 'retrieval', name: 'search', documents: [{ id: 'fees', text: 'No fees.' }] },
  { kind: 'model', name: 'chat', input: 'You are Sophie v2.' },
  { kind: 'tool', name: 'issue_refund', arguments: {}, error: 'pending' },
];

test("a tool's data is easy to read, and its strings are as they were", () => {
  const result = { ok: true, 'odd key': ['a,\n "b": c', 2] };
  const session = sessionOf([{ steps: [{ kind: 'tool', name: 'look', arguments: { id: 7 }, result }] }]);
  expect(evidenceOf(session.detail(session.state.rows[0]), 'groundedness', { name: 'agent' })).toEqual([
    { title: 'Tool', text: `look {id: 7}\n→ {ok: true, "odd key": [${JSON.stringify(result['odd key'][0])}, 2]}` },
  ]);
});

test.each([
  // A reference answer is no support, and would mislead.
  ['groundedness', ['Tool', 'Read', 'Policy']],
  ['resolution_accuracy', ['Expected', 'Tool', 'Rules', 'Read', 'Policy']],
  ['policy_adherence', ['Rules', 'Tool', 'Policy', 'Read']],
  ['tone_empathy', []],
])('a label on %s is given with %j in view', (metric, titles) => {
  const session = sessionOf([
    { steps, expected: { reference: 'It is pending.', policyConstraints: ['Verify first.'] } },
  ]);
  const exhibits = evidenceOf(session.detail(session.state.rows[0]), metric, { name: 'agent', policy: 'Be fair.' });
  expect(exhibits.map(({ title }) => title)).toEqual(titles);
});
