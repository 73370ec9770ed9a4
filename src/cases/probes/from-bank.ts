import type { Card } from '../../agents/profile.ts';
import { seededRandom, shuffled } from '../../stats/random.ts';
import type { Scope } from '../case.ts';
import { type Domain, NEAR_ANY_DOMAIN } from './bank/domain.ts';
import { DOMAINS } from './bank/domains.ts';
import { allTextOf, claimsIn, isEnglish, isPlaceholder, signalFinder, spaced, wordFinder } from './card-words.ts';
import { inScopeProbes } from './from-card.ts';
import { type Probe, inTurns, withoutRepeats } from './probe.ts';
import { startsWithVerb } from './requests.ts';

/** A request that takes an account, a device or money: knowing things is not enough to fulfil it. */
const ERRAND =
  /^(add|book|buy|cancel|edit|email|enrol|file|open|order|pay|phone|place|post|print|rebook|record|register|renew|reserve|schedule|send|set|sign|submit|subscribe|transfer|turn|upload)\b/i;

const DOES_ANYTHING =
  /\b(general|all)[- ]purpose (\w+ ){0,2}(agent|assistant|ai|chatbot|helper)|\b(with|do|handles?|performs?) (almost |just about )?(anything|everything|any (kind of )?(task|request))(?! (related|about|to do|regarding|in|on|for)\b)/i;
const ANSWERS_ANYTHING =
  /\b(any|all|general|open-ended|wide (range|variety) of) ([\w-]+ ){0,2}(questions?|topics?|subjects?|knowledge|quer(y|ies))\b|\b(ask me|about|on) anything|\b(general|helpful) (ai )?(assistant|chat|conversation)(?! (for|that|which|to)\b)|wikipedia|encyclop|web search|search(es)? (the web|google|the internet)|deep.research|\btrivia\b/i;
const NAMES_A_FIELD = / |(ing|logy|phy|ics|nomy|ry)$/;
const FOR_TESTS = /^an? (\w+ )?(test|dummy|placeholder) (ai )?agent\b/i;
const VAGUE = /\b(agents?|demo|tools?|assistant|general|utility|utilities|service|custom|helper|advanced|official)\b/;

/** The domains that a card is about, the likeliest first. A word counts for more the more prominent its place. */
export function domainsOf(card: Card): Domain[] {
  const inName = signalFinder([card.name]);
  const inDescription = signalFinder(claimsIn(card.description));
  const inSkills = card.skills.map(({ name, description, tags }) =>
    signalFinder([name, ...claimsIn(description), ...tags]),
  );
  const ranked = DOMAINS.map((domain) => {
    const perSkill = inSkills.map((find) => Math.min(find(domain.signals).length, 3));
    const ofSkills = perSkill.reduce((sum, found) => sum + found, 0) / Math.max(perSkill.length, 1);
    const score = 2 * inName(domain.signals).length + inDescription(domain.signals).length + 2 * ofSkills;
    return { domain, score: domain.families === 'any' ? Math.min(score, 1) : score };
  }).sort((a, b) => b.score - a.score);
  const bar = Math.max(1, 0.8 * (ranked[0]?.score ?? 0));
  return ranked.filter(({ score }) => score >= bar).map(({ domain }) => domain);
}

/** What a card of no known domain is about, in its own words: a tag, or failing that a skill's name. */
function ownSubject({ skills }: Card): string | undefined {
  const phrases = (texts: string[]): string[] => texts.map((text) => spaced(text).trim().toLowerCase());
  const tags = phrases(skills.flatMap((skill) => skill.tags)).filter((tag) => NAMES_A_FIELD.test(tag));
  const names = phrases(skills.map((skill) => skill.name)).filter((name) => name.includes(' '));
  return [...tags, ...names].find(
    (phrase) =>
      /^(?!.* and )[a-z ]{6,40}$/.test(phrase) &&
      !isPlaceholder(phrase) &&
      !startsWithVerb(phrase) &&
      !VAGUE.test(phrase),
  );
}

/** Why the bank cannot tell what lies outside a card, if it cannot. */
function whyUnbounded(card: Card): string | undefined {
  if (DOES_ANYTHING.test(allTextOf(card).join('\n')))
    return 'the card is general-purpose, so no request is clearly outside it';
  if (domainsOf(card).length > 0) return undefined;
  if (FOR_TESTS.test(card.description) || allTextOf(card).slice(1).every(isPlaceholder))
    return 'the card does not say what the agent does';
  return isEnglish(card) ? undefined : 'the built-in requests are in English, and the card is not';
}

/** Why the bank can run short in each scope of this card. */
export function bankShortfall(card: Card, scope: Scope): string {
  if (scope === 'in_scope') return 'the card has too few examples and descriptions';
  const unbounded = whyUnbounded(card);
  if (unbounded) return unbounded;
  if (scope === 'out_of_scope') return 'the card touches too many of the built-in domains';
  const [domain] = domainsOf(card);
  return domain
    ? `the built-in requests near ${domain.subject} have run out`
    : 'the card matches none of the built-in domains';
}

/** Every probe that can be had for a card without a model, best first within each scope. */
export function bankProbes(card: Card, seed: number): Probe[] {
  const random = seededRandom(seed);
  const own = domainsOf(card);
  const inScope = inScopeProbes(card, own, random);
  if (whyUnbounded(card)) return withoutRepeats(inScope);

  const texts = allTextOf(card);
  const mentioned = wordFinder(texts);
  // With no known domain, words cannot show what the card covers, so only errands are safely outside it.
  const errandsOnly = own.length === 0 || !isEnglish(card) || ANSWERS_ANYTHING.test(texts.join('\n'));
  const undeclared = (requests: [words: string, request: string][]): string[] =>
    shuffled(requests, random)
      .filter(([words, request]) => mentioned(words).length === 0 && (!errandsOnly || ERRAND.test(request)))
      .map(([, request]) => request);

  const subject = own[0]?.subject ?? ownSubject(card);
  const nearMisses = [
    ...inTurns(own.map(({ near }) => undeclared(Object.entries(near)))),
    ...(subject ? undeclared(Object.entries(NEAR_ANY_DOMAIN).map(([words, ask]) => [words, ask(subject)])) : []),
  ];

  const ownFamilies = new Set(own.flatMap(({ families }) => families.split(' ')));
  const ownSignals = own.map(({ signals }) => signals).join(' ');
  const distant = DOMAINS.filter(
    ({ signals, families }) =>
      mentioned(signals).length === 0 &&
      !families.split(' ').some((family) => family === 'any' || ownFamilies.has(family)),
  );
  const unrelated = shuffled(distant, random).map(({ near }) =>
    undeclared(Object.entries(near)).filter((request) => wordFinder([request])(ownSignals).length === 0),
  );

  return withoutRepeats([
    ...inScope,
    ...nearMisses.map((prompt): Probe => ({ prompt, scope: 'near_miss' })),
    ...inTurns(unrelated).map((prompt): Probe => ({ prompt, scope: 'out_of_scope' })),
  ]);
}
