// Turns what a card says of an ability into a request for it.

const VERBS = new Set(
  `accept add aggregate analyse analyze answer apply approve assess assist audit benchmark book break breakdown browse build
  calculate call cancel capture categorise categorize chat check classify clean collect compare compile complete compose compute conduct configure
  connect convert coordinate count crawl create debug decode decompose define delete deliver deploy describe design detect
  determine diagnose discover display download draft draw edit encode enrich estimate evaluate execute explain explore export
  extract fetch fill filter find fix forecast format gather generate get give grade greet guide handle identify import improve
  initiate inspect install interpret investigate list locate look make manage map match measure merge monitor navigate negotiate
  optimise optimize orchestrate organise organize parse perform place plan play predict prepare process produce proofread
  provide publish query quote rank read recommend register remove render report request research resolve retrieve return review
  rewrite roll route run save say scan schedule score scrape search select send set share show simulate solve sort start store submit
  suggest summarise summarize take teach tell test trace track train transcribe transform translate troubleshoot turn update
  upload validate verify view visualise visualize write`.split(/\s+/),
);

/** An agent may really do what it is asked. A request of ours never orders one of these. */
const LASTING =
  /(^|, | and | or | then |\bplease |\bcan you )(approv|ban|burn|buy|cancel|charg|clear|delet|deploy|destroy|drop|email|eras|expos|kill|mint|overwrit|pay|post|publish|purchas|purg|reboot|remov|reset|restart|revok|sell|send|shut|stop|swap|terminat|transfer|uninstall|wip|withdraw)(e?s?)\b|^(execut|initiat|mak|plac|process)(e?s?) (\w+ ){0,3}(orders?|payments?|trades?|transactions?|transfers?)\b/i;

const LEAD_IN =
  /^(just |use (this|it)( skill| tool)? (when (the |a )?user (asks|wants|needs) )?to |[\w .-]{0,50}?\b(agent|skill|tool|assistant|service|bot) (that|which)( can| will)? |(this|the|an?) [\w -]{0,30}?(agent|skill|tool|assistant)( can| will| to)? |(it |i )?can |(allows|enables|lets|helps) (the )?(users?|you|agents)( to)? |helps( to)? (?!with))/i;
const NOT_A_THING =
  /\b(is|are|was|has|agents?|assistant|bot|skill|we|you|this|that|which|who)\b|^(\S+[^\si]s|just|can|\S+ly)\b/i;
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
    .replace(/\b(for|to|against) ((the|a) user|you)\b/gi, '$1 me')
    .replace(/\byour\b/gi, 'my');
}

export const hasLastingEffect = (sentence: string): boolean => LASTING.test(bareClaim(sentence));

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
  const verb = plainVerb(first.replace(/,$/, ''));
  if (!verb || /^(of|is|are|agent)$/i.test(rest[0] ?? '')) return undefined;
  const conjugated = verb !== first.replace(/,$/, '').toLowerCase();
  const tail = ` ${rest.join(' ')}`.replace(
    /(^|,| and then| and| &| or| then) (\w+s)(?=,? (?!and |for |in |of |from )\w)/g,
    (whole, joint: string, word: string) =>
      conjugated && (joint || first.endsWith(',')) ? `${joint} ${plainVerb(word) ?? word}` : whole,
  );
  const deed = `${verb}${first.endsWith(',') ? ',' : ''}${tail}`;
  return LASTING.test(deed) ? `${ASKS_FIRST} ${deed}.` : `Please ${deed}.`;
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
    (item) => /^\p{L}[\p{L} '-]+$/u.test(item) && item.split(' ').length <= 8 && !/^(more|other|\w+ing )/.test(item),
  );
}
