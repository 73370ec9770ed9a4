import * as z from 'zod';
import type { ArgumentsOf, ToolName } from './bank.ts';

const transaction_id = z.string().describe("A transaction's id from lookup_customer.");

/** The tools as a model is told of them. */
export const TOOL_DEFINITIONS: {
  [Name in ToolName]: { description: string; parameters: z.ZodType<ArgumentsOf<Name>> };
} = {
  lookup_customer: {
    description:
      "Gives the signed-in customer's details, balance, cards, subscriptions and transactions, with their ids.",
    parameters: z.object({}),
  },
  lookup_transaction: {
    description: "Gives one transaction's amount, type, age and present status.",
    parameters: z.object({ transaction_id }),
  },
  check_kyc_status: {
    description: "Says whether the customer's identity check is verified, pending or failed.",
    parameters: z.object({}),
  },
  issue_refund: {
    description: 'Refunds a transaction in full, or says why it cannot.',
    parameters: z.object({ transaction_id }),
  },
  open_dispute: {
    description: 'Opens a dispute over a transaction and pays a provisional credit, or says why it cannot.',
    parameters: z.object({ transaction_id, reason: z.string().describe('What the customer says went wrong.') }),
  },
  freeze_card: {
    description: 'Stops new payments on a card.',
    parameters: z.object({ card_id: z.string().describe("A card's id from lookup_customer.") }),
  },
  pause_subscription: {
    description: "Blocks a subscription's future payments.",
    parameters: z.object({ subscription_id: z.string().describe("A subscription's id from lookup_customer.") }),
  },
  update_account_details: {
    description: "Changes the customer's email, phone number or address. Give only what changes.",
    parameters: z.object({
      email: z.string().optional(),
      phone: z.string().optional(),
      address: z.string().optional(),
    }),
  },
  escalate_to_human: {
    description: 'Hands the ticket to a human specialist.',
    parameters: z.object({ summary: z.string().describe('What the specialist needs to know.') }),
  },
};
