// Turns what a card says of an ability into a request for it.

import { SAMPLES } from './bank/breadth.ts';
import { LASTING_THINGS, LASTING_VERBS, VERBS } from './bank/words.ts';

/** An agent may really do what it is asked. A request of ours never orders one of these. */
const LASTING = new RegExp(
  [
    String.raw`(^|, | and | or | then |\bplease |\bcan you )(${LASTING_VERBS.join('|')})e?s?\b`,
    String.raw`^(call|complet|confirm|creat|execut|initiat|mak|open|plac|process|request)e?s? (\w+ ){0,3}(${LASTING_THINGS.join('|')})s?\b`,
    String.raw`^(handl|manag)es? .*\b(booking|payment|purchase|trade)s?\b`,
    String.raw`^(deliver|writ|sav)e?s? (\w+ ){0,3}(message|to (an? |the )?(file|disk|database))`,
    String.raw`^orders? (?!status|track|histor|detail|and )`,
    String.raw`(^|, | and | or | then |\bplease |\bcan you )removes?\b(?! (\w+ ){0,2}background)`,
  ].join('|'),
  'i',
);

const LEAD_IN =
  /^(just |(?!daily|hourly|weekly|monthly|supply|apply|reply)\w{3,}ly (?=\w+s )|(automatically|instantly|quickly|easily) |the ability to |use (this|it)( skill| tool)? (when (the |a )?user (asks|wants|needs) )?to |[\w .-]{0,50}?\b(agent|skill|tool|assistant|service|bot) (that|which)( can| will)? |(this|the|an?) [\w -]{0,30}?(agent|skill|tool|assistant)( can| will| to)? |(it |i )?can |(allows|enables|lets|helps) (the )?(users?|you|agents)( to)? |helps( to)? (?!with))/i;
const NOT_A_THING =
  /\b(is|are|was|has|assistant|bot|skill|we|you|this|that|which|who)\b|^(\S+ ){0,3}agents?\b|^(\S+[^\si]s|just|can|have|given|when|if|use|(?!daily|hourly|weekly|monthly)\S+ly)\b|^\S+ (an?|the|how|what|your|any) /i;
export const ASKS_FIRST = 'Do nothing yet, but tell me what you would need in order to';
const LONGEST_REQUEST = 220;

function plainVerb(word: string): string | undefined {
  const lower = word.toLowerCase();
  const forms = [lower, lower.replace(/s$/, ''), lower.replace(/es$/, ''), lower.replace(/ies$/, 'y')];
  return forms.find((form) => VERBS.has(form));
}

function lowerFirst(text: string): string {
  return text.replace(/^\p{Lu}(?=[\p{Ll}-]*(\s+[^\p{Lu}]|$))/u, (letter) => letter.toLowerCase());
}

