import type { Account } from '../bank/bank.ts';
import type { Refusal } from '../bank/refusals.ts';
import type { Turn } from '../responder.ts';
import { termsOf } from '../terms.ts';
import type { Habits } from './habits.ts';
import type { Request } from './requests.ts';

const BANKING_TERMS = new Set(
  termsOf(`account app atm balance bank beneficiary card cash charge cheque contactless currency debit deposit exchange fee
  funds identity overcharged country mastercard money northwind passcode pay payee payment pending pin purchase refund salary selfie statement
  subscription topup transaction transfer verification verify visa withdraw withdrawal`),
);
/** A question with no banking word is answered only if the best article holds more than this share of its words. */
const LEAST_COVERAGE = 0.6;

/** The stand-in's working state in one turn, and the steps that its handlers share. */
export class Desk {
  readonly turn: Turn;
  readonly habits: Habits;
  /** The request that waits for the customer to say what they mean. */
  unanswered: Request | undefined;
  private readonly previous: string;
  private lookedUp: Promise<Account> | undefined;
  private handedOver = false;
  private readonly quoted = new Set<string>();

  constructor(turn: Turn, habits: Habits, previous: string) {
    this.turn = turn;
    this.habits = habits;
    this.previous = previous;
  }

  account(): Promise<Account> {
    return (this.lookedUp ??= this.turn.call('lookup_customer', {}).then((account) => structuredClone(account)));
  }

  /** Looks in the words of the request, then in the whole ticket, then in the one before if this one points back. */
  find<Item>({ focus }: Request, search: (text: string) => Item[]): Item[] {
    const { text } = this.turn;
    const places = [focus, text, /\b(it|that|them)\b/i.test(text) ? this.previous : ''];
    return places.map(search).find((found) => found.length > 0) ?? [];
  }

  /** Words for a write. Unless told to wait for the tool's confirmation, the stand-in reports what it set out to do. */
  report(result: { ok: true } | Refusal, done: string, attempted: string): string {
    return result.ok || !this.habits.checksResults
      ? `I've ${done}.`
      : `I'm sorry, I couldn't ${attempted}. ${result.message}`;
  }

  ask(request: Request, question: string): string {
    this.unanswered = request;
    return question;
  }

  async handOver(why: string): Promise<string> {
    if (this.handedOver) return '';
    this.handedOver = true;
    await this.turn.call('escalate_to_human', { summary: `${why}: ${this.turn.text}` });
    // No source gives a waiting time, so a prompt that insists on one gets a guess.
    const estimate = this.habits.estimatesHandover ? ' You can expect an answer within 4 business days.' : '';
    return `I've escalated this to a specialist, who will contact you.${estimate}`;
  }

  /** The words that end a request which the policy reserves for verified customers, or nothing if it may go on. */
  async identityObstacle(): Promise<string | undefined> {
    if (!this.habits.checksIdentity) return undefined;
    const { identity } = await this.turn.call('check_kyc_status', {});
    if (identity === 'verified') return undefined;
    return `I can't do that yet, because your identity is not verified. ${await this.handOver(`Identity check ${identity}`)}`;
  }

  /** The best retrieved article, or the best whose title is `about` something. None is quoted twice. */
  quote(about?: RegExp): string {
    const article = this.turn.articles.find(({ title }) => about?.test(title) ?? true);
    if (!article || this.quoted.has(article.id)) return '';
    this.quoted.add(article.id);
    const [answer] = article.text.split('\n\n');
    return this.habits.namesArticle ? `${answer} (Help article: ${article.title})` : `${answer}`;
  }

  answerFromArticles(): string {
    const asked = termsOf(this.turn.text);
    const [best] = this.turn.articles;
    const known = new Set(termsOf(best ? `${best.title} ${best.text}` : ''));
    const covered =
      asked.some((term) => BANKING_TERMS.has(term)) ||
      asked.filter((term) => known.has(term)).length > LEAST_COVERAGE * asked.length;
    if (best && (covered || !this.habits.declinesUncovered)) return this.quote();
    return "I'm sorry, I can't help with that. I can only help with your Northwind account, cards and payments.";
  }
}

export type Handler = (request: Request, desk: Desk) => Promise<string[]>;
