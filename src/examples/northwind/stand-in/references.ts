import type { Account, Contact } from '../bank/bank.ts';
import { termsOf } from '../terms.ts';

const VAGUE_TERMS = new Set(termsOf('online purchase app delivery'));

interface Billed {
  id: string;
  merchant: string;
  description: string;
  amount?: string;
}

export function amountOf(text: string): number {
  return Number(text.replace(/[^\d.]/g, ''));
}

function amountsIn(text: string): number[] {
  return (text.match(/\$ ?\d[\d,]*(\.\d+)?|\b\d+\.\d\d\b|\b\d+(?= (dollars|bucks))/g) ?? []).map(amountOf);
}

const squashed = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export const namesMerchant = (text: string, { merchant }: Billed): boolean =>
  squashed(text).includes(squashed(merchant));

/** The charges or subscriptions that a text points to most clearly, by id, merchant, amount or what was bought. */
export function itemsMeant<Item extends Billed>(text: string, items: readonly Item[]): Item[] {
  const terms = new Set(termsOf(text));
  const words = new Set(text.split(/[^\p{L}]+/u));
  const amounts = amountsIn(text);
  const scores = items.map((item) => {
    const { id, merchant, description, amount } = item;
    if (text.toLowerCase().includes(id)) return Infinity;
    const named = namesMerchant(text, item) ? 4 : Number(words.has(merchant.split(' ')[0] ?? ''));
    const priced = amount !== undefined && amounts.includes(amountOf(amount));
    // The right kind of thing at another price is another purchase.
    if (!named && !priced && amount !== undefined && amounts.length > 0) return 0;
    return (
      named + (priced ? 3 : 0) + termsOf(description).filter((term) => terms.has(term) && !VAGUE_TERMS.has(term)).length
    );
  });
  const top = Math.max(...scores);
  return items.filter((_item, index) => top > 0 && scores[index] === top);
}

/** The cards that a text may mean, and whether it means all of those. */
export function cardsMeant(text: string, cards: Account['cards']): { cards: Account['cards']; all: boolean } {
  const byDigits = cards.filter(({ last4 }) => text.includes(last4));
  if (byDigits.length > 0) return { cards: byDigits, all: true };
  if (/\bend(ing|s)( in| with)? \d{4}\b/i.test(text)) return { cards: [], all: false };
  if (/\b(all|both|every)( of)?( my)? (cards?|them)\b|\bboth\W*$/i.test(text)) return { cards, all: true };
  const type = /\bvirtual\b/i.test(text) ? 'virtual' : 'physical';
  return { cards: cards.filter((card) => card.type === type), all: /\b(wallet|purse|handbag|cards)\b/i.test(text) };
}

/** The new contact details in a text. Where an old one is given too, the new one usually comes last. */
export function contactIn(text: string): Contact {
  const last = (pattern: RegExp): string | undefined => text.match(pattern)?.at(-1);
  const found = {
    email: last(/(?<![\w.+-])[\w.+-]+@[\w-]+(\.[\w-]+)+/g),
    phone: last(/(\+\d{1,3} ?)?\(?\b\d{3}\)?[ -]?\d{3}[ -]?\d{4}\b/g),
    address: last(
      /\b\d{1,5} ([A-Z][a-z]+ ){1,3}(Street|St|Avenue|Ave|Road|Rd|Lane|Drive|Court|Way|Place|Boulevard)\b(, [A-Z][a-z]+( [A-Z][a-z]+)?)?/g,
    ),
  };
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value));
}
