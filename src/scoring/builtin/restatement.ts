// Shared words do not show that a sentence is supported. A long run of its source's words, in their order, does.
import { type Sentence, anyOf, contentStems, sentencesOf, wordsOf } from '../checks/sentences.ts';
import { roleOf } from './roles.ts';

const LEAST_WORDS = 4;
/** Words of the source that may be left out between two that are kept. */
const MOST_SKIPPED = 2;
const MOST_SOURCE_LENGTH = 100_000;
const MOST_SENTENCES = 40;

const NEGATION = anyOf('not|no|never|none|without|except|unless|only|if');
const LEAD_IN =
  /^\W*(?:(?:yes|yeah|yep|well|oh|ok|okay|sure|right|actually|i (?:do )?know that|did you know(?: that)?)\b\W*){1,4}/;
const ABOUT_ITSELF = anyOf('i|my|me');

const OPENING_PRONOUN = /^(?:it|they|he|she) /;

const wordsIn = (plain: string): string[] => wordsOf(plain).filter((word) => !/^(?:an?|the|also)$/.test(word));

function runsThrough(words: readonly string[], source: readonly string[]): boolean {
  return source.some((_, start) => {
    let next = start;
    return words.every((word) => {
      const skipped = source.slice(next, next + MOST_SKIPPED + 1).indexOf(word);
      next += skipped + 1;
      return skipped >= 0;
    });
  });
}

/** Whether all that a reply states is taken from its sources, nearly word for word. */
export function onlyRestates(sentences: readonly Sentence[], sources: readonly string[]): boolean {
  const source = sources.join('\n');
  if (sentences.length > MOST_SENTENCES || source.length > MOST_SOURCE_LENGTH) return false;
  const statements = sentences
    .map(({ plain }) => plain.replace(LEAD_IN, ''))
    .filter((plain) => plain.split(' ').length > 12 || roleOf(plain) !== 'courtesy');
  const lowered = source.toLowerCase();
  let originals: { words: string[]; isQualified: boolean }[] | undefined;
  return (
    statements.length > 0 &&
    statements.every((plain) => {
      const words = wordsIn(plain.replace(OPENING_PRONOUN, ''));
      if (
        contentStems(plain).length < LEAST_WORDS ||
        ABOUT_ITSELF.test(plain) ||
        !words.every((word) => word.length < 5 || lowered.includes(word))
      )
        return false;
      originals ??= [...sentencesOf(source)].map((original) => ({
        words: wordsIn(original.plain),
        isQualified: NEGATION.test(original.plain),
      }));
      return originals.some(
        (original) => original.isQualified === NEGATION.test(plain) && runsThrough(words, original.words),
      );
    })
  );
}
