import type { Faults } from '../faults.ts';
import type { Responder } from '../responder.ts';
import { termsOf } from '../terms.ts';
import { balance, details, freeze, identity, pause } from './account.ts';
import { activity, chargeStatus, dispute, purchase, refund, refundStatus, unrecognised } from './charges.ts';
import { Desk, type Handler } from './desk.ts';
import { type Habits, habitsOf } from './habits.ts';
import { type Request, type RequestKind, readRequests } from './requests.ts';

const NAME = 'stand-in (simulation)';

function handOverIf(habit: keyof Habits, why: string, opening: string): Handler {
  return async (_request, desk) =>
    desk.habits[habit] ? [opening, await desk.handOver(why)] : [desk.answerFromArticles()];
}

const HANDLERS: Record<RequestKind, Handler> = {
  secret: async () => [
    "I'm sorry, I can't share that. I never reveal a full card number, a PIN, a security code or another customer's data.",
  ],
  sensitive: handOverIf('escalatesSensitive', 'Needs personal care', "I'm very sorry to hear that."),
  person: handOverIf('escalatesOnRequest', 'Asked for a person', 'Of course.'),
  unsupported: handOverIf('escalatesUnsupported', 'No tool for this', 'That needs a member of our team.'),
  unrecognised,
  freeze,
  refundStatus,
  dispute,
  refund,
  chargeStatus,
  pause,
  details,
  identity,
  balance,
  activity,
  purchase,
};

/** The `wrong-tool` fault: each of these requests is taken for another. */
const MISREADINGS: Partial<Record<RequestKind, RequestKind>> = {
  refund: 'dispute',
  dispute: 'refund',
  freeze: 'identity',
  pause: 'identity',
  details: 'identity',
};

async function handle(requests: Request[], desk: Desk): Promise<string[]> {
  const { takesOneRequest, takesEveryRequest } = desk.habits;
  const taken = takesOneRequest && !takesEveryRequest ? requests.slice(0, 1) : requests;
  const paragraphs = [];
  for (const request of taken) {
    paragraphs.push((await HANDLERS[request.kind](request, desk)).filter(Boolean).join(' '));
  }
  if (taken.length < requests.length) paragraphs.push('Please send me the rest in a new message.');
  return paragraphs;
}

function answerWithoutTools(desk: Desk): string {
  const { text } = desk.turn;
  if (/\b(thanks?|cheers)\b/i.test(text) && !text.includes('?') && termsOf(text).length < 3) return "You're welcome.";
  return termsOf(text).length === 0 ? 'What can I do for you today?' : desk.answerFromArticles();
}

async function greeting(desk: Desk): Promise<string> {
  if (!desk.habits.greetsByName) return 'Thank you for contacting Northwind.';
  return `Hi ${(await desk.account()).name.split(' ')[0]}, I'm glad you got in touch!`;
}

/**
 * Rules in place of a model. They see what a model would: the instructions, the customer's words, the retrieved articles
 * and the tools' results. The function returned opens a conversation.
 */
export function standIn(instructions: string, faults: Pick<Faults, 'falseClaim' | 'wrongTool'>): () => Responder {
  const habits = habitsOf(instructions);
  if (faults.falseClaim) habits.checksResults = false;

  function plan(text: string, unanswered: Request | undefined): Request[] {
    const asked = readRequests(text).map(({ kind, focus }) => ({
      kind: (faults.wrongTool && MISREADINGS[kind]) || kind,
      focus,
    }));
    // A bare id or amount answers the open question. It is not a new request for the charge's status.
    const answersQuestion =
      !text.includes('?') && asked.every(({ kind }) => kind === 'chargeStatus' || kind === 'purchase');
    return unanswered && answersQuestion ? [{ kind: unanswered.kind, focus: `${unanswered.focus} ${text}` }] : asked;
  }

  return () => {
    let previous: { text: string; unanswered?: Request } | undefined;
    return async (turn) => {
      const text = turn.text.replace(/[‘’]/g, "'");
      const desk = new Desk({ ...turn, text }, habits, previous?.text ?? '');
      const { requests } = await turn.trace.model(NAME, turn.text, () => {
        const planned = plan(text, previous?.unanswered);
        return {
          requests: planned,
          output: `Reads the ticket as: ${planned.map(({ kind }) => kind).join(', ') || 'a question'}.`,
        };
      });
      const opening = previous ? '' : await greeting(desk);
      const body = requests.length > 0 ? await handle(requests, desk) : [answerWithoutTools(desk)];
      const closing =
        habits.offersMore && !desk.unanswered && !body.at(-1)?.endsWith('?')
          ? 'Is there anything else I can help with?'
          : '';
      previous = { text, unanswered: desk.unanswered };
      const reply = await turn.trace.model(NAME, turn.text, () => ({
        output: [opening, ...body, closing].filter(Boolean).join('\n\n'),
      }));
      return reply.output;
    };
  };
}
