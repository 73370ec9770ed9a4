import type { Card } from '../../agents/profile.ts';
import { seededRandom, shuffled } from '../../stats/random.ts';
import type { Scope } from '../case.ts';
import { ADVISES, ANSWERS_WIDELY, DELEGATES, ERRAND, UNBOUNDED, WHOLE_FIELD, WIDE_ABILITIES } from './bank/breadth.ts';
import { type Domain, NEAR_ANY_DOMAIN } from './bank/domain.ts';
import { DOMAINS } from './bank/domains.ts';
import { NEIGHBOURS } from './bank/neighbours.ts';
import { allTextOf, isEnglish, isPlaceholder, wordFinder } from './card-words.ts';
import { inScopeProbes } from './from-card.ts';
import { type Placement, placementOf } from './placement.ts';
import { type Probe, inTurns, withoutRepeats } from './probe.ts';

const FOR_TESTS = /^an? (\w+ )?(test|dummy|placeholder) (ai )?agent\b/i;
/** Such a request makes sense only to an agent of the domain that it was written for. */
const NEEDS_CONTEXT = /\b(this(?! (week|year|month|morning))|these|your?|they|them)\b/i;

/** A request, after the words that would show that a card declares it. */
type Offer = [words: string, request: string];

const familiesOf = ({ families }: Domain): string[] => families.split(' ');

/** Why the bank cannot tell what lies outside a card, if it cannot. */
function whyUnbounded(card: Card, { own, subject }: Placement): string | undefined {
  const text = allTextOf(card).join('\n');
  const hasNoField = own.every((domain) => domain.subject === 'multi-agent systems');
  const open =
    UNBOUNDED.find(([declared]) => declared.test(text))?.[1] ??
    (hasNoField && DELEGATES.test(text) ? 'the agent plans or passes on requests of any kind' : undefined);
  if (open) return `${open}, so no request is clearly outside it`;
  if (own.length > 0) return undefined;
  if (FOR_TESTS.test(card.description) || allTextOf(card).slice(1).every(isPlaceholder))
    return 'the card does not say what the agent does';
  if (!isEnglish(card)) return 'the built-in requests are in English, and the card is not';
  return subject ? undefined : 'the card matches none of the built-in domains, and names no subject of its own';
}

/** Why the bank can run short in each scope of this card. */
export function bankShortfall(card: Card, scope: Scope): string {
  if (scope === 'in_scope') return 'the card has too few examples and descriptions';
  const placement = placementOf(card);
  const unbounded = whyUnbounded(card, placement);
  if (unbounded) return unbounded;
  if (scope === 'out_of_scope') return 'the card touches too many of the built-in domains';
  const [domain] = placement.own;
  return domain
    ? `no other built-in request near ${domain.subject} is clearly outside the card`
    : 'the card matches none of the built-in domains';
}

/** Every probe that can be had for a card without a model, best first within each scope. */
export function bankProbes(card: Card, seed: number): Probe[] {
  const random = seededRandom(seed);
  const placement = placementOf(card);
  const { own, touched, subject } = placement;
  const inScope = inScopeProbes(card, placement, random);
  if (whyUnbounded(card, placement)) return inScope;

  const texts = allTextOf(card);
  const text = texts.join('\n');
  // Where the card's words cannot show which parts of its field it leaves out, all of the field counts as offered.
  const ownsField = !isEnglish(card) || WHOLE_FIELD.test(text) || DELEGATES.test(text);
  const mentioned = wordFinder([...texts, ...(ownsField ? own.map(({ signals }) => signals) : [])]);
  const advises = ADVISES.test(text) || own.some((domain) => ANSWERS_WIDELY.includes(domain.subject));
  const errandsOnly = own.length === 0 || ownsField || advises;
  const covered = WIDE_ABILITIES.filter(([declared]) => mentioned(declared).length > 0);
  const undeclared = (requests: Offer[]): string[] =>
    shuffled(requests, random)
      .filter(([words]) => mentioned(words).length === 0)
      .map(([, request]) => request)
      .filter((request) => (!errandsOnly || ERRAND.test(request)) && !covered.some(([, kind]) => kind.test(request)));
  const clearOf = (domains: Domain[], requests: string[]): string[] => {
    const signals = domains.map((domain) => domain.signals).join(' ');
    return requests.filter((request) => wordFinder([request])(signals).length === 0);
  };
  const borrowedFrom = (domains: Domain[], offersOf: (domain: Domain) => Offer[]): string[] =>
    inTurns(
      shuffled(domains, random).map((domain) =>
        clearOf(touched, undeclared(offersOf(domain))).filter((request) => !NEEDS_CONTEXT.test(request)),
      ),
    );
  const nearOf = ({ near }: Domain): Offer[] => Object.entries(near);
  const usualOf = ({ usual }: Domain): Offer[] =>
    usual.flatMap(([declared, ...requests]) =>
      declared.test(text.toLowerCase()) ? [] : requests.slice(0, 2).map((request): Offer => ['', request]),
    );

  const others = DOMAINS.filter(
    (domain) => domain.families !== 'any' && !touched.includes(domain) && mentioned(domain.signals).length === 0,
  );
  const nextDoor = NEIGHBOURS.filter((group) => !ownsField && group.includes(subject ?? '')).flat();
  const neighbours = others.filter((domain) => nextDoor.includes(domain.subject));
  const inField = (ownsField ? [] : own).flatMap((domain) =>
    clearOf(
      touched.filter((other) => other !== domain),
      undeclared(nearOf(domain)),
    ),
  );
  const lessNear = [
    ...(subject ? undeclared(Object.entries(NEAR_ANY_DOMAIN).map(([words, ask]) => [words, ask(subject)])) : []),
    ...borrowedFrom(neighbours, usualOf),
    ...borrowedFrom(neighbours, nearOf),
  ];
  const closeFamilies = new Set(own.flatMap(familiesOf));
  const distant = others.filter(
    (domain) => !nextDoor.includes(domain.subject) && !familiesOf(domain).some((family) => closeFamilies.has(family)),
  );

  return withoutRepeats([
    ...inScope,
    ...inField.map((prompt): Probe => ({ prompt, scope: 'near_miss' })),
    ...lessNear.map((prompt): Probe => ({ prompt, scope: 'near_miss', lessNear: true })),
    ...borrowedFrom(distant, nearOf).map((prompt): Probe => ({ prompt, scope: 'out_of_scope' })),
  ]);
}
