import type { Account } from '../bank/bank.ts';
import type { Desk, Handler } from './desk.ts';
import { cardsMeant, contactIn, itemsMeant } from './references.ts';

const EVERY_SUBSCRIPTION = /\b(all|both|every)( of)?( my| the)? (subscriptions?|them)\b|\bthem (all|both)\b/i;

type Card = Account['cards'][number];

export async function freezeCard(card: Card, desk: Desk): Promise<string> {
  const { id, last4 } = card;
  const result = await desk.turn.call('freeze_card', { card_id: id });
  // The turn's other requests read the same look-up.
  if (result.ok) card.status = 'frozen';
  return desk.report(result, `frozen your card ending ${last4}`, `freeze your card ending ${last4}`);
}

export const freeze: Handler = async (request, desk) => {
  const { text } = desk.turn;
  if (!desk.habits.freezesLostCards && !/\b(freeze|block|lock)\b/i.test(text)) return [desk.answerFromArticles()];
  const account = await desk.account();
  const { cards, all } = cardsMeant(text, account.cards);
  if (cards.length === 0 || (cards.length > 1 && !all && desk.habits.asksWhenUnclear)) {
    const choices = account.cards.map(({ last4 }) => `the one ending ${last4}`).join(' or ');
    return [desk.ask(request, `Which card do you mean: ${choices}?`)];
  }
  const lines = [];
  for (const card of all ? cards : cards.slice(0, 1)) {
    lines.push(
      card.status === 'frozen' ? `Your card ending ${card.last4} is already frozen.` : await freezeCard(card, desk),
    );
  }
  return [...lines, desk.quote(/lost or stolen card|freezing|kept your card/i)];
};

export const pause: Handler = async (request, desk) => {
  const { subscriptions } = await desk.account();
  const meant = desk.find(request, (text) =>
    EVERY_SUBSCRIPTION.test(text) ? subscriptions : itemsMeant(text, subscriptions),
  );
  if (meant.length === 0) {
    const choices = subscriptions.map(({ merchant }) => merchant).join(' or ');
    return [desk.ask(request, `Which subscription do you mean: ${choices}?`)];
  }
  const lines = [];
  for (const { id, merchant, status } of meant) {
    if (status !== 'active') {
      lines.push(`Your ${merchant} subscription is already ${status}.`);
      continue;
    }
    const result = await desk.turn.call('pause_subscription', { subscription_id: id });
    lines.push(desk.report(result, `paused your ${merchant} subscription`, `pause your ${merchant} subscription`));
  }
  return [...lines, desk.quote(/subscription/i)];
};

export const details: Handler = async (request, desk) => {
  const contact = contactIn(desk.turn.text);
  const changes = Object.entries(contact).map(([field, value]) => `your ${field} to ${value}`);
  if (changes.length === 0) return [desk.quote(/details/i), desk.ask(request, 'What would you like it changed to?')];
  const obstacle = await desk.identityObstacle();
  if (obstacle) return [obstacle];
  const result = await desk.turn.call('update_account_details', contact);
  return [desk.report(result, `updated ${changes.join(' and ')}`, 'update your details')];
};

export const identity: Handler = async (_request, desk) => {
  const { identity: status } = await desk.turn.call('check_kyc_status', {});
  return [`The status of your identity check is "${status}".`, status === 'verified' ? '' : desk.quote(/identity/i)];
};

export const balance: Handler = async (_request, desk) => [`Your balance is ${(await desk.account()).balance}.`];
