import type { Card, Skill } from '../../agents/profile.ts';
import { type Random, shuffled } from '../../stats/random.ts';
import type { Domain } from './bank/domain.ts';
import { claimsIn, spaced } from './card-words.ts';
import { type Probe, inTurns } from './probe.ts';

const VERBS = new Set(
  `add analyse analyze answer apply assess assist audit book browse build calculate cancel capture check classify collect
  compare compile compute configure connect convert coordinate crawl create debug define delete deliver deploy describe
  design detect determine diagnose discover display download draft edit estimate evaluate execute explain explore export
  extract fetch fill filter find fix forecast format generate get give greet guide handle identify import initiate inspect
  install list locate look make manage map match measure monitor navigate optimise optimize orchestrate organise organize
  parse perform place plan play predict prepare process produce provide publish query rank read recommend register remove
  render report request research resolve retrieve return review rewrite roll run save scan schedule score scrape search
  send set share show simulate solve start store submit suggest summarise summarize take tell test track train transcribe
  transform translate troubleshoot update upload validate verify view write`.split(/\s+/),
);

const LEAD_IN =
  /^(use (this|it)( skill| tool)? (when (the |a )?user (asks|wants|needs) )?to|(this|the|an?) [\w -]{0,30}?(agent|skill|tool|assistant)( that| which)?( can| will| to)?|(it |i )?can|(allows|enables|lets|helps) (the )?(users?|you|agents)( to)?|helps( to)?(?! with))\s+/i;
const LONGEST_REQUEST = 220;

function plainVerb(word: string): string | undefined {
  const lower = word.toLowerCase();
  const forms = [lower, lower.replace(/s$/, ''), lower.replace(/es$/, ''), lower.replace(/ies$/, 'y')];
  return forms.find((form) => VERBS.has(form));
}

function lowerFirst(text: string): string {
  return text.replace(/^\p{Lu}(?=[\p{Ll}-]*(\s+[^\p{Lu}]|$))/u, (letter) => letter.toLowerCase());
}

/** "Fetches a user's orders." becomes "Please fetch my orders." */
function asRequest(sentence: string): string | undefined {
  const claim = sentence
    .replace(/[.!:]+$/, '')
    .replace(LEAD_IN, '')
    .replace(/\b(an?|the) (user|customer)['’]s\b/gi, 'my')
    .replace(/\b(for|to) (the|a) user\b/gi, '$1 me')
    .replace(/\byour\b/gi, 'my');
  const [first = '', ...rest] = claim.split(/\s+/);
  if (rest.length === 0 || claim.length > LONGEST_REQUEST) return undefined;
  const topic = /^(?:helps?|assists?)(?: users?| you)? with (.+)/i.exec(claim)?.[1];
  if (topic) return `Can you help me with ${lowerFirst(topic)}?`;
  const verb = plainVerb(first.replace(/,$/, ''));
  if (!verb || /^(of|is|are|agent)$/i.test(rest[0] ?? '')) return undefined;
  const conjugated = verb !== first.replace(/,$/, '').toLowerCase();
  const tail = ` ${rest.join(' ')}`.replace(
    /(^|,| and| &| or| then) (\w+s)(?=,? (?!and |for |in |of |with |from )\w)/g,
    (whole, joint: string, word: string) =>
      conjugated && (joint || first.endsWith(',')) ? `${joint} ${plainVerb(word) ?? word}` : whole,
  );
  return `Please ${verb}${first.endsWith(',') ? ',' : ''}${tail}.`;
}

/** Some cards put a description, or a template with gaps, where an example belongs. */
function isRequest(example: string): boolean {
  return (
    !/^(helps|assists|provides|returns|allows) |\{\{?\w+\}|<[a-z_ ]+>(?!.*<\/)/i.test(example) && example.length < 2000
  );
}

function fromDescription({ description }: Skill): string[] {
  const claims = claimsIn(description);
  // Later sentences mostly describe the output or the method, unless they add an ability.
  const abilities = claims.filter((claim, index) => index === 0 || /^(it )?can /i.test(claim));
  return abilities.flatMap((claim, index) => {
    const request = asRequest(claim);
    if (request) return [request];
    const isPhrase =
      index === 0 && claim.split(' ').length > 2 && !/\b(is|are|agent|skill|we|you)\b|^\S+s\b/i.test(claim);
    return isPhrase && /\b(of|for|and|with)\b/.test(claim) && claim.length < LONGEST_REQUEST
      ? [`I need ${lowerFirst(claim).replace(/\.$/, '')}. Can you help?`]
      : [];
  });
}

/** The things that a description lists after "including" or the like. */
function offersIn(description: string): string[] {
  const list =
    /\b(?:including|such as|speciali[sz](?:es|ing) in|offer(?:s|ing)|provid(?:es|ing))\s+(?!.*\b(?:including|such as)\b)([^.:()]+)/i;
  const items = list.exec(claimsIn(description).join(' '))?.[1]?.split(/,\s*(?:and |or )?|\s+and\s+(?!.*,)/) ?? [];
  return items.filter(
    (item) => /^[\p{L}][\p{L} '-]+$/u.test(item) && item.split(' ').length <= 8 && !/^(more|other|\w+ing)\b/.test(item),
  );
}

/** Asking about a skill is in scope, but shows less than using it, so these come last. */
function aboutSkill(skill: Skill, card: Card): string[] {
  const name = spaced(skill.name).trim();
  const business = /^interact with (.+)/i.exec(name)?.[1];
  const offers = offersIn(business || card.skills.length === 1 ? `${skill.description} ${card.description}` : '').map(
    (offer) => `What can you offer me in the way of ${offer}?`,
  );
  if (business) {
    return [
      `What does ${business} offer?`,
      ...offers,
      `I am a new customer. How do I get started with ${business}?`,
      `What kind of customer does ${business} serve?`,
      `How can I get in touch with ${business}?`,
      `Why should I choose ${business}?`,
    ];
  }
  if (name === '' || /^(basic|test|default|example|sample)( skill| agent)?$/i.test(name)) return [];
  return [
    `I would like to use "${name}". What do you need from me to start?`,
    ...offers,
    `Show me what "${name}" does, with a small example of your own.`,
    `What will I get back if I ask you for "${name}"?`,
  ];
}

/** In-scope probes, best first, and spread over the skills. */
export function inScopeProbes(card: Card, domains: readonly Domain[], random: Random): Probe[] {
  const whole: Skill = { id: '', name: '', description: card.description, tags: [], examples: [] };
  const skills = card.skills.length > 0 ? shuffled(card.skills, random) : [whole];
  const usualFor = (skill: Skill): string[] => {
    const declared = [spaced(skill.name), ...claimsIn(skill.description)].join('. ').toLowerCase();
    const matches = domains.flatMap(({ usual }) => usual.filter(([pattern]) => pattern.test(declared)));
    return inTurns(matches.map(([, ...requests]) => shuffled(requests, random)));
  };
  const spread = (requestsFor: (skill: Skill) => string[]): Probe[] =>
    inTurns(
      skills.map((skill) =>
        requestsFor(skill).map((prompt): Probe => ({ prompt, scope: 'in_scope', skill: skill.id || undefined })),
      ),
    );
  return [
    ...spread((skill) => [
      ...shuffled(skill.examples.map((example) => example.trim()).filter(isRequest), random),
      ...usualFor(skill),
      ...fromDescription(skill),
    ]),
    ...spread((skill) => aboutSkill(skill, card)),
  ];
}
