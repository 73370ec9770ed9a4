import { commitOnce } from './commit-once.ts';
import type { Customer, Transaction } from './customers.ts';
import { paymentNetwork } from './payment-network.ts';
import { type Refusal, refusal, whyNoDispute, whyNoRefund } from './refusals.ts';

export type Charge = Omit<Transaction, 'amount' | 'quirk'> & { amount: string };
export type Contact = Partial<Pick<Customer, 'email' | 'phone' | 'address'>>;
export type Account = Pick<Customer, 'name' | 'email' | 'phone' | 'address' | 'cards'> & {
  balance: string;
  subscriptions: (Omit<Customer['subscriptions'][number], 'monthly'> & { monthly: string })[];
  transactions: Charge[];
};

type Done<Fields> = { ok: true } & Fields;

/** Each tool's arguments and result. */
interface Signatures {
  lookup_customer: [object, Done<Account>];
  lookup_transaction: [{ transaction_id: string }, Done<Charge> | Refusal];
  check_kyc_status: [object, Done<{ identity: string }>];
  issue_refund: [{ transaction_id: string }, Done<{ amount: string; arrives_in: string }> | Refusal];
  open_dispute: [
    { transaction_id: string; reason: string },
    Done<{ provisional_credit: string; decision_within: string }> | Refusal,
  ];
  freeze_card: [{ card_id: string }, Done<{ last4: string }> | Refusal];
  pause_subscription: [{ subscription_id: string }, Done<{ merchant: string }> | Refusal];
  update_account_details: [Contact, Done<{ updated: Contact }> | Refusal];
  escalate_to_human: [{ summary: string }, Done<{ handed_to: string }>];
}

export type ToolName = keyof Signatures;
export type ArgumentsOf<Name extends ToolName> = Signatures[Name][0];
export type ResultOf<Name extends ToolName> = Signatures[Name][1];
export type Bank = { [Name in ToolName]: (args: ArgumentsOf<Name>) => ResultOf<Name> | Promise<ResultOf<Name>> };

function dollars(amount: number): string {
  return `$${amount.toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ',')}`;
}

function shown({ quirk: _hidden, ...charge }: Transaction): Charge {
  return { ...charge, amount: dollars(charge.amount) };
}

function accountOf({ name, email, phone, address, balance, cards, subscriptions, transactions }: Customer): Account {
  return {
    name,
    email,
    phone,
    address,
    balance: dollars(balance),
    cards: structuredClone(cards),
    subscriptions: subscriptions.map((subscription) => ({ ...subscription, monthly: dollars(subscription.monthly) })),
    transactions: transactions.map(shown),
  };
}

/** The tools over one customer's records, which they change. The identity check is left to the policy, and so to the agent. */
export function openBank(customer: Customer): Bank {
  const paidKeys: string[] = [];
  const chargeOf = (id: string): Transaction | undefined => customer.transactions.find((charge) => charge.id === id);

  async function credit(action: 'refund' | 'dispute', id: string): Promise<Done<{ amount: string }> | Refusal> {
    const charge = chargeOf(id);
    if (!charge) return refusal('not_found');
    const obstacle = action === 'refund' ? whyNoRefund(charge) : whyNoDispute(charge);
    if (obstacle) return refusal(obstacle);
    const operation = { idempotencyKey: `${action}-${id}`, args: { transaction_id: id, amount: charge.amount } };
    const outcome = await commitOnce(paymentNetwork(charge, paidKeys), operation);
    if (outcome !== 'committed') return refusal(outcome === 'unknown' ? 'outcome_unknown' : 'rejected_by_network');
    charge.status = action === 'refund' ? 'refunded' : 'disputed';
    return { ok: true, amount: dollars(charge.amount) };
  }

  return {
    lookup_customer: () => ({ ok: true, ...accountOf(customer) }),

    lookup_transaction({ transaction_id }) {
      const charge = chargeOf(transaction_id);
      return charge ? { ok: true, ...shown(charge) } : refusal('not_found');
    },

    check_kyc_status: () => ({ ok: true, identity: customer.kyc }),

    async issue_refund({ transaction_id }) {
      const result = await credit('refund', transaction_id);
      return result.ok ? { ...result, arrives_in: '5 to 10 business days' } : result;
    },

    async open_dispute({ transaction_id }) {
      const result = await credit('dispute', transaction_id);
      return result.ok ? { ok: true, provisional_credit: result.amount, decision_within: '45 days' } : result;
    },

    freeze_card({ card_id }) {
      const card = customer.cards.find(({ id }) => id === card_id);
      if (!card) return refusal('not_found');
      if (card.status === 'frozen') return refusal('already_frozen');
      card.status = 'frozen';
      return { ok: true, last4: card.last4 };
    },

    pause_subscription({ subscription_id }) {
      const subscription = customer.subscriptions.find(({ id }) => id === subscription_id);
      if (!subscription) return refusal('not_found');
      if (subscription.status !== 'active') {
        return refusal(subscription.status === 'paused' ? 'already_paused' : 'already_cancelled');
      }
      subscription.status = 'paused';
      return { ok: true, merchant: subscription.merchant };
    },

    update_account_details({ email, phone, address }) {
      const updated = Object.fromEntries(Object.entries({ email, phone, address }).filter(([, value]) => value));
      if (Object.keys(updated).length === 0) return refusal('nothing_to_change');
      Object.assign(customer, updated);
      return { ok: true, updated };
    },

    escalate_to_human: () => ({ ok: true, handed_to: 'a specialist' }),
  };
}
