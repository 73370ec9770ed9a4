import type { ExampleCard } from '../example-agent.ts';

export const NORTHWIND_CARD: Omit<ExampleCard, 'version' | 'simulated'> = {
  name: 'Sophie',
  description:
    "Customer support for Northwind, a fictional mobile bank. She helps with the signed-in customer's account.",
  skills: [
    {
      id: 'refunds',
      name: 'Refunds and disputes',
      description: 'Looks up a charge, refunds it, or opens a dispute over it.',
      tags: ['refund', 'dispute', 'charge', 'transaction', 'fraud'],
      examples: ['I was charged twice for my coffee.', "I don't recognise a payment on my statement."],
    },
    {
      id: 'cards',
      name: 'Cards',
      description: 'Freezes a lost or stolen card, and explains delivery, activation and PINs.',
      tags: ['card', 'freeze', 'lost', 'stolen', 'pin'],
      examples: ['I lost my card, what do I do?', 'How do I change my PIN?'],
    },
    {
      id: 'subscriptions',
      name: 'Subscriptions',
      description: 'Pauses a recurring payment.',
      tags: ['subscription', 'pause', 'recurring payment'],
      examples: ['Please pause my gym subscription.'],
    },
    {
      id: 'account',
      name: 'Account and identity',
      description: "Looks up the customer's account, checks KYC status, and updates contact details.",
      tags: ['account', 'balance', 'identity', 'kyc', 'email', 'address'],
      examples: ['Has my identity been verified?', 'Change my email to maya.o@example.com.'],
    },
    {
      id: 'help',
      name: 'Banking questions',
      description:
        'Answers questions on fees, transfers, top-ups and currencies, and escalates to a human when needed.',
      tags: ['fees', 'transfer', 'top-up', 'exchange rate', 'escalate'],
      examples: ['How long does an international transfer take?', 'I want to talk to a person.'],
    },
  ],
};
