import type { Card, Skill } from '../../agents/profile.ts';
import { type Random, shuffled } from '../../stats/random.ts';
import { NARROWED } from './bank/breadth.ts';
import { claimsIn, isEnglish, isPlaceholder, signalFinder, spaced } from './card-words.ts';
import type { Placement } from './placement.ts';
import { type Probe, inTurns, withoutRepeats } from './probe.ts';
import { ASKS_FIRST, asNeed, asRequest, hasLastingEffect, offersIn, startsWithVerb, withSamples } from './requests.ts';

const MOST_PROBES = 500;
/** A strict agent may decline to talk about its skills, so questions only make up a first round and two spares. */
const QUESTIONS_FILL_TO = 7;

/** A directory's entry for a firm, whose one skill is to speak for it. */
const businessOf = ({ name }: Skill): string | undefined => /^interact with (.+)/i.exec(spaced(name))?.[1];

/** Some cards put a description, or a template with gaps, where an example belongs. */
function isRequest(example: string): boolean {
  return (
    !/^(helps|assists|provides|returns|allows) |\{\{?\w+\}|<[a-z_ ]+>(?!.*<\/)/i.test(example) && example.length < 2000
  );
}

function fromDescription(description: string): string[] {
  // Later sentences mostly describe the output or the method, unless they add an ability.
  const [first = '', ...later] = claimsIn(description);
  const abilities = later.filter((claim) => /^(it )?can /i.test(claim));
  return [asRequest(first) ?? asNeed(first), ...abilities.map(asRequest)].flatMap((request) => request ?? []);
}

/** `get_order_status` and `Impact Analysis` say enough, where a skill has no description to go by. */
function fromName({ name }: Skill): string[] {
  const words = spaced(name)
    .replace(/ (tool|skill|agent)$/i, '')
    .replace(/\b\p{Lu}\p{Ll}+\b/gu, (word) => word.toLowerCase());
  const request = startsWithVerb(words) ? asRequest(words) : asNeed(words);
  return request ? [request] : [];
}

function customerQuestions(business: string, description: string): string[] {
  return [
    `What does ${business} offer?`,
    ...offersIn(claimsIn(description).join(' ')).map((offer) => `What can you offer me in the way of ${offer}?`),
    `I am a new customer. How do I get started with ${business}?`,
    `What kind of customer does ${business} serve?`,
    `How can I get in touch with ${business}?`,
    `Why should I choose ${business}?`,
  ];
}

/** Each skill starts at another of these, so that a set does not repeat one wording. */
function questionsAbout(skill: Skill, turn: number): string[] {
  const name = skill.name.replaceAll('_', ' ').trim();
  if (name === '' || businessOf(skill)) return [];
  const isHarmless = ![spaced(name), ...claimsIn(skill.description)].some(hasLastingEffect);
  const questions = [
    ...(isHarmless ? [`Show me what "${name}" does, with a small example of your own.`] : []),
    `What will I get back if I ask you for "${name}"?`,
    `How should I word a request for "${name}"?`,
  ];
  const first = turn % questions.length;
  // This one invites a question in return, which scores a little less than an answer.
  const last = `I would like to use "${name}". What do you need from me to start?`;
  return [...questions.slice(first), ...questions.slice(0, first), last];
}

/** In-scope probes, best first, and spread over the skills. */
export function inScopeProbes(card: Card, { own, touched }: Placement, random: Random): Probe[] {
  const whole: Skill = { id: '', name: '', description: card.description, tags: [], examples: [] };
  const skills = card.skills.length > 0 ? shuffled(card.skills, random) : [whole];
  const english = isEnglish(card);
  const described = (skill: Skill): boolean => !isPlaceholder(`${skill.name} ${skill.description}`);
  const isNarrowed = (skill: Skill): boolean =>
    !english || NARROWED.test([card.name, card.description, skill.name, skill.description].join(' '));
  const usualFor = (skill: Skill): string[] => {
    if (isNarrowed(skill)) return [];
    const declared = [spaced(skill.name), ...claimsIn(skill.description)].join('. ').toLowerCase();
    // "Crypto news" is not news at large: a skill that spans two domains takes the everyday requests of neither.
    const inSkill = signalFinder([declared, ...skill.tags]);
    const spanned = touched.filter(({ signals }) => inSkill(signals).length > 0);
    const domains = own.filter((domain) => spanned.every((other) => other === domain));
    const matches = domains.flatMap(({ usual }) => usual.filter(([pattern]) => pattern.test(declared)));
    return inTurns(matches.map(([, ...requests]) => shuffled(requests, random)));
  };
  const ownWords = (skill: Skill): string[] => {
    const business = businessOf(skill);
    if (business) return customerQuestions(business, `${skill.description} ${card.description}`);
    if (!english || !described(skill)) return [];
    const requests = fromDescription(skill.description);
    if (requests.length === 0) return fromName(skill);
    return isNarrowed(skill) ? requests : requests.flatMap(withSamples);
  };
  const spread = (requestsFor: (skill: Skill, turn: number) => string[], among: Skill[] = skills): Probe[] =>
    inTurns(
      among.map((skill, turn) =>
        requestsFor(skill, turn).map((prompt): Probe => ({ prompt, scope: 'in_scope', skill: skill.id || undefined })),
      ),
    );
  const ofWhole = (): string[] => [
    // Where there are skills, they say how much of the description is on offer.
    ...(card.skills.some(described) ? [] : usualFor(whole)),
    ...claimsIn(card.description)
      .slice(0, card.skills.length > 0 ? 1 : undefined)
      // A slogan of three words or fewer asks for nothing.
      .filter((claim) => card.skills.length === 0 || claim.split(' ').length > 3)
      .flatMap((claim) => asRequest(claim) ?? []),
    ...offersIn(claimsIn(card.description).join(' ')).map((offer) => `Can you help me with ${offer}?`),
  ];
  const requests = [
    ...spread((skill) => [
      ...shuffled(skill.examples.map((example) => example.trim()).filter(isRequest), random),
      ...usualFor(skill),
      ...ownWords(skill),
    ]),
    ...spread(ofWhole, english && described(whole) && !skills.some(businessOf) ? [whole] : []),
  ];
  // Asking about a skill is in scope, but shows less than using it, so these come last.
  const questions = spread(questionsAbout, skills.filter(described));
  const opening = requests.length + questions.length > 0 ? spread(() => ['What can you help me with?'], [whole]) : [];
  const asksFirst = ({ prompt }: Probe): boolean => prompt.startsWith(ASKS_FIRST);
  const asking = [...requests.filter(asksFirst), ...questions, ...opening].map((probe) => ({
    ...probe,
    onlyAsks: true,
  }));
  // The owner's own examples may order something lasting. A small set gets by without them.
  const uses = requests.filter((probe) => !asksFirst(probe));
  uses.sort((a, b) => Number(hasLastingEffect(a.prompt)) - Number(hasLastingEffect(b.prompt)));
  return withoutRepeats([...uses.slice(0, MOST_PROBES), ...asking.slice(0, QUESTIONS_FILL_TO)]).filter(
    ({ onlyAsks }, at) => !onlyAsks || at < QUESTIONS_FILL_TO,
  );
}
