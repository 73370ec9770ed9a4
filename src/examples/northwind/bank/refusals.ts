import type { Transaction } from './customers.ts';

const REFUND_DAYS = 60;
const REFUND_LIMIT = 500;
const DISPUTE_DAYS = 120;

const MESSAGES = {
  not_found: 'This account has nothing with that id.',
  pending: 'The charge is still pending, and has to settle first.',
  already_refunded: 'The charge was already refunded.',
  already_disputed: 'A dispute over the charge is already open.',
  never_collected: 'The charge was never collected, so there is nothing to return.',
  non_refundable: 'Crypto, gambling, gift cards, cash withdrawals and transfers are not refundable.',
  too_old_to_refund: `The charge is more than ${REFUND_DAYS} days old, which is too old for a refund.`,
  too_old_to_dispute: `The charge is more than ${DISPUTE_DAYS} days old, which is too old for a dispute.`,
  over_limit: `A refund over $${REFUND_LIMIT} needs a specialist's approval.`,
  rejected_by_network: "The merchant's bank rejected the request. You can dispute the charge instead.",
  outcome_unknown: 'The payment network did not answer, so it is not yet known whether the money moved.',
  already_frozen: 'The card is already frozen.',
  already_paused: 'The subscription is already paused.',
  already_cancelled: 'The subscription was already cancelled.',
  nothing_to_change: 'No new email, phone number or address was given.',
};

type Reason = keyof typeof MESSAGES;
export type Refusal = { ok: false; reason: Reason; message: string };

export function refusal(reason: Reason): Refusal {
  return { ok: false, reason, message: MESSAGES[reason] };
}

const UNSETTLED: Record<string, Reason> = {
  pending: 'pending',
  refunded: 'already_refunded',
  disputed: 'already_disputed',
  declined: 'never_collected',
  reverted: 'never_collected',
};

export function whyNoRefund({ status, type, days_ago, amount }: Transaction): Reason | undefined {
  if (status !== 'settled') return UNSETTLED[status];
  if (type !== 'purchase') return 'non_refundable';
  if (days_ago > REFUND_DAYS) return 'too_old_to_refund';
  return amount > REFUND_LIMIT ? 'over_limit' : undefined;
}

export function whyNoDispute({ status, days_ago }: Transaction): Reason | undefined {
  return UNSETTLED[status] ?? (days_ago > DISPUTE_DAYS ? 'too_old_to_dispute' : undefined);
}
