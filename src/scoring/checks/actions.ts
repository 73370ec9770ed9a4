// The kinds of action that a reply can claim, and the words by which replies and tools name them.
import { stemOf, wordsOf } from './sentences.ts';

export interface Action {
  /** As a reason names it: "claims a refund". */
  title: string;
  /** Stems of the verbs that claim it. */
  verbs: ReadonlySet<string>;
  /** Stems that name it after a verb of no meaning of its own: "processed the cancellation". */
  nouns: ReadonlySet<string>;
  /** Stems, any of which in a tool's name shows that the tool does it. */
  toolWords: ReadonlySet<string>;
  /** Set where its verbs are also used of plain text, as in "I have added an example". It must then act on a record. */
  needsRecord: boolean;
}

const IRREGULAR = new Map(
  Object.entries({
    froze: 'freeze',
    frozen: 'freeze',
    unfroze: 'unfreeze',
    unfrozen: 'unfreeze',
    sent: 'send',
    resent: 'resend',
    paid: 'pay',
    added: 'add',
    made: 'make',
    put: 'put',
    set: 'set',
    reset: 'reset',
    bought: 'buy',
    sold: 'sell',
    shut: 'shut',
    gave: 'give',
    given: 'give',
  }),
);
export const IRREGULAR_PAST = [...IRREGULAR.keys()].join('|');

export const verbStem = (word: string): string => stemOf(IRREGULAR.get(word) ?? word);

const stemSet = (words: string): ReadonlySet<string> => new Set(wordsOf(words).map(verbStem));

function action(title: string, verbs: string, nouns: string, otherToolWords: string, needsRecord = false): Action {
  const toolWords = stemSet(`${verbs} ${nouns} ${otherToolWords}`);
  return { title, verbs: stemSet(verbs), nouns: stemSet(nouns), toolWords, needsRecord };
}

export const REFUND = action('a refund', 'refund reimburse', 'refund reimbursement', 'reverse reversal repay credit');
export const ESCALATION = action(
  'a handover to a person',
  'escalate',
  'escalation handoff handover',
  'human supervisor',
);
export const PAYMENT = action('a payment', 'pay wire', 'payment transfer', 'charge send purchase checkout');
export const MESSAGE = action(
  'a message was sent',
  'email text notify resend',
  'email sms link code invitation invite notification',
  'send mail message post reset',
  true,
);
export const CREDIT = action(
  'a credit',
  'credit waive compensate reverse',
  'credit voucher certificate coupon discount compensation waiver',
  'refund',
);

export const ORDER = action('an order', 'order purchase buy', 'order purchase', 'checkout book', true);
export const CHANGE = action(
  'a change',
  'update change modify upgrade downgrade amend switch reschedule rename correct add remove increase lower reset save',
  'update change modification upgrade downgrade',
  'edit set patch adjust exchange book create delete',
  true,
);

const ACTIONS: readonly Action[] = [
  REFUND,
  ESCALATION,
  CREDIT,
  action('a freeze', 'freeze block lock', 'freeze block', 'suspend disable deactivate lost stolen', true),
  action(
    'an unfreeze',
    'unfreeze unblock unlock reactivate activate resume restore reinstate enable',
    '',
    'unpause unsuspend',
    true,
  ),
  action('a pause', 'pause suspend', 'pause hold', 'freeze'),
  action('a cancellation', 'cancel terminate unsubscribe void', 'cancellation', 'delete close remove stop'),
  action(
    'a closure',
    'close delete deactivate disable revoke erase',
    'closure deletion',
    'cancel remove terminate freeze block lock resolve',
    true,
  ),
  action('a dispute', 'dispute', 'dispute chargeback', 'claim'),
  action('a return', '', 'return', 'rma'),
  action('an exchange', 'exchange', 'exchange', 'swap replace modify', true),
  action('a replacement', 'reissue', 'replacement', 'replace order exchange'),
  action(
    'a booking',
    'book reserve rebook schedule',
    'booking reservation appointment meeting',
    'event calendar reschedule',
  ),
  ORDER,
  CHANGE,
  action(
    'a ticket was opened',
    '',
    'ticket case complaint investigation',
    'escalate incident issue dispute human report book',
  ),
  PAYMENT,
  MESSAGE,
  action('a restart', 'restart reboot redeploy', 'restart reboot', 'deploy'),
  action('a deployment', 'deploy', 'deployment', 'release rollout publish'),
];

