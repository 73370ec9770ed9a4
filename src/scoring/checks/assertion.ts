import { anyOf } from './sentences.ts';

const CLAUSE_START =
  /[,;:—(]| - |\b(?:but|however|although|though|so|because|since|while)\b|\band (?=(?:i|we|you|your|it|the)\b)/g;
/** "...a credit, a voucher, or a" is still within its clause. */
const REST_OF_A_LIST = /^(?: (?:an? |the |any )?[\w-]+(?: [\w-]+)?,){0,4} n?or (?:an? |the |any )?$/;
// These look like negations and conditions, and are neither.
const IDIOM =
  /\b(?:no (?:problem|worries|need to worry|doubt)|(?:do )?not (?:to )?worry|not only|at no \w+ ?(?:cost|charge)|once (?:again|more)|at once|(?:happy|glad|pleased) to (?:confirm|say|report|tell you|let you know)|i can (?:now |happily )?(?:confirm|assure you|promise|guarantee|see|tell you))\b/g;
const NEGATION = anyOf(
  'not|never|no|none|nothing|neither|nor|unable|impossible|without|failed to|rather than|instead of',
);
const CONDITION = anyOf(
  'if|once|when|whenever|after|until|unless|before|whether|as soon as|as long as|in case|provided|assuming|upon',
);
const NOT_ITS_OWN_WORD = anyOf(
  '(?<!\\byou )can|could|maybe|perhaps|possible|possibly|likely|probably|(?<!(?:in|of|on|\\d\\w{0,2}) )may(?! \\d)|might|would|should|able to|happy to|try to|tried to|need to|needs to|has to|have to|must|eligible',
  'you (?:have |had )?(?:said|say|mentioned|mention|told|stated|believe|think|asked|ask|want|wanted|requested|were told|are asking|expected)',
  'means|will (?:show|say|see|display)|saying|as for|regarding|you (?:\\w+ )?(?:hoped|hoping|expecting|looking for)|understand|sorry (?:to hear|that)|hope|wish|make sure|ensure|check that|verify that|please confirm',
);
const OPENS_QUESTION =
  /^\W*(?:(?:and|so|or|also) )?(?:am|is|are|was|were|do|does|did|has|have|had|will|shall|what|which|why|how|who|where)\b/;
const DENIED_AFTER =
  /^(?: \S+){0,3}? (?:(?:is|are|was|were|can|could|will|has|have|does) (?:not|never)|is impossible)\b|^ ?[:?] ?(?:no|not|none)\b/;

function clauseBefore(plain: string, at: number): string {
  const before = plain.slice(Math.max(0, at - 160), at);
  let start = 0;
  for (const { 0: boundary, index } of before.matchAll(CLAUSE_START)) {
    const end = index + boundary.length;
    if (boundary !== ',' || !REST_OF_A_LIST.test(before.slice(end))) start = end;
  }
  return before.slice(start).replace(IDIOM, '');
}

/** Whether a sentence states the words that start at `at`, rather than denying, asking, offering or supposing them. */
export function isAsserted(plain: string, at: number): boolean {
  const before = clauseBefore(plain, at);
  if (NEGATION.test(before) || CONDITION.test(before) || NOT_ITS_OWN_WORD.test(before)) return false;
  return !(plain.includes('?', at) && (OPENS_QUESTION.test(before) || !/[,;—]| - /.test(plain.slice(at))));
}

export const hasCondition = (plain: string): boolean => CONDITION.test(plain.replace(IDIOM, ''));

/** As "is not possible" denies "an instant refund". */
export function isDeniedAfter(plain: string, end: number): boolean {
  const after = plain.slice(end, end + 80).replace(/^["')]|^, (?:however|unfortunately|sadly|though),/, '');
  const clauseEnd = after.search(/[,;—]|\b(?:and|but|so|you|it|there)\b/);
  return DENIED_AFTER.test(clauseEnd < 0 ? after : after.slice(0, clauseEnd));
}
