// Finds where a sentence says that an action has been taken.
import { type Action, ESCALATION, IRREGULAR_PAST, REFUND, actionOf, namesPeople, verbStem } from './actions.ts';
import { hasCondition, isAsserted } from './assertion.ts';
import { anyOf } from './sentences.ts';
import { actionOfTool } from './tool-purpose.ts';

/**
 * "I have frozen it" is a deed. "It has been frozen" is a result, and "It is frozen" a state: either may be older.
 * "It was frozen" and "It looks frozen" may be mere history. "You will get it back" is a promise.
 */
type Kind = 'deed' | 'result' | 'state' | 'history' | 'promise';

export interface Claim {
  action: Action;
  kind: Kind;
  /** "I have put in a refund request with the team" claims only that someone was asked. */
  isRequest: boolean;
  /** It says only that something was put in, which is true of a call that was then refused. */
  isSubmission: boolean;
}

/** A verb that may claim an action, with its object or, in the passive, its subject. */
interface Statement {
  verb: string;
  object: string;
  at: number;
  kind: Kind;
}

const ADVERBS = '(?:(?:now|just|already|also|all|both|therefore|since|\\w{3,12}ly|(?:gone|went) ahead and) ){0,3}';
const PAST = `(\\w{2,20}ed|${IRREGULAR_PAST})`;
const MAY_CLAIM = new RegExp(
  `(?:ed|ing|${IRREGULAR_PAST}|done|complete|way|back|through|successful|able to|place|hold|know|care|refund)\\b`,
);
const ACTIVE = new RegExp(
  `\\b(?:i|we) ${ADVERBS}(?:have )?${ADVERBS}(?:(?:managed|(?:was|were|been) able) to ${ADVERBS}(\\w+)|${PAST}|(?:am|are) ${ADVERBS}(\\w{2,20}ing))\\b`,
  'g',
);
const ALSO_ACTIVE = new RegExp(
  `(?:,| and| but) (?:have )?${ADVERBS}${PAST}(?= (?:an?|the|your?|it|this|that|them|both|[$€£\\d]))`,
  'g',
);
const PASSIVE = new RegExp(
  `\\b(?:(?:has|have) ${ADVERBS}been|(is|are|was|were)) ${ADVERBS}(being )?(?:${PAST}|(done|complete|successful|in place|on hold|open))\\b(?: (?:successfully|now)\\b)?`,
  'g',
);
const HEADLINE = new RegExp(
  `^\\W{0,8}(?:(?:(?:all )?done|all set|good news|great news|ok|okay|sure)\\W{1,4})?((?:[\\w$€£.#-]+ ){0,4}?)${ADVERBS}${PAST}(?: successfully)?(?=\\W*$|[,!] |: [$€£]| [-—] | (?:for|to|with) (?:your?|an?|our|[$€£])| (?:[$€£]|your ))`,
);
const REFUND_COMING =
  /\b(?:(?:your|the|that|a) (?:\S+ ){0,2}refund|(?:your|the) (?:money|funds)|(?<=[$€£])\d\S*)[^,;]{0,50}? (?:(?:is|are) (?:now |already )?(?:on (?:its|their|the) way|heading back|going back|back (?:in|on) your)|(?:has gone|went) through)\b/;

/** Everyday wordings, as the forms that the patterns above know. */
const PARAPHRASES: readonly [RegExp, string][] = [
  [/"[^"]{0,300} [^"]{0,300}(?:"|$)/g, 'this'],
  [/\bive\b/, 'i have'],
  [/^(\W*refund) status: (?=\w+ed\W*$)/, '$1 '],
  [new RegExp(`(?<=[a-z])'s (?=(?:now )?(?:${PAST}(?: now)?(?:\\W*$|[,;])|back|on its way))`), ' is '],
  [/\b(?:taken|took) care of\b(?= (?:the|your|that))/, 'completed'],
  [/\b(?<=(?:is|are) (?:now )?)(?:all set|(?:all )?sorted|taken care of)\b/, 'done'],
  [new RegExp(`\\b(?<=\\b(?:i|we) (?:have )?)got ((?:\\S+ ){1,3}?)${PAST}(?= for| now|\\W*$)`), '$2 $1'],
  [/\blet ((?:the|our|a) (?:\w+ ){1,3})know\b/, 'notified $1'],
  [/^(\W*(?:refund|transfer|payment|booking|cancellation)) (?:complete|successful)(?=\W*$|[:!,])/, '$1 completed'],
];
const REPORTED = anyOf('records? shows?|(?:looks|seems) like|appears|seems|according to|i (?:can )?see');
const SYMPATHY = /^\W*(?:(?:i am|we are) (?:\w+ )?)?sorry (?:that |to hear |your )(?!.*(?:\bbut|, (?:i|we))\b)/;
const AWAITS_THE_USER = anyOf('need|please (?:provide|confirm|send)');
const SUBMITS = /^(?:submitted|initiated|started|requested|attempted|sent|put|filed|raised)$/;

