import { expect, test } from 'vitest';
import { evidenceOf } from '../../../src/analysis/calibration/evidence.ts';
import { sessionOf } from '../../support/sessions.ts';

const steps = [
  { kind: 'retrieval', name: 'search', documents: [{ id: 'fees', text: 'No fees.' }] },
  { kind: 'model', name: 'chat', input: 'You are Sophie v2.' },
  { kind: 'tool', name: 'issue_refund', arguments: {}, error: 'pending' },
];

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
