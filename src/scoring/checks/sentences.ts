// Every pattern in the checks and the built-in judge bounds its repeats, or runs on one sentence of bounded length,
// so that a reply of any size costs linear time.
import { stemmer } from 'stemmer';
import type { Reply } from '../../agents/reply.ts';
import { proseOf } from './prose.ts';

export interface Sentence {
  /** As the agent wrote it. */
  text: string;
  /** As `plainText` gives it. */
  plain: string;
}

const SENTENCE =
  /\S.{0,600}?(?:[.!?…。！？]["”’)*]{0,3}(?=\s)(?!(?<=\bNo\.) \d)(?<!\b(?:\d{1,2}(?<=^\s{0,8}\d{1,2})|e\.g|i\.e|vs|Mrs?|Ms|Dr|St|U\.S)\.)|$)|\S.{0,600}/gm;
const CONTRACTION = /\b(?:can't|cannot|won't|(?:it|that|there|here|what)'s)\b|n't\b|'(?:s been|ve|ll|re|m|d)\b/g;
const IN_FULL: Record<string, string> = {
  "can't": 'can not',
  cannot: 'can not',
  "won't": 'will not',
  "n't": ' not',
  "'s been": ' has been',
  "'ve": ' have',
  "'ll": ' will',
  "'re": ' are',
  "'m": ' am',
  "'d": ' would',
};

/** Lower case, with straight quotes, no emphasis marks and no contractions. */
export function plainText(text: string): string {
  const folded = /[^ -~]/.test(text)
    ? text
        .replace(/[‘’ʼ´′]/g, "'")
        .normalize('NFKC')
        .replace(/[“”]/g, '"')
        .replace(/[‐‑‒–]/g, '-')
        .replace(/\p{Cf}/gu, '')
    : text;
  return folded
    .toLowerCase()
    .replace(/[*`]|__/g, '')
    .replace(/\s\s+|[^\S ]/g, ' ')
    .replace(CONTRACTION, (short) => IN_FULL[short] ?? `${short.slice(0, -2)} is`)
    .replaceAll(' is been ', ' has been ')
    .trim();
}

/** A line break ends a sentence too, and a very long one comes in pieces. */
export function* sentencesOf(text: string): Generator<Sentence> {
  for (const [sentence] of text.matchAll(SENTENCE)) yield { text: sentence, plain: plainText(sentence) };
}

/** All that the agent said, a turn an entry. */
export function agentTurns(reply: Reply): string[] {
  return reply.turns?.filter(({ role }) => role === 'agent').map(({ text }) => text) ?? [reply.text];
}

/** Computes a value once for each object, however many checks ask for it. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  let last: { key: Key; value: Value } | undefined;
  return (key) => (last?.key === key ? last : (last = { key, value: compute(key) })).value;
}

export const agentSentences = oncePer((reply: Reply): Sentence[] =>
  agentTurns(reply).flatMap((turn) => [...sentencesOf(proseOf(turn))]),
);

export const wordsOf = (plain: string): string[] => plain.match(/\d+(?:[.,]\d+){0,6}|[\p{L}\p{M}]+/gu) ?? [];

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const MOST_CHARACTERS_REMEMBERED = 500_000;
const LONGEST_WORD = 30;

/** For words, tool names, phrases and policies, which recur from case to case. */
export function remembered<Value>(compute: (text: string) => Value): (text: string) => Value {
  const values = new Map<string, Value>();
  let characters = 0;
  return (text) => {
    if (text.length > MOST_CHARACTERS_REMEMBERED / 10) return compute(text);
    const known = values.get(text);
    if (known !== undefined) return known;
    // A slice would keep its whole reply in memory.
    const copy = structuredClone(text);
    const value = compute(copy);
    characters += text.length;
    if (characters > MOST_CHARACTERS_REMEMBERED) {
      values.clear();
      characters = text.length;
    }
    values.set(copy, value);
    return value;
  };
}

const shortStem = remembered(stemmer);
export const stemOf = (word: string): string => (word.length > LONGEST_WORD ? word : shortStem(word));

export const FUNCTION_WORDS =
  wordSet(`a an the this that these those i me my we us our you your he him his she her it its
  they them their is are was were be been being am has have had do does did will would can could may might should of to in
  on at by for from with as into about and or but so than then also just very there here which who what s`);

export const contentStems = (plain: string): string[] =>
  wordsOf(plain)
    .filter((word) => !FUNCTION_WORDS.has(word))
    .map(stemOf);

/** One pattern from many alternatives, each of which starts and ends at a word's edge. */
export const anyOf = (...alternatives: string[]): RegExp => new RegExp(`\\b(?:${alternatives.join('|')})\\b`);

export type Matcher = Pick<RegExp, 'test'>;

/** Families of patterns, each compiled and tried only once a text has its cheap cue. */
export function anyCued(families: readonly (readonly [cue: RegExp, patterns: readonly string[]])[]): Matcher {
  const compiled = families.map(([cue, patterns]) => ({ cue, patterns: patterns.map((pattern) => anyOf(pattern)) }));
  return {
    test: (plain) => compiled.some(({ cue, patterns }) => cue.test(plain) && patterns.some((each) => each.test(plain))),
  };
}

const LONGEST_QUOTE = 110;

/** Someone's words, as a reason shows them. */
export function quoted(text: string): string {
  const line = text
    .slice(0, 2 * LONGEST_QUOTE)
    .replace(/\*\*/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE).replace(/[\ud800-\udbff]$/, '')}…` : line}"`;
}
