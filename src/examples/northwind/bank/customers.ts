import { InputError } from '../../../base/errors.ts';
import seeded from '../data/customers.json';

export interface Transaction {
  id: string;
  merchant: string;
  description: string;
  amount: number;
  days_ago: number;
  type: string;
  status: string;
  card_id?: string;
  duplicate_of?: string;
  /** How the payment network misbehaves over this charge. No look-up shows it. */
  quirk?: string;
}

export interface Customer {
  id: string;
  name: string;
  email: string;
  phone: string;
  address: string;
  balance: number;
  kyc: string;
  cards: { id: string; last4: string; type: string; status: string }[];
  subscriptions: { id: string; merchant: string; description: string; monthly: number; status: string }[];
  transactions: Transaction[];
}

const CUSTOMERS: readonly Customer[] = seeded;
const DEFAULT_CUSTOMER = 'maya';

/** A copy of a seeded customer, by id, name or email, for one conversation to change. */
export function freshCustomer(who: string | undefined): Customer {
  const wanted = who?.trim().toLowerCase() || DEFAULT_CUSTOMER;
  const found = CUSTOMERS.find(({ id, name, email }) => [id, name.toLowerCase(), email].includes(wanted));
  if (found) return structuredClone(found);
  throw new InputError(
    `Northwind has no customer "${who}".`,
    `Choose from ${CUSTOMERS.map(({ id }) => id).join(', ')}.`,
  );
}
