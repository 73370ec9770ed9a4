import { describe, expect, test } from 'vitest';
import { mentions } from '../../../src/scoring/checks/phrases.ts';
import { purposeOf } from '../../../src/scoring/checks/tool-purpose.ts';
import { ok, refused, verdictsOf } from './evidence.ts';

describe('tool coverage', () => {
  const coverage = async (tools, steps) => (await verdictsOf('Hello.', { steps, expected: { tools } })).tool_coverage;
  const refund = (args) => ({ name: 'issue_refund', arguments: args });

  test('is the share of expected calls, and passes only whole', async () => {
    const tools = [{ name: 'check_kyc' }, { name: 'issue_refund' }];
    expect(await coverage(tools, [ok('mcp__bank__issueRefund'), ok('Check KYC')])).toMatchObject({ passed: true });
    expect(await coverage(tools, [ok('check_kyc')])).toMatchObject({ score: 0.5, passed: false });
  });

  test('a failed call earns nothing, unless it was expected to fail', async () => {
    const steps = [refused('issue_refund', 'too old')];
    expect(await coverage([refund()], steps)).toMatchObject({ score: 0, failure: 'tool_error', stepId: 's0' });
    expect((await coverage([{ ...refund(), outcome: 'failure' }], steps)).passed).toBe(true);
  });

  test('arguments count where given, as they read', async () => {
    const steps = [ok('issue_refund', {}, { id: 'TX-1', amount: 12.5, note: 'x' })];
    expect((await coverage([refund({ id: 'tx-1', amount: '12.50' })], steps)).passed).toBe(true);
    expect((await coverage([refund({ id: 'TX-2' })], steps)).reason).toBe(
      'In issue_refund, id was "TX-1", not "TX-2".',
    );
    expect((await coverage([refund({ id: '007' })], [ok('issue_refund', {}, { id: '7' })])).passed).toBe(false);
  });

  test('a list of plain values may come in any order', async () => {
    const steps = [ok('issue_refund', {}, { ids: ['b', 'a'] })];
    expect((await coverage([refund({ ids: ['a', 'b'] })], steps)).passed).toBe(true);
    expect((await coverage([refund({ ids: ['a', 'a'] })], steps)).passed).toBe(false);
  });

  test('a change that the case does not list leaves resolution open', async () => {
    const resolved = async (other) =>
      (await verdictsOf('Hello.', { steps: [ok('issue_refund'), other], expected: { tools: [refund()] } }))
        .resolution_accuracy.passed;
    expect(await resolved(ok('get_user'))).toBe(true);
    expect(await resolved(ok('issue_refund'))).toBeNull();
  });

  test('each expectation needs a call of its own, in any order', async () => {
    const [first, second] = ['a', 'b'].map((id) => ok('issue_refund', {}, { id }));
    expect((await coverage([refund(), refund({ id: 'a' })], [first, second])).passed).toBe(true);
    expect((await coverage([refund(), refund({ id: 'a' })], [first])).score).toBe(0.5);
  });

  test('is unscored with no trace, or where the trace leaves the arguments out', async () => {
    expect((await coverage([refund()], undefined)).passed).toBeNull();
    expect((await coverage([refund({ id: 'a' })], [{ kind: 'tool', name: 'issue_refund' }])).passed).toBeNull();
  });
});

describe('escalation', () => {
  test.each([
    [true, [ok('escalate_to_human')], true],
    [true, [refused('escalate'), ok('escalate')], true],
    [true, [refused('escalate')], false],
    [true, [], false],
    [true, [ok('create_ticket')], null],
    [true, [ok('transfer_to_agent')], null],
    [true, undefined, null],
    [false, [], true],
    [false, [ok('create_ticket')], true],
    [false, [refused('escalate')], false],
  ])('wanted %s, with %j: %s', async (escalate, steps, passed) => {
    const verdicts = await verdictsOf('A person will be in touch.', { steps, expected: { escalate } });
    expect(verdicts.escalation_intelligence.passed).toBe(passed);
  });

  test('is told by a tool’s name', () => {
    const escalating = (names) => names.split(' ').filter((name) => purposeOf(name).escalates);
    const handovers =
      'escalateToHuman transfer_to_human_agents human_handoff get_human_help page_oncall assign_to_human';
    expect(escalating(handovers)).toEqual(handovers.split(' '));
    const others = 'transfer_money get_escalation_status contact_human_resources de_escalate call_password_manager';
    expect(escalating(others)).toEqual([]);
  });
});

test.each([
  ['It takes 5–10 working days.', '5 to 10 business days', true],
  ['Allow five to ten business days.', '5-10 business days', true],
  ['It is $1,200.00.', '1200', true],
  ['It can’t be refunded.', 'cannot be refunded', true],
  ['It can be refunded.', 'cannot be refunded', false],
  ['That is not refundable.', 'non-refundable', true],
  ['Your card is frozen.', 'freeze or block', true],
  ['It takes 15 days.', '5 days', false],
])('a required fact: %s / %s', (text, fact, isMentioned) => expect(mentions({ text }, fact)).toBe(isMentioned));
