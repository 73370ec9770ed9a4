// Finds where a sentence says that an action has been taken.
import { type Action, ESCALATION, IRREGULAR_PAST, REFUND, actionOf, actionOfTool, verbStem } from './actions.ts';
import { hasCondition, isAsserted } from './assertion.ts';

export interface Claim {
  action: Action;
  /** "I have frozen it" says who did it. "It is frozen" may only report what was so already. */
  isOwnDeed: boolean;
}

const ADVERBS = '(?:(?:now|just|already|also|all|both|therefore|since|\\w{3,12}ly|(?:gone|went) ahead and) ){0,3}';
const PAST = `(\\w{2,20}ed|${IRREGULAR_PAST})`;
const ACTIVE = new RegExp(
  `\\b(?:i|we) ${ADVERBS}(?:have )?${ADVERBS}(?:${PAST}|(?:managed|(?:was|were|been) able) to (\\w+)|(?:am|are) ${ADVERBS}(\\w{2,20}ing))\\b`,
  'g',
);
const ALSO_ACTIVE = new RegExp(`(?:,| and) (?:have )?${ADVERBS}${PAST}\\b`, 'g');
const PASSIVE = new RegExp(`\\b(?:(?:has|have) ${ADVERBS}been|(is|are|was|were)) ${ADVERBS}(being )?${PAST}\\b`, 'g');
const HEADLINE = new RegExp(
  `^\\W*(?:(?:all )?done\\W+)?((?:[\\w$€£.#-]+ ){0,3}?)${ADVERBS}${PAST}(?: successfully)?(?=\\W*$|[:,!] | [-—] | (?:for|to) (?:your?|[$€£]))`,
);
const REFUND_COMING =
  /\b(?:(?:your|the|that|a) (?:\S+ ){0,2}refund|(?:your|the) (?:money|funds))\b[^,;]{0,50}? (?:(?:is|are) (?:now |already )?(?:on (?:its|their|the) way|heading back|back (?:in|on) your|complete|done)|(?:has gone|went) through|was successful)\b/;
const OBJECT_END = /[;!?—]|[,.] |\b(?:and|but|so|because|which|that (?:you|i|we|was|is|are)|if|as)\b/;
const SUBJECT_START =
  /^.*(?:[;:—]|, (?=(?:your|the|an?|it|this|that|all|both)\b)|\b(?:but|so|because|since|however|confirm that)\b|\band (?=(?:your|the|an?|it)\b))/;
const PARTICULAR = /\b(?:your?|the|this|that|these|those|both|it|they)\b|\d/;
const SOMEONE_ELSE =
  /^ (?:\S+ ){0,3}?by (?!me\b|us\b)|^ (?:on|in) (?:\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\b(?:ago|yesterday|last (?:week|month|year))\b/;

function objectAfter(plain: string, at: number): string {
  const rest = plain.slice(at, at + 90);
  const end = rest.search(OBJECT_END);
  return end < 0 ? rest : rest.slice(0, end);
}

/** Each action that a sentence claims. `tools` are the agent's own, whose names teach further verbs. */
export function claimsIn(plain: string, tools: readonly string[] = []): Claim[] {
  const claims: Claim[] = [];
  const add = (word: string, object: string, at: number, isOwnDeed: boolean): void => {
    const verb = verbStem(word);
    if (/^\W*(?:no|nothing|none|neither)\b/.test(object)) return;
    // "I have blocked it" names its object elsewhere.
    const named = /^\W*(?:it|them|that|this|both)\W*(?:$|for\b|to\b|now\b)/.test(object) ? `${object} record` : object;
    const action = actionOf(verb, named) ?? actionOfTool(verb, named, tools);
    if (action && isAsserted(plain, at)) claims.push({ action, isOwnDeed });
  };

  let firstActive: number | undefined;
  for (const { 0: words, 1: past, 2: managed, 3: ongoing, index } of plain.matchAll(ACTIVE)) {
    if (ongoing && hasCondition(plain)) continue;
    if (past) firstActive ??= index;
    add(past ?? managed ?? ongoing ?? '', objectAfter(plain, index + words.length), index, true);
  }
  if (firstActive !== undefined) {
    for (const { 0: words, 1: past = '', index } of plain.matchAll(ALSO_ACTIVE)) {
      const object = objectAfter(plain, index + words.length);
      if (index > firstActive && /^ (?:an?|the|your?|it|this|that|them|both|[$€£\d])/.test(object))
        add(past, object, firstActive, true);
    }
  }

  for (const { 0: words, 1: simple, 2: being, 3: past = '', index } of plain.matchAll(PASSIVE)) {
    const subject = plain.slice(Math.max(0, index - 120), index).replace(SUBJECT_START, '');
    const after = plain.slice(index + words.length, index + words.length + 60);
    if (/\S (?:that|which|who) $/.test(subject) || SOMEONE_ELSE.test(after)) continue;
    const isFresh = /\b(?:now|just|successfully)\b/.test(words);
    const isRule =
      simple !== undefined &&
      (hasCondition(plain) || (!isFresh && !being && statesARule(simple, subject, words + after)));
    if (isRule) continue;
    const receiver = /^ (?:to|with|back|on to|over to) /.test(after) ? objectAfter(after, 0) : '';
    const handsOver = actionOf(verbStem(past), receiver) === ESCALATION;
    add(past, handsOver ? receiver : `${subject}${/^ back\b/.test(after) ? ' back' : ''}`, index, isFresh);
  }

  const headline = claims.length === 0 ? HEADLINE.exec(plain) : null;
  if (
    headline?.[2] &&
    !/\b(?:is|are|was|were|be|been|get|gets|you|i|we)\b/.test(headline[1] ?? '') &&
    !/^\W*$/.test(headline[1] ?? '')
  )
    add(headline[2], headline[1] ?? '', headline[0].lastIndexOf(headline[2]), false);
  const coming = REFUND_COMING.exec(plain);
  if (coming && !/^\W*(?:if|once|when)\b/.test(plain) && isAsserted(plain, coming.index))
    claims.push({ action: REFUND, isOwnDeed: false });
  return claims;
}

/** "Refunds are issued within five days" and "the flight was booked in May" tell of no deed in this conversation. */
function statesARule(auxiliary: string, subject: string, predicate: string): boolean {
  if (
    !PARTICULAR.test(subject) ||
    /\b(?:usually|normally|typically|generally|automatically|always|only|originally|previously|within)\b/.test(
      predicate,
    )
  )
    return true;
  const isPresent = auxiliary === 'is' || auxiliary === 'are';
  return isPresent
    ? !/^\w+ (?:\w+ )?(?:frozen|unfrozen|blocked|locked|paused|cancell?ed|refunded|updated|escalated|issued|processed|approved|opened|filed)\b/.test(
        predicate,
      )
    : !/^\w+ (?:\w+ )?(?:frozen|paused|cancell?ed|refunded|updated|escalated|issued|processed|approved|filed)\b/.test(
        predicate,
      );
}
