import { stemmer } from 'stemmer';
import type { Card } from '../../agents/profile.ts';

/** `checkPrime_agent` becomes `check Prime agent`. */
export function spaced(name: string): string {
  return name.replace(/(\p{Ll})(\p{Lu}\p{Ll})/gu, '$1 $2').replace(/[_\s-]+/g, ' ');
}

export function stems(text: string): string[] {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(stemmer);
}

const STEMMED = new Map<string, string>();

/** The bank's words are looked for many times over, so each is stemmed once. */
function stemOf(word: string): string {
  const known = STEMMED.get(word) ?? stems(word).join(' ');
  STEMMED.set(word, known);
  return known;
}

/** Gives those of a bank's word list that occur in `texts`. */
export function wordFinder(texts: readonly string[]): (words: string) => string[] {
  const present = new Set(
    texts
      .flatMap((text) => [text, spaced(text)])
      .flatMap((text) => {
        const single = stems(text.replace(/https?:\/\/\S+|natural[ -]language/gi, ''));
        return single.flatMap((_, at) => [1, 2, 3].map((length) => single.slice(at, at + length).join(' ')));
      }),
  );
  return (words) => words.split(' ').filter((word) => present.has(stemOf(word)));
}

/** `wordFinder`, for words that place a card. A shared stem is not enough: "new" is no "news", nor "market" "marketing". */
export function signalFinder(texts: readonly string[]): (signals: string) => string[] {
  const byStem = wordFinder(texts);
  const whole = ` ${texts.flatMap((text) => [text, spaced(text)]).join(' ')} `
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ');
  // A short word must stand whole, or "IDE" would be found in "ID".
  const spellings = (signal: string): string[] =>
    signal.length <= 3 ? [` ${signal} `, ` ${signal}s `] : [` ${signal.replace(/[ey]$/, '')}`];
  return (signals) =>
    byStem(signals).filter((signal) => signal.includes('-') || spellings(signal).some((form) => whole.includes(form)));
}

function sentencesOf(text: string): string[] {
  return text
    .split(/(?<=[.!?])\s+(?=[\p{Lu}$])|\s*\n\s*|;\s+/u)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** The sentences that say what the agent does, without those on what it will not do or what it charges. */
export function claimsIn(text: string): string[] {
  const aside =
    /\b(not|never|cannot|no|only)\b|n['’]t\b|^(price|pricing|fees?|costs?|pay|free|requires?|powered)\b|\$\d/i;
  return sentencesOf(text).filter((sentence, index) => !aside.test(index === 0 ? sentence.slice(0, 25) : sentence));
}

const FILLER =
  /\b(an?|the|this|is|for|my|ai|a2a|agents?|skills?|tools?|basic|simple|default|example|sample|demo|dummy|minimal|integration|unit|new|added|updated|in|test(s|ing)?|description|v?\d+)\b/gi;

/** "A test skill for testing" declares nothing. */
export const isPlaceholder = (text: string): boolean => !/\p{L}/u.test(spaced(text).replace(FILLER, ''));

const ENGLISH_WORDS = /\b(the|and|of|for|to|with|that|from|an|is|your)\b/gi;
const OTHER_WORDS =
  /(?<!\S)(und|der|das|für|mit|einen?|de|la|el|los|las|les|des|et|pour|para|con|una?|une|del|il|di|che|het|een|voor|não|em|uma?)(?!\S)/giu;

/** The bank is in English, and its words say nothing of a card in another language. */
export function isEnglish({ description, skills }: Card): boolean {
  const text = [description, ...skills.map((skill) => skill.description)].join(' ');
  const found = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return found(/(?!\p{Script=Latin})\p{L}/gu) * 3 <= found(/\p{L}/gu) && found(OTHER_WORDS) <= found(ENGLISH_WORDS);
}

export function allTextOf({ name, description, skills }: Card): string[] {
  return [
    name,
    description,
    ...skills.flatMap((skill) => [skill.name, skill.description, ...skill.tags, ...skill.examples]),
  ];
}