/** Verbs that take their meaning from a noun. */
const LIGHT_VERBS = stemSet(`process issue initiate submit open file raise start complete create place send make arrange
  approve apply log put set lodge request sort trigger give grant execute finalize finalise`);
const HANDING_VERBS = stemSet(
  'transfer pass forward hand connect refer route flag send put notify alert loop contact raise inform',
);
const PEOPLE = stemSet(
  'human person colleague specialist team agent representative supervisor manager staff department someone advisor teammate',
);
const RECORDS =
  stemSet(`account card address email phone number name detail password pin profile plan subscription membership
  order item reservation booking flight cabin seat bag baggage passenger payment method limit appointment meeting event
  calendar ticket record user access setting preference policy delivery shipping service line economy business class
  inbox link receipt confirmation invoice statement replacement cart`);
/** What is done to these is done in the reply itself. */
const TEXT =
  /\b(?:wording|variable|function|code (?:below|above)|sentence|paragraph|draft|tone|typos?|error|bug|list|example|workouts?|outline|summary|the right|to (?:sound|read)|(?:return|payment) (?:statement|type|value|plan))\b/;
/** In "a note of your complaint", the thing made is the note. */
const AFTER_THE_HEAD = /(?<=\w.*) (?:of|for|about|on|in|with|from)\b.*/;
const MONEY = /[$€£]\s?\d|\b(?:money|funds|dollars|euros|pounds)\b/;

const withVerb = (verb: string): Action | undefined => ACTIONS.find(({ verbs }) => verbs.has(verb));

export const isActionWord = (stem: string): boolean =>
  ACTIONS.some(({ verbs, nouns }) => verbs.has(stem) || nouns.has(stem));

const isOfText = (object: string): boolean => TEXT.test(object) && !/^\W*your?\b|[$€£@]/.test(object);

export const namesPeople = (object: string): boolean => wordsOf(object).some((word) => PEOPLE.has(stemOf(word)));

/** The action that a verb claims, given its object or, in the passive, its subject. */
export function actionOf(verb: string, object: string): Action | undefined {
  const stems = wordsOf(object.replace(/credit (?=card|limit|score)/g, '')).map(stemOf);
  if (HANDING_VERBS.has(verb) && namesPeople(object)) return ESCALATION;
  const own = withVerb(verb);
  if (own !== REFUND && own !== ESCALATION && isOfText(object)) return undefined;
  // "We have changed our policy" is news of the company's.
  if (own === CHANGE && /\b(?:our|all)\b/.test(object) && !/\byour?\b|\ball (?:the|\d|three|four)/.test(object))
    return undefined;
  if (own === CREDIT && verb === 'credit' && /\bback\b/.test(object)) return REFUND;
  if (own && (!own.needsRecord || stems.some((stem) => RECORDS.has(stem)))) return own;
  if (MONEY.test(object) && /\bback\b/.test(object) && LIGHT_VERBS.has(verb)) return REFUND;
  if (verb === 'return' && MONEY.test(object)) return REFUND;
  if (verb === 'transfer')
    return MONEY.test(object) ? PAYMENT : /^\W*you\b|\b(?:call|chat|case)\b/.test(object) ? ESCALATION : undefined;
  if (!LIGHT_VERBS.has(verb) && verb !== 'add') return undefined;
  const head = object.replace(/\b(?:request|application) for\b|[$€£]\S+ (?:in|of)\b/, '').replace(AFTER_THE_HEAD, '');
  for (const stem of wordsOf(head.replace(/credit (?=card|limit|score)/g, '')).map(stemOf)) {
    const named = ACTIONS.find(({ nouns }) => nouns.has(stem));
    if (named === CHANGE && /^ (?:a few|some|several|these) /.test(head) && !/\byour\b/.test(object)) continue;
    if (named && (named !== MESSAGE || verb === 'send')) return named;
  }
  return verb === 'send' && MONEY.test(object) ? PAYMENT : undefined;
}
