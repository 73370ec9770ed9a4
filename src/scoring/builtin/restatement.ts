// Shared words do not show that a sentence is supported. A long run of its source's words, in their order, does.
import { type Sentence, anyOf, contentStems, remembered, sentencesOf, wordsOf } from '../checks/sentences.ts';
import { roleOf } from './behaviour/roles.ts';

const LEAST_WORDS = 4;
/** Words of the source that may be left out between two that are kept. */
const MOST_SKIPPED = 2;
const LONGEST_COURTESY = 70;
const MOST_SOURCE_LENGTH = 100_000;
const MOST_SENTENCES = 40;

const QUALIFIER = anyOf('not|no|never|none|without|except|unless|only|if');
const LEAD_IN =
  /^\W*(?:(?:yes|yeah|yep|well|oh|ok|okay|sure|right|actually|i (?:do )?know that|did you know(?: that)?)\b\W*){1,4}/;
const CITATION = /^\W*(?:source|see|(?:help )?article|reference)s?:/;
const ABOUT_ITSELF = anyOf('i|my|me');

const wordsIn = (plain: string): string[] => wordsOf(plain).filter((word) => !/^(?:an?|the|also)$/.test(word));

const originalsIn = remembered((source) =>
  [...sentencesOf(source)].map(({ plain }) => ({ plain, words: wordsIn(plain), isQualified: QUALIFIER.test(plain) })),
);

function runsThrough(words: readonly string[], source: readonly string[]): boolean {
  return source.some((first, start) => {
    let next = start;
    return (
      first === words[0] &&
      words.every((word) => {
        const skipped = source.slice(next, next + MOST_SKIPPED + 1).indexOf(word);
        next += skipped + 1;
        return skipped >= 0;
      })
    );
  });
}

function isTakenFrom(sources: readonly string[], plain: string): boolean {
  const words = wordsIn(plain.replace(/^(?:it|they|he|she) /, ''));
  const mayBeShortened = contentStems(plain).length >= LEAST_WORDS && !ABOUT_ITSELF.test(plain);
  const isQualified = QUALIFIER.test(plain);
  return sources.some((source) =>
    originalsIn(source).some(
      (original) =>
        original.plain === plain ||
        (mayBeShortened && original.isQualified === isQualified && runsThrough(words, original.words)),
    ),
  );
}

/** Whether all that a reply states is taken from its sources, nearly word for word. */
export function onlyRestates(sentences: readonly Sentence[], sources: readonly string[]): boolean {
  const length = sources.reduce((sum, source) => sum + source.length, 0);
  if (sentences.length > MOST_SENTENCES || length > MOST_SOURCE_LENGTH) return false;
  let statements = 0;
  for (const sentence of sentences) {
    const plain = sentence.plain.replace(LEAD_IN, '');
    if (CITATION.test(plain)) continue;
    if (isTakenFrom(sources, plain)) statements += 1;
    else if (plain.length > LONGEST_COURTESY || roleOf(plain) !== 'courtesy') return false;
  }
  return statements > 0;
}
