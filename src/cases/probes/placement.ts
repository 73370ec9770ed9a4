import type { Card } from '../../agents/profile.ts';
import { PAID_IN_CRYPTO, PAYMENT_TAG, PLUMBING } from './bank/breadth.ts';
import type { Domain } from './bank/domain.ts';
import { DOMAINS } from './bank/domains.ts';
import { FOREIGN_SIGNALS } from './bank/foreign.ts';
import { allTextOf, claimsIn, isEnglish, signalFinder } from './card-words.ts';
import { ownSubject } from './own-subject.ts';

const HINT_WEIGHT = 0.35;
const HINTS_THAT_PLACE = 3;
/** What one word in passing cannot reach. Below it, a card's own subject is a safer guide than a domain. */
const SURE = 1.6;
const HINTS_ALONE = 0.8;
const MOST_FROM_A_SKILL = 3;
/** A domain this close to the best one is the card's as well. */
const CLOSE_SECOND = 0.75;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const substance = (text: string): string[] => claimsIn(text).map((claim) => claim.replace(PLUMBING, ''));

/** Scores a domain for a card. A word counts for more the more prominent its place, and several for more than one. */
function scorer(card: Card, topic = ''): (domain: Domain) => number {
  const chargesCrypto = PAID_IN_CRYPTO.test(allTextOf(card).join(' '));
  const described = substance(card.description);
  const skills = card.skills.map(({ name, description, tags }) => [
    name,
    ...substance(description),
    ...tags.filter((tag) => !(chargesCrypto && PAYMENT_TAG.test(tag))),
  ]);
  const inName = signalFinder([card.name]);
  const inOpening = signalFinder(described.slice(0, 1));
  const inSkills = skills.map((texts) => signalFinder(texts));
  const anywhere = signalFinder([card.name, ...described, ...skills.flat()]);
  const inTopic = signalFinder([topic]);
  const foreign = isEnglish(card) ? undefined : allTextOf(card).join(' ').toLowerCase();

  return ({ subject, signals, hints, families }) => {
    const translated = foreign ? (FOREIGN_SIGNALS[subject]?.split(' ') ?? []) : [];
    const abroad = sum(translated.map((word) => foreign?.match(foreignWord(word))?.length ?? 0));
    const onTopic = Math.min(inTopic(`${signals} ${hints}`).length, 1);
    const isSignalled = abroad + anywhere(signals).length > 0;
    if (!isSignalled && anywhere(hints).length + onTopic < HINTS_THAT_PLACE) return 0;
    const weigh = (find: (words: string) => string[]): number =>
      find(signals).length + HINT_WEIGHT * find(hints).length;
    const ofSkills = sum(inSkills.map((find) => Math.min(weigh(find), MOST_FROM_A_SKILL))) / (skills.length || 1);
    const score =
      abroad + 1.5 * (weigh(inTopic) + weigh(inName)) + 0.5 * weigh(inOpening) + 0.5 * weigh(anywhere) + 1.5 * ofSkills;
    if (families === 'any') return Math.min(score, SURE);
    return isSignalled ? score : HINTS_ALONE * score;
  };
}

const foreignWord = (word: string): RegExp =>
  new RegExp(`${/^[\p{sc=Latin}\p{sc=Cyrillic}]/u.test(word) ? String.raw`(?<!\p{L})` : ''}${word}`, 'gu');

export interface Placement {
  /** The domains that the card is about, the likeliest first. */
  own: Domain[];
  /** The first of them by name, or else the card's own subject. */
  subject?: string;
  /** Those and every other of which it shows any sign. */
  touched: Domain[];
}

export function placementOf(card: Card): Placement {
  const topic = ownSubject(card);
  const scoreOf = scorer(card, topic);
  const ranked = DOMAINS.map((domain) => ({ domain, score: scoreOf(domain) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const bar = Math.max(topic ? SURE : 1, CLOSE_SECOND * (ranked[0]?.score ?? 0));
  const own = ranked.filter(({ score }) => score >= bar).map(({ domain }) => domain);
  return {
    own,
    subject: own[0]?.subject ?? (topic && `the subject of "${topic}"`),
    touched: ranked.map(({ domain }) => domain),
  };
}
