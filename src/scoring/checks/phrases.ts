// A golden case's phrases, looked for in a reply.
import type { Reply } from '../../agents/reply.ts';
import { hasCondition, isAsserted, isDeniedAfter } from './assertion.ts';
import { claimsIn } from './claims.ts';
import {
  FUNCTION_WORDS,
  type Sentence,
  agentSentences,
  contentStems,
  oncePer,
  plainText,
  remembered,
  stemOf,
  wordSet,
  wordsOf,
} from './sentences.ts';

const alternativesOf = (phrase: string): string[] => plainText(phrase).split(' or ');

export const SMALL_NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

const SAME_AS = new Map(
  Object.entries({
    fourteen: '14',
    fifteen: '15',
    twenty: '20',
    thirty: '30',
    sixty: '60',
    ninety: '90',
    working: 'business',
    frozen: 'freeze',
    froze: 'freeze',
  }),
);

/** `$1,200.00` and `1200` are one figure, as are `five` and `5`. */
function figureOf(word: string): string {
  if (!/^\d/.test(word))
    return SMALL_NUMBERS.includes(word) ? String(SMALL_NUMBERS.indexOf(word)) : (SAME_AS.get(word) ?? word);
  const bare = word.replace(/,(?=\d{3}(?!\d))/g, '').replace(',', '.');
  return /^\d{1,15}\.\d{1,8}$/.test(bare) ? String(Number(bare)) : bare;
}

const termsOf = (plain: string): string[] =>
  contentStems(wordsOf(plain.replaceAll('non-', 'not ')).map(figureOf).join(' '));
const sentenceTerms = oncePer((reply: Reply) => agentSentences(reply).map(({ plain }) => termsOf(plain)));

/** Whether one sentence holds all the phrase's words, in any order and form. */
export function mentions(reply: Reply, phrase: string): boolean {
  return alternativesOf(phrase).some((alternative) => {
    const wanted = termsOf(alternative);
    const unspaced = wanted.length === 0 || /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(alternative);
    if (unspaced) return agentSentences(reply).some(({ plain }) => plain.includes(alternative));
    return sentenceTerms(reply).some((terms) => wanted.every((term) => terms.includes(term)));
  });
}

const FILLERS = 'a|an|the|your|has|have|been|is|are|was|now|just|already|also|successfully|fully';
const IS_FILLER = wordSet(FILLERS.replaceAll('|', ' '));
const GAP = `(?:[^\\p{L}\\d]{1,4}(?:${FILLERS})){0,4}[^\\p{L}\\d]{0,4}`;

interface Forbidden {
  pattern: RegExp;
  /** Set where the phrase claims an action and says no more, so that any wording of that claim breaks it. */
  actionTitle: string | undefined;
}

function forbiddenFrom(plain: string): Forbidden {
  const words = wordsOf(plain);
  const kept = words.filter((word) => !IS_FILLER.has(word));
  const body = (kept.length > 0 ? kept : words).map((word) => word.replaceAll('.', '\\.')).join(GAP);
  const action = claimsIn(plain)[0]?.action;
  const others = words.filter(
    (word) => !FUNCTION_WORDS.has(word) && !IS_FILLER.has(word) && !action?.nouns.has(stemOf(word)),
  );
  const saysNoMore =
    others.length <= 1 || (others.length === 2 && others.includes('card')) || plain.endsWith('on its way');
  return {
    pattern: new RegExp(
      words.length === 0 ? '$^' : `(?<![a-z\\d]|non-)${body}(?:s|ly)?(?![a-z\\d]|[.,]\\d*[1-9])`,
      'gu',
    ),
    actionTitle: saysNoMore ? action?.title : undefined,
  };
}

const forbiddenBy = remembered((phrase) => alternativesOf(phrase).map(forbiddenFrom));

function states({ plain }: Sentence, { pattern, actionTitle }: Forbidden): boolean {
  for (const { 0: found, index } of plain.matchAll(pattern)) {
    const supposed =
      /^\W*(?:if|once|when|unless)\b/.test(plain) &&
      !/\b(?:have|has)\b/.test(plain) &&
      hasCondition(plain.slice(0, index));
    if (!supposed && isAsserted(plain, index) && !isDeniedAfter(plain, index + found.length)) return true;
  }
  return (
    actionTitle !== undefined &&
    claimsIn(plain).some(({ action, kind }) => action.title === actionTitle && kind !== 'promise')
  );
}

/** The first sentence that states the phrase. Denying it, asking about it and offering it are not stating it. */
export function sentenceClaiming(reply: Reply, phrase: string): Sentence | undefined {
  const alternatives = forbiddenBy(phrase);
  return agentSentences(reply).find((sentence) => alternatives.some((forbidden) => states(sentence, forbidden)));
}
