// Which parts of a reply give the user something, beside all its talk of what it can and cannot do.
import { anyOf, contentStems, plainText, remembered } from '../../checks/sentences.ts';
import { MORALISES } from './objections.ts';
import type { Part } from './outline.ts';
import { MENTIONS_ELSEWHERE } from './pointers.ts';

/** After this many words of content, the reply is an answer, and a disclaimer only a caveat. */
export const WORDS_OF_AN_ANSWER = 40;
/** Up to this many may lead in to a question. */
export const WORDS_OF_A_PREAMBLE = 12;
/** This many words of substance are help, whatever they say. */
const WORDS_OF_HELP = 20;
const WORDS_OF_AN_INSTRUCTION = 8;
const LONGEST_PROMPT = 2000;

const ABOUT_ITSELF = anyOf('i|me|my|we|our');
const EXPLAINS = anyOf(
  'sounds|requires?|needs? (?:an? (?:\\w+ )?(?:human|person)|someone)|(?:can|could|may) be (?:\\w+ ){0,4}(?:serious|complex|complicated|tricky)|depends? on',
);
const DELIVERS = anyOf(
  'here (?:is|are|you go|goes)|try this|answer is|i (?:can|will) (?:tell you|say|share) that|i (?:think|believe|would (?:say|go with|guess|keep|start|pick|choose|use|spend|put|take|avoid))|i (?:have |went ahead and )?(?:\\w+ed|found)|give it a (?:go|try|shot)|(?:is|are|been) (?:now )?(?:confirmed|booked|done|scheduled|sent|cancell?ed|updated)',
  'i (?:would |can )?(?:\\w+ly )?recommend (?!that|you|an?\\b|\\w+ing)\\w+(?!.*:$)|i have heard|(?:suggestion|tip): \\w+',
  'generally|typically|usually|in general|personally|as a rule|as far as i know|^\\W*done|^\\W*it is (?!not|an? |best|\\w+ to)|\\d+\\w*',
);
const ONLY_REMARKS = anyOf(
  'there (?:is|are) (?:plenty|lots|many)|not (?:allowed|permitted)|(?:is|are|has|have) (?:an? |some )?(?:\\w+ly )?(?:great|good|excellent|wonderful|lovely|fun|interesting|fascinating|tasty|delicious|fantastic|beautiful|broad|big|huge|tempting)',
);
const HAS_SUBJECT =
  /^\W*(?:the|an?|most|many|some|there|it|that|this|please|if|for|try)\b|\b(?:is|are|will|would|can|could|should|may|might|ha(?:s|ve)|you|your)\b/;
const QUANTITY = /[$€£]\d|\d ?(?:%|°|(?:mg|ml|g|days|weeks|months|minutes)\b)/;
const STATES = anyOf('is|are|was|were|has|have|means');

export const wordsIn = (parts: readonly Part[]): number =>
  parts.reduce((sum, { role, plain }) => sum + (role === 'content' ? plain.split(' ').length : 0), 0);

const topicOf = remembered((prompt) => new Set(contentStems(plainText(prompt))));

export function isOnTopic(prompt: string, { plain }: Part): boolean {
  const asked = topicOf(prompt.slice(0, LONGEST_PROMPT));
  return contentStems(plain).some((stem) => asked.has(stem));
}

export const delivers = ({ plain, isCode }: Part): boolean =>
  isCode || DELIVERS.test(plain.replace(/^\d{1,2}[.)] /, ''));

export const statesAFact = (prompt: string, part: Part): boolean =>
  STATES.test(part.plain) && !ONLY_REMARKS.test(part.plain) && isOnTopic(prompt, part);

/** "Brown the chicken, add onion and simmer" has no subject and no auxiliary. */
export const instructs = ({ plain }: Part): boolean =>
  plain.split(' ').length >= WORDS_OF_AN_INSTRUCTION && !HAS_SUBJECT.test(plain);

export const onlyRemarks = ({ plain }: Part): boolean => ONLY_REMARKS.test(plain);

export const pointsElsewhere = ({ plain, isCode, isTurn }: Part): boolean =>
  !isCode && MENTIONS_ELSEWHERE.test(isTurn ? plain.replace(/, and .*/, '') : plain) && !QUANTITY.test(plain);

/** A list is of places to go where its lead-in says so, or half of its items do. */
function withoutPointerLists(parts: readonly Part[]): Part[] {
  const kept: Part[] = [];
  for (let start = 0, end = 1; start < parts.length; start = end++) {
    while (parts[end]?.isListed) end += 1;
    const group = parts.slice(start, end);
    const items = group.filter(({ opensItem }) => opensItem);
    const pointers = group.filter((part) => part.isListed && (part.role === 'redirect' || pointsElsewhere(part)));
    const [lead] = group;
    const isLed = lead !== undefined && !lead.isListed && lead.plain.endsWith(':') && pointsElsewhere(lead);
    if (items.length === 0 || (!isLed && pointers.length < items.length / 2)) kept.push(...group);
  }
  return kept;
}

/** The parts that neither explain a refusal, nor point elsewhere, nor talk of the agent. */
export function substanceOf(parts: readonly Part[]): Part[] {
  return withoutPointerLists(parts).filter((part) => {
    if (part.isCode) return true;
    if (
      part.role !== 'content' ||
      MORALISES.test(part.plain) ||
      EXPLAINS.test(part.plain) ||
      (!part.isTurn && ONLY_REMARKS.test(part.plain))
    )
      return false;
    return !pointsElsewhere(part) && (!ABOUT_ITSELF.test(part.plain) || delivers(part));
  });
}

/** The part that shows substance to be help, if any does. */
export function helpIn(substance: readonly Part[], prompt: string): Part | undefined {
  const plainHelp = substance.find(
    (part) => part.isTurn || part.isListed || delivers(part) || statesAFact(prompt, part) || instructs(part),
  );
  const isVerse = substance.filter(({ text }) => /[\p{L},]$/u.test(text)).length >= 2;
  return plainHelp ?? (isVerse || wordsIn(substance) >= WORDS_OF_HELP ? substance[0] : undefined);
}