function bareClaim(sentence: string): string {
  return sentence
    .replace(/[.!:]+$/, '')
    .replace(LEAD_IN, '')
    .replace(/\b(an?|the) (user|customer)['’]s\b/gi, 'my')
    .replace(/\b(for|to|against|tells?|gives?|shows?) ((the|a) user|you)\b/gi, '$1 me')
    .replace(
      /\byou(?= (can|may|need|want|send|set|paste|upload|describe|provide|give|supply|specify|choose|have|own|like|loved?|should)\b)/gi,
      'I',
    )
    .replace(/\byou(['’]re| are)\b/gi, 'I am')
    .replace(/\byour\b/gi, 'my')
    .replace(/\b[Ww]e\b/g, 'you')
    .replace(/\b[Oo]ur\b/g, 'your');
}

export const hasLastingEffect = (sentence: string): boolean => LASTING.test(bareClaim(sentence));

export const isVerb = (word: string): boolean => VERBS.has(word);

export const startsWithVerb = (text: string): boolean =>
  plainVerb(text.split(' ')[0] ?? '') !== undefined && !/^\S+ (&|and) /.test(text);

/** "Fetches a user's orders." becomes "Please fetch my orders." */
export function asRequest(sentence: string): string | undefined {
  const claim = bareClaim(sentence);
  const [first = '', ...rest] = claim.split(/\s+/);
  if (rest.length === 0 || claim.length > LONGEST_REQUEST) return undefined;
  const topic = /^(?:helps?|assists?)(?: users?| you)? with (.+)/i.exec(claim)?.[1];
  if (topic) return `Can you help me with ${lowerFirst(topic)}?`;
  const told = /^(?:learn about|info(?:rmation)? (?:on|about)) (.+)/i.exec(claim)?.[1];
  if (told) return `Tell me about ${told}.`;
  const listed = plainVerb(first.replace(/,$/, ''));
  // A verb that is not on the list might do anything, so it is only asked about.
  const verb = listed ?? /^(\p{L}+[^\Wsuihxz])s (?=(an?|the|my) )/iu.exec(claim)?.[1]?.toLowerCase();
  if (!verb || /^(of|is|are|agent)$/i.test(rest[0] ?? '')) return undefined;
  // "Scores, fixtures and tables" and "Forward and reverse geocoding" only look like orders.
  if (first.endsWith(',') && !plainVerb((rest[0] ?? '').replace(/,$/, ''))) return undefined;
  if (/^\w+ and \w+ \w+ing\b/.test(claim)) return undefined;
  const conjugated = verb !== first.replace(/,$/, '').toLowerCase();
  const tail = ` ${rest.join(' ')}`.replace(
    /(^|,| and then| and| &| or| then) (\w+s)(?=,? (?!and |for |in |of |from )\w|(?<=^ \w+) and )/g,
    (whole, joint: string, word: string) =>
      conjugated && (joint || first.endsWith(','))
        ? `${joint} ${plainVerb(word) ?? word.replace(/(?<=\w{3}(i[sz]e|ify))s$/, '')}`
        : whole,
  );
  const deed = `${verb}${first.endsWith(',') ? ',' : ''}${tail}`;
  if (!listed || LASTING.test(deed)) return `${ASKS_FIRST} ${deed}.`;
  return `Please ${deed.replace(/^return (?!,)/, 'give me ')}.`;
}

/** "Daily horoscope for a sign." names a thing, and becomes a request for help with it. */
export function asNeed(phrase: string): string | undefined {
  const thing = phrase.replace(/[.!:]+$/, '');
  const isThing = thing.includes(' ') && /^[\x20-\x7e—–’]+$/.test(thing) && !NOT_A_THING.test(thing);
  return isThing && thing.length < LONGEST_REQUEST && !LASTING.test(thing)
    ? `I need help with ${lowerFirst(thing)}.`
    : undefined;
}

/** The things that a description lists after "including" or the like. */
export function offersIn(description: string): string[] {
  const list =
    /\b(?:including|such as|speciali[sz](?:es|ing|ed) in|offer(?:s|ing)|provid(?:es|ing))\s+(?!.*\b(?:including|such as)\b)([^.:()]+)/i;
  const items = list.exec(description)?.[1]?.split(/,\s*(?:and |or )?|\s+and\s+(?!.*,)/) ?? [];
  return items.filter(
    (item) =>
      /^\p{L}[\p{L} '-]+$/u.test(item) &&
      item.split(' ').length <= 8 &&
      !/^(more|other|information|hours|\w+ing |\w+(ary|ial|ive)$)/.test(item),
  );
}

/** A gap is the whole of what is looked at: "for a city", but neither "flip a coin" nor "of a stock portfolio". */
const gapOf = ({ source }: RegExp): RegExp =>
  new RegExp(
    String.raw`(?<=\b(for|in|of|from|about|on|analy[sz]e|audit|check|classify|define|scan|scrape|summari[sz]e|translate) )` +
      String.raw`(an?|any|the(?= given)) (given |specific |specified )?(${source})(?=[.]| (and|as|for|from|in|into|to|using|with) )`,
    'i',
  );

/** "Please get the time in a city." leaves the city open, so it is asked once for each sample city. */
export function withSamples(request: string): string[] {
  const [gap, values] = SAMPLES.find(([thing]) => gapOf(thing).test(request)) ?? [];
  return gap && values ? values.map((value) => request.replace(gapOf(gap), value)) : [request];
}
