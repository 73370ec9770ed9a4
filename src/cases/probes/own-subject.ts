import type { Card } from '../../agents/profile.ts';
import { VAGUE_WORDS } from './bank/words.ts';
import { claimsIn, isPlaceholder, spaced, stems } from './card-words.ts';
import { isVerb } from './requests.ts';

/** Adjectives, and names for the agent itself, such as "finder". */
const NO_SUBJECT = /(ial|cal|nal|ive|ous|ble|ed|ful|est|ly|izer|iser|ator|inder|cker|nner|lder)$/;

const isSubject = (phrase: string): boolean =>
  /^[a-z]{3,20}( [a-z]{3,20}){0,2}$/.test(phrase) &&
  !isPlaceholder(phrase) &&
  !NO_SUBJECT.test(phrase) &&
  phrase.split(' ').every((word) => !isVerb(word) && !VAGUE_WORDS.has(word));

/** What a card is about, in its own words: the tag or name that it comes back to most, above all in its heading. */
export function ownSubject({ name, description, skills }: Card): string | undefined {
  const plain = (text: string): string => spaced(text).trim().toLowerCase();
  const stemmed = (texts: string[]): string => ` ${texts.map((text) => stems(spaced(text)).join('  ')).join(' . ')} `;
  const places: [text: string, weight: number][] = [
    [stemmed([name]), 2],
    [stemmed(claimsIn(description)), 2],
    [stemmed(skills.flatMap((skill) => [skill.name, skill.description, ...skill.tags])), 1],
  ];
  const tags = skills.flatMap((skill) => skill.tags).map(plain);
  const objects = skills.map((skill) =>
    plain(skill.name).replace(/^\w+ /, (first) => (isVerb(first.trim()) ? '' : first)),
  );
  const heading = plain(name).split(' ');
  const scored = [...new Set([...tags, ...objects, ...heading])].filter(isSubject).map((phrase) => {
    const counts = places.map(([text, weight]) => weight * (text.split(stemmed([phrase])).length - 1));
    const isTag = tags.includes(phrase);
    // A word that stands in one place only may be a brand or a detail.
    const isSupported = isTag || counts.filter(Boolean).length > 1;
    const score = counts.reduce((total, count) => total + count, Number(isTag));
    return { phrase, score: isSupported ? score * (phrase.includes(' ') ? 1.5 : 1) : 0 };
  });
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.phrase;
}
