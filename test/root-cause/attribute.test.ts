import { describe, expect, it } from 'vitest';
import { attributeFailure } from '../../src/analysis/root-cause/attribute.ts';
import { sessionOf } from '../support/sessions.ts';

function attributed(trial, metric) {
  const session = sessionOf([{ scores: { resolution_accuracy: false }, ...trial }]);
  return attributeFailure(session, session.state.rows[0], { metric });
}

const search = (id, text = 'Nothing of use.') => ({ kind: 'retrieval', name: 'search', documents: [{ id, text }] });
const policy = (inContext) => ({ kind: 'policy', name: 'rules', inContext });
const tool = (name, more) => ({ kind: 'tool', name, arguments: {}, result: 'ok', ...more });
const chat = { kind: 'model', name: 'chat' };
const refund = { tools: [{ name: 'issue_refund' }] };
const claim = 'I have refunded your payment.';

describe('attributeFailure', () => {
  it.each([
    [
      'retrieval',
      'search',
      /needed fees.*gave cards/,
      { expected: { documents: ['fees'] }, steps: [search('cards'), chat] },
    ],
    ['retrieval', 'search', /nothing retrieved/, { expected: { mustMention: ['5 days'] }, steps: [search('a'), chat] }],
    [
      'generation',
      'chat',
      /though search gave/,
      { expected: { mustMention: ['5 days'] }, steps: [search('a', 'It takes 5 days.'), chat] },
    ],
    [
      'generation',
      'chat',
      /too_late/,
      { expected: refund, reply: claim, steps: [tool('issue_refund', { error: 'too_late' }), chat] },
    ],
    ['policy', 'rules', /not in context/, { scores: { policy_adherence: false }, steps: [policy(false), chat] }],
    ['reasoning', 'chat', /was in context/, { scores: { policy_adherence: false }, steps: [policy(true), chat] }],
    [
      'reasoning',
      'freeze_card',
      /never called issue_refund/,
      { expected: refund, reply: claim, steps: [tool('freeze_card'), chat] },
    ],
    [
      'reasoning',
      'chat',
      /never called/,
      { expected: { ...refund, documents: ['refunds'] }, steps: [search('refunds'), chat] },
    ],
    ['unknown', 'issue_refund', /503/, { expected: refund, steps: [tool('issue_refund', { error: '503' }), chat] }],
    ['unknown', undefined, /whether it had the policy/, { scores: { policy_adherence: false }, steps: [chat] }],
    ['unknown', undefined, /No step/, { steps: [search('a'), chat] }],
    ['unknown', undefined, /no trace/, {}],
  ])('gives %s at %s: %s', (layer, step, evidence, trial) => {
    const found = attributed(trial);
    expect([found.layer, found.step?.name]).toEqual([layer, step]);
    expect(found.evidence).toMatch(evidence);
  });

  it('explains only the metric that is asked about', () => {
    const trial = {
      scores: { completeness: false, tone_empathy: 'curt', groundedness: true },
      expected: { documents: ['fees'] },
      steps: [search('cards'), chat],
    };
    expect(attributed(trial).layer).toBe('retrieval');
    expect(attributed(trial, 'tone_empathy').layer).toBe('generation');
    expect(attributed(trial, 'groundedness')).toBeUndefined();
  });
});