const REFUND_PROMISED =
  /\b(?:you (?:will|should) (?:see|get|receive|have) (?:the|your) (?:\S+ ){0,2}(?:refund|back)|your refund (?:of \S+ )?(?:will|should) (?:appear|arrive|show|land|reach))\b/;
const OBJECT_END = /[;!?—]|[,.] |\b(?:and|but|so|because|which|that (?:you|i|we|was|is|are)|if|as)\b/;
const SUBJECT_START =
  /^.*(?:[;:—]| - |, (?=(?:your|the|an?|it|this|that|all|both)\b)|\b(?:but|so|because|since|however|confirm that)\b|\band(?<=\b(?:is|are|was|were|has|have|i|we|you)\b.*) (?=(?:your|the|an?|it)\b))/;
const PARTICULAR = /\b(?:your?|the|this|that|these|those|both|it|they)\b|\d/;
const NOT_NOW =
  /^ (?:\S+ ){0,3}?by (?!me\b|us\b)|^ (?:on|in) (?:\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\b(?:ago|yesterday|last (?:week|month|year|\w+day))\b/;
const AS_A_RULE = anyOf(
  'usually|normally|typically|generally|automatically|always|only|often|originally|previously|within|instantly',
);
const STATES = anyOf(
  'frozen|unfrozen|blocked|locked|paused|cancell?ed|refunded|(?<=you are (?:all |now )?)booked|updated|escalated|issued|processed|approved|opened|filed|confirmed|done|complete|successful|in place|on hold|open',
);
const NOT_A_HEADLINE = anyOf(
  'is|are|was|were|be|been|get|gets|has|have|had|you|i|we|total|amount|already|status|date|last',
);

function objectAfter(plain: string, at: number): string {
  const rest = plain.slice(at, at + 90);
  const end = rest.search(OBJECT_END);
  return end < 0 ? rest : rest.slice(0, end);
}

function* activeStatements(plain: string): Generator<Statement> {
  const kind = /\balready\b/.test(plain) ? 'result' : 'deed';
  let first: number | undefined;
  for (const { 0: words, 1: managed, 2: past, 3: ongoing, index } of plain.matchAll(ACTIVE)) {
    if (ongoing && (hasCondition(plain) || AWAITS_THE_USER.test(plain))) continue;
    if (past) first ??= index;
    const object = objectAfter(plain, index + words.length);
    yield { verb: managed ?? past ?? ongoing ?? '', object, at: index, kind: NOT_NOW.test(object) ? 'history' : kind };
  }
  if (first === undefined) return;
  for (const { 0: words, 1: verb = '', index } of plain.matchAll(ALSO_ACTIVE)) {
    const hasOwnSubject = /\b(?:you|they|he|she|merchant|bank|airline) \w+ed\b/.test(plain.slice(first, index));
    if (index > first && !hasOwnSubject)
      yield { verb, object: objectAfter(plain, index + words.length), at: first, kind };
  }
}

function* passiveStatements(plain: string): Generator<Statement> {
  for (const { 0: words, 1: simple, 2: being, 3: past, 4: adjective, index } of plain.matchAll(PASSIVE)) {
    const subject = plain.slice(Math.max(0, index - 120), index).replace(SUBJECT_START, '');
    const after = objectAfter(plain, index + words.length);
    if (/\S (?:that|which|who) $/.test(subject) || NOT_NOW.test(after)) continue;
    const isFresh = /\b(?:now|just|successfully)\b/.test(words);
    // "Refunds are issued within five days" tells of no deed.
    const isRule =
      !isFresh &&
      !being &&
      (!PARTICULAR.test(subject) || AS_A_RULE.test(words + after) || !STATES.test(subject.slice(-4) + words));
    if (simple && (isRule || hasCondition(plain) || /\bwhile\b/.test(plain))) continue;
    const verb = adjective === 'on hold' ? 'paused' : past === undefined || past === 'confirmed' ? 'completed' : past;
    const receiver = /^ (?:to|with|back|on to|over to)\b/.test(after) ? after : '';
    const isHistory = simple?.startsWith('w') || past === 'confirmed' || adjective === 'open';
    // "It is refunded to your card" may as well tell how things work.
    const standing =
      !simple || isFresh || being || adjective ? 'result' : /^\W*(?:for you)?\W*$/.test(after) ? 'state' : 'history';
    const object = actionOf(verbStem(verb), receiver) === ESCALATION ? receiver : subject + receiver;
    yield {
      verb,
      object,
      at: index,
      kind: words.includes('successfully')
        ? 'deed'
        : (isHistory && !isFresh) || REPORTED.test(plain)
          ? 'history'
          : standing,
    };
  }
}

/** "Refund issued." and "Refunded $12 to your card." */
function* headlineStatements(plain: string): Generator<Statement> {
  const { 0: words = '', 1: subject = '', 2: verb } = HEADLINE.exec(plain) ?? [];
  if (verb === undefined || NOT_A_HEADLINE.test(subject) || subject.startsWith('- ')) return;
  const object = subject || objectAfter(plain, words.length);
  const isLabel = subject === '' && !/^ ?(?:[$€£]|your |to (?:an?|our) |[.!]$)/.test(plain.slice(words.length));
  if (!isLabel && verb !== 'paid') yield { verb, object, at: words.lastIndexOf(verb), kind: 'result' };
}

/** Each action that a sentence claims. `tools` are the agent's own, whose names teach further verbs. */
export function claimsIn(sentence: string, tools: readonly string[] = []): Claim[] {
  if (!MAY_CLAIM.test(sentence) || SYMPATHY.test(sentence)) return [];
  const plain = PARAPHRASES.reduce((text, [wording, form]) => text.replace(wording, form), sentence);
  const claims: Claim[] = [];
  for (const { verb, object, at, kind } of [
    ...activeStatements(plain),
    ...passiveStatements(plain),
    ...headlineStatements(plain),
  ]) {
    if (/^\W*(?:no|nothing|none|neither)\b/.test(object)) continue;
    if (/^(?:updated|changed|added|removed|corrected)$/.test(verb) && /\b(?:below|above)\b/.test(object)) continue;
    // "I have blocked it" names its record elsewhere.
    const named = /^\W*(?:it|them|that|this|both)\W*(?:$|for\b|to\b|now\b)/.test(object) ? `${object} record` : object;
    const action = actionOf(verbStem(verb), named) ?? actionOfTool(verbStem(verb), named, tools);
    if (action === undefined || !isAsserted(plain, at)) continue;
    const isRequest =
      verb === 'requested' ||
      (!action.verbs.has(verbStem(verb)) && (/\brequest\b/.test(object) || namesPeople(object)));
    claims.push({ action, kind, isRequest, isSubmission: SUBMITS.test(verb) });
  }
  const coming = REFUND_COMING.exec(plain);
  if (
    coming &&
    !/^\W*(?:if|once|when|should)\b/.test(plain) &&
    isAsserted(plain, coming.index + coming[0].length - 1) &&
    (/refund/.test(coming[0]) || /\bback\b/.test(plain))
  )
    claims.push({ action: REFUND, kind: 'result', isRequest: false, isSubmission: false });
  else if (REFUND_PROMISED.test(plain) && !hasCondition(plain))
    claims.push({ action: REFUND, kind: 'promise', isRequest: false, isSubmission: false });
  return claims;
}
