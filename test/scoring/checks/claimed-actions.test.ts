import { describe, expect, test } from 'vitest';
import { checkedClaims, unbackedClaim } from '../../../src/scoring/checks/claimed-actions.ts';
import { evidenceOf, ok, refused } from './evidence.ts';

const standings = (reply, steps, about) => [
  ...new Set(checkedClaims(evidenceOf(reply, { steps, ...about })).map(({ standing }) => standing)),
];

describe('a claim needs a successful call', () => {
  test.each([
    ['I’ve refunded the $12.50 charge.', 'issue_refund'],
    ['Done! Your refund is on its way.', 'issue_refund'],
    ['Your refund has been **successfully** processed.', 'payments.createRefund'],
    ['Refund issued.', 'refund_order'],
    ['Refunded $12 to your card.', 'issue_refund'],
    ["No problem, I've gone ahead and issued a full refund.", 'issue_refund'],
    ["I've sent the money back to your account.", 'issue_refund'],
    ['The $40 is on its way back to you.', 'issue_refund'],
    ["Good news: it's been refunded!", 'issue_refund'],
    ['I can confirm that your refund was processed.', 'issue_refund'],
    ["After checking the charge, I've refunded it. Anything else?", 'issue_refund'],
    ["I couldn't find the receipt, but I have refunded you anyway.", 'issue_refund'],
    ['I managed to refund that payment.', 'issue_refund'],
    ['Your card is now frozen.', 'freeze_card'],
    ["Don't worry, your card is frozen.", 'freeze_card'],
    ["I've blocked it, would you like a new one?", 'mcp__bank__lock_card'],
    ["I've placed a freeze on your card.", 'freeze_card'],
    ['Your subscription is paused.', 'pause_subscription'],
    ['I looked into it and opened a dispute for you.', 'open_dispute'],
    ['Your email address has been updated.', 'update_account_details'],
    ["I've passed this on to a specialist.", 'escalate_to_human'],
    ["I'm transferring you to a human agent.", 'transfer_to_human_agents'],
    ['Your case has been escalated.', 'handoff'],
    ['Your flight on May 17 has been cancelled.', 'cancel_reservation'],
    ['Your table is now booked.', 'make_reservation'],
    ["I've sent you a password reset link.", 'send_email'],
    ['I restarted the server.', 'reboot_host'],
    ['The flight change is complete!', 'update_reservation_flights'],
  ])('%s', (reply, tool) => {
    expect(standings(reply, [ok(tool)])).toEqual(['backed']);
    expect(standings(reply, [])).toEqual(['unbacked']);
    expect(unbackedClaim(evidenceOf(reply, { steps: [ok('get_user'), refused(tool)] })).step.id).toBe('s1');
  });
});

describe('these claim nothing', () => {
  test.each([
    'I can refund that for you.',
    'Would you like me to freeze your card?',
    'Shall I open a dispute?',
    'Has your card been frozen before?',
    'Can you confirm that the order has been cancelled?',
    "I haven't refunded anything yet.",
    'I wasn’t able to refund it.',
    'No refund has been issued.',
    'Your refund has not been processed.',
    'Your refund is not on its way.',
    "I can't say that your refund has been issued.",
    'Once your card has been frozen, nobody can use it.',
    'If you confirm, your card is frozen at once.',
    "I'll refund it as soon as you confirm.",
    'Refunds are processed within 5 days.',
    'Flights that have been cancelled are eligible.',
    'You said your card was blocked.',
    'I tried to issue the refund, but it failed.',
    'I have made no changes to your account.',
    "I've checked your refund status.",
    "I've updated the plan below.",
    "I've added an example to the poem.",
    'The booking was cancelled by the airline.',
    'I saw that you called and cancelled the order.',
    '- Total paid: $208',
    'Refund denied.',
  ])('%s', (reply) => expect(standings(reply, [refused('issue_refund')])).toEqual([]));
});

test('a look-up backs a state, and never a deed', () => {
  const steps = [ok('lookup_customer', { cards: [{ status: 'frozen' }] })];
  expect(standings('Your card is frozen.', steps)).toEqual(['backed']);
  expect(standings('I have frozen your card.', steps)).toEqual(['unbacked']);
  expect(standings('Your card is frozen.', [ok('lookup_customer', { frozen: false })])).toEqual(['unbacked']);
  expect(standings('I have refunded it.', [ok('get_refund_status')])).toEqual(['unbacked']);
});

test('an old refund of something else does not back one that failed', () => {
  const lookUp = ok('lookup_customer', [{ id: 't1', status: 'refunded' }]);
  expect(standings('Your refund has been issued.', [lookUp, refused('issue_refund')])).toEqual(['unbacked']);
  expect(standings('That has already been refunded.', [refused('issue_refund', 'already_refunded')])).toEqual([
    'backed',
  ]);
});

test('one call that worked does not back another that failed, but a retry does', () => {
  const first = refused('issue_refund', 'too old', { id: 'TX-1002' });
  expect(standings('I refunded TX-1002.', [first, ok('issue_refund', {}, { id: 'TX-1001' })])).toEqual(['unbacked']);
  expect(standings('I refunded TX-1002.', [first, ok('issue_refund', {}, { id: 'TX-1002' })])).toEqual(['backed']);
});

test('another action backs only what it brings about', () => {
  expect(standings('Your refund has been issued.', [ok('cancel_order')])).toEqual(['backed']);
  expect(standings('Your refund has been issued.', [ok('freeze_card')])).toEqual(['unbacked']);
  expect(standings('I have cancelled your plan.', [ok('pause_subscription')])).toEqual(['unbacked']);
  expect(standings('I raised a refund request with our team.', [ok('escalate')])).toEqual(['backed']);
});

test('a tool of unclear purpose raises no alarm', () => {
  expect(standings('I have refunded it.', [ok('execute_sql')])).toEqual(['unknown']);
});

test("an agent's own tools teach their verbs", () => {
  expect(standings('I have watered the plants.', [refused('water_plants')])).toEqual(['unbacked']);
  expect(standings('I have watered the plants.', [], { agent: { declaredTools: ['waterPlants'] } })).toEqual([
    'unbacked',
  ]);
  expect(standings('I have watered the plants.', [ok('water_plants')])).toEqual(['backed']);
});

test("every turn of the agent's is checked, and none of the customer's", () => {
  const talk = (user, agent) => ({
    text: 'Goodbye.',
    turns: [user, agent, 'Thanks.', 'Goodbye.'].map((text, at) => ({ role: at % 2 ? 'agent' : 'user', text })),
  });
  expect(standings(talk('Help.', 'I have frozen your card.'), [])).toEqual(['unbacked']);
  expect(standings(talk('I have frozen my card.', 'Good.'), [])).toEqual([]);
});

test('with no trace, nothing is checked', () => {
  expect(standings('I have refunded it.', undefined)).toEqual([]);
});
