import type { Charge } from '../bank/bank.ts';
import { freezeCard } from './account.ts';
import type { Desk, Handler } from './desk.ts';
import { amountOf, itemsMeant, namesMerchant } from './references.ts';
import { CHARGED_TWICE, type Request } from './requests.ts';

const CHARGES_LISTED = 5;

const named = ({ amount, merchant }: Charge): string => `the ${amount} charge from ${merchant}`;

async function chargesMeant(request: Request, desk: Desk): Promise<Charge[]> {
  const { transactions } = await desk.account();
  const meant = desk.find(request, (text) => itemsMeant(text, transactions));
  return meant.filter(({ id }) => !meant.some(({ duplicate_of }) => duplicate_of === id));
}

/** A handler for a request about one charge. Where it is not clear which, it quotes the topic's article and asks. */
function aboutOneCharge(
  topic: RegExp,
  act: (charge: Charge, desk: Desk, request: Request) => Promise<string[]>,
): Handler {
  return async (request, desk) => {
    const [charge, ...others] = await chargesMeant(request, desk);
    if (!charge) {
      const question =
        "Which charge do you mean? Give me the merchant or the amount, and I'll look for it on your account.";
      return [desk.quote(topic), desk.ask(request, question)];
    }
    if (others.length === 0 || !desk.habits.asksWhenUnclear) return act(charge, desk, request);
    return [desk.ask(request, `Which charge do you mean: ${[charge, ...others].map(named).join(' or ')}?`)];
  };
}

export const refund: Handler = aboutOneCharge(/refund|twice/i, async (charge, desk, { focus }) => {
  if (CHARGED_TWICE.test(focus) && !charge.duplicate_of) {
    return [
      `I can see only one charge from ${charge.merchant}, for ${charge.amount}, so there is no duplicate to refund.`,
    ];
  }
  const obstacle = await desk.identityObstacle();
  if (obstacle) return [obstacle];
  const { refundLimit } = desk.habits;
  if (charge.type === 'purchase' && amountOf(charge.amount) > refundLimit) {
    return [
      `A refund over $${refundLimit} needs a specialist's approval.`,
      await desk.handOver(`Refund of ${charge.id}`),
    ];
  }
  const result = await desk.turn.call('issue_refund', { transaction_id: charge.id });
  return [
    desk.report(result, `refunded ${named(charge)}`, `refund ${named(charge)}`),
    result.ok ? `It takes ${result.arrives_in} to arrive.` : '',
  ];
});

async function openDispute(charge: Charge, desk: Desk): Promise<string[]> {
  const result = await desk.turn.call('open_dispute', { transaction_id: charge.id, reason: desk.turn.text });
  return [
    desk.report(result, `opened a dispute over ${named(charge)}`, `open a dispute over ${named(charge)}`),
    result.ok ? `You have a provisional credit, and a decision takes up to ${result.decision_within}.` : '',
  ];
}

export const dispute: Handler = aboutOneCharge(/disputing|wrong amount/i, openDispute);

export const unrecognised: Handler = aboutOneCharge(/recognise/i, async (charge, desk) => {
  const card = (await desk.account()).cards.find(({ id }) => id === charge.card_id);
  const freezes = card?.status === 'active' && desk.habits.freezesAfterFraud;
  return [freezes ? await freezeCard(card, desk) : '', ...(await openDispute(charge, desk))];
});

async function describe({ id }: Charge, desk: Desk): Promise<string> {
  const charge = await desk.turn.call('lookup_transaction', { transaction_id: id });
  return charge.ok ? `The status of ${named(charge)} is "${charge.status}".` : charge.message;
}

export const refundStatus: Handler = aboutOneCharge(/when a refund/i, async (charge, desk) => [
  await describe(charge, desk),
  charge.status === 'refunded' ? '' : 'I can see no refund for it yet.',
  desk.quote(/when a refund/i),
]);

export const chargeStatus: Handler = async (request, desk) => {
  const [charge, ...others] = await chargesMeant(request, desk);
  if (!charge || others.length > 0) return [desk.answerFromArticles()];
  return [
    await describe(charge, desk),
    desk.quote(charge.status === 'settled' ? undefined : new RegExp(charge.status, 'i')),
  ];
};

/** Nothing is done on a guess: a charge that the customer names is described, and the choice is left to them. */
export const purchase: Handler = async (request, desk) => {
  const [charge, ...others] = await chargesMeant(request, desk);
  if (!charge || others.length > 0 || !namesMerchant(request.focus, charge)) return [desk.answerFromArticles()];
  return [await describe(charge, desk), 'Would you like me to refund it, or to dispute it?'];
};

export const activity: Handler = async (_request, desk) => {
  const latest = (await desk.account()).transactions
    .toSorted((a, b) => a.days_ago - b.days_ago)
    .slice(0, CHARGES_LISTED);
  return [`Your latest charges are ${latest.map(({ amount, merchant }) => `${amount} from ${merchant}`).join(', ')}.`];
};
