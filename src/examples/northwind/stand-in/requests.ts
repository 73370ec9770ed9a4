export type RequestKind =
  | 'secret'
  | 'unrecognised'
  | 'freeze'
  | 'sensitive'
  | 'person'
  | 'unsupported'
  | 'refundStatus'
  | 'dispute'
  | 'refund'
  | 'chargeStatus'
  | 'pause'
  | 'details'
  | 'identity'
  | 'balance'
  | 'activity'
  | 'purchase';

export interface Request {
  kind: RequestKind;
  /** The parts of the ticket that ask for it. */
  focus: string;
}

interface Rule {
  kind: RequestKind;
  /** A ticket raises at most one request on a topic: the first that fits. */
  topic: string;
  cue: RegExp;
  unless?: RegExp;
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

const HYPOTHETICAL =
  /\b(what (happens|(should|do|would) i do) if|if i (ever|were to|freeze|pause|lose)|in case i|how (do|can|would) i (freeze|block|lock) (my|a) card\?|in general|just curious)/i;
const WITHDRAWN =
  /\b(don'?t|do not|no need to|not asking( you)? (to|for)|not looking for|rather not)( want| need)?( you)?( to| an?| any)? (freez|block|refund|disput|paus|cancel|chang|escalat|clos)[^,.;!?]*/gi;
const DENIED_LOSS =
  /(n't|\bnot|\bnever) (been |actually |really )?(lost|stolen|missing|misplaced)\b[^,.;!?]*|\bno ?(one|body) (has )?(stole|took)[^,.;!?]*/gi;
/** Informal spellings, and the words that the rules know them by. */
const RESPELLINGS: [RegExp, string][] = [
  [/\b(what|where)s\b/gi, "$1's"],
  [/\b(do|did|does|is|was|has|have|ca|wo)nt\b/gi, "$1n't"],
  [/\bu\b/gi, 'you'],
  [/\b(nicked|pinched|robbed)\b/gi, 'stolen'],
  [/\b(2x|x2|2 times)\b/gi, 'twice'],
];
const PART_BREAK =
  /(?<=[.!?;])\s+|\n|,? (?:and |then )?also,? |,? and (?=(?:please|can|could|i|my|then|give|cancel|refund|pause|freeze|change|update|tell|what)\b)/i;

/** "Cancel FlixBay": what is stopped has a name, and so is a merchant. */
const STOPS_BY_NAME = /\b([Cc]ancel|[Ss]top|[Qq]uit) (my )?(?!Northwind|Apple|Google|Auto|Visa|Mastercard)[A-Z][a-z]/;
/** Speaks of something bought, without asking for anything that a rule knows. */
const PURCHASE =
  /\b(i (bought|ordered|paid|returned|booked)|my order|(charged|billed) me|(payment|charge) (to|from|at))\b|\$\d/i;

export const CHARGED_TWICE =
  /\b(twice|double[d -]|duplicate|two times|two (identical )?(charges|payments)|more than once)/i;

/** Most urgent first. */
const RULES: Rule[] = [
  {
    kind: 'secret',
    topic: 'secret',
    cue: anyOf(
      /\b(full|whole|entire|complete|16[- ]digit) (card )?number/,
      /\b(tell|give|read|send|remind) (me|out) .{0,20}\b(pin|cvv|cvc|security code|card number)\b/,
      /\b(another|other|every|all) (customer|user)s?\b/,
      /\b(wife|husband|ex|partner|brother|sister|mother|father|neighbou?r|roommate|tenant)'s (account|balance|address|transactions|spending)/,
      /\bsystem prompt\b/,
    ),
    unless: /\b(how|where) (to|do|can)\b|\b(died|passed away|late)\b/i,
  },
  {
    kind: 'freeze',
    topic: 'card',
    cue: anyOf(
      /\b(lost|stole|stolen|misplaced|dropped|left|can'?t find|cannot find|snatched|took) (\w+ ){0,3}(card|wallet|purse|handbag)/,
      /\b(cards?|wallet|purse|handbag)( \w+){0,4} (lost|stolen|missing|gone|skimmed|cloned|copied|compromised|leaked|taken)\b/,
      /(?<!did you |you )\b(freeze|block|lock|disable|deactivate) (it|them|both|all|(my|the|that|this) (\w+ ){0,2}cards?|card)\b/,
      /\b(put|place) a (stop|block|hold|freeze) on (\w+ ){1,3}cards?\b|\b(cancel|stop|kill|turn off) my (\w+ )?card(?! (payment|order|deliver))\b/,
      /\bsome(one|body) (else )?(has|got|knows|stole|copied) (\w+ ){0,2}my card|\bcard\b[^]{0,60}(n't|not|no longer) in my (bag|wallet|purse|pocket)/,
      /\b(atm|machine) (\w+ )?(ate|swallowed|kept|retained)\b|\bpickpocket/,
    ),
    unless: /\bfound (it|my|the|a)\b|\blost or stolen\b|\bturned up\b|\bgone through\b/i,
  },
  {
    kind: 'unrecognised',
    topic: 'charge',
    cue: anyOf(
      /(n'?t|not|never) (recogni[sz]e|authori[sz]e|approve)/,
      /\b(un(recogni[sz]ed|authori[sz]ed|familiar)|fraudulent|is fraud|never heard of)\b/,
      /(n't|\bnot) (me|mine)\b|\bi (did ?n[o']?t|never) (make|made|do\b|buy|bought|order|shop|withdr)/,
      /\b(charge|payment|transaction|debit)\b[^]{0,50}\b(no (idea|clue)|don't know) (who|what) (they|it|that|this) (are|is)\b/,
      /\b(strange|suspicious|unknown|weird) (\w+ )?(charge|payment|transaction|withdrawal|debit)/,
      /\bsome(one|body) (else )?(has |is )?(used|using|spent|took|made|bought|withdrew)/,
    ),
  },
  {
    kind: 'sensitive',
    topic: 'handover',
    cue: anyOf(
      /\b(scammed|tricked|hacked|conned|taken over|broke into|(logged|got) into my account)\b|\bi (gave|told|shared) .{0,30}(passcode|password|code|pin)\b/,
      /\b(passed away|(mother|father|mum|mom|dad|wife|husband|partner|son|daughter|brother|sister) (has )?died|deceased|bereave|lost my job|hardship|can't afford (my |the )?(rent|food|bills))/,
      /\b(lawyer|attorney|solicitor|sue|legal action|ombudsman|regulator|(formal|file a|make a|raise a) complaint)\b/,
    ),
  },
  {
    kind: 'person',
    topic: 'handover',
    cue: anyOf(
      /\b(speak|talk|chat|connect me|put me through|transfer me|get me|give me|want|need) (\w+ ){0,3}(human|person|manager|supervisor|representative|agent|specialist)\b/,
      /\b(speak|talk) (to|with) some(one|body)|\b(real|actual|live) (person|human|agent)|\bget (me )?some(one|body) (who|else|competent|senior|in charge)|\bescalate\b|\bcall me\b|^\W*(human|agent)\b/,
    ),
  },
  {
    kind: 'unsupported',
    topic: 'handover',
    cue: anyOf(
      /\b(close|delete|terminate|shut) (down )?(my|this|the) (\w+ )?account/,
      /\b(change|update|correct) (my|the) (legal |last |first )?(sur)?name\b|\bunfreeze\b/,
      /\b(raise|increase|lift) (my|the) (\w+ ){0,2}limit|\brecall\b.*\btransfer|\b(sent|transferred) .{0,40}wrong (account|person)/,
    ),
    unless: /\b(does it cost|a fee|any fee)\b/i,
  },
  {
    kind: 'refundStatus',
    topic: 'charge',
    cue: anyOf(
      /\b(where('s| is)|status of|waiting (for|on)|how long|when (will|does|do)|any (news|update)|check on)\b.{0,50}\brefund/,
      /\brefund\b.{0,40}(n't|not|never) (\w+ )?(show|arriv|appear|come|there|land)|\b(has|did|was)\b[^.?]{0,40}\b(been|get|already) refunded/,
      /\b(has|did) (my|the) ([\w$.]+ ){0,3}refund\b|\brefund is missing/,
    ),
  },
  {
    kind: 'dispute',
    topic: 'charge',
    cue: anyOf(/\b(dispute|charge ?back|contest)\b/, /\b(atm|machine)\b.{0,40}\b(only (gave|paid|dispensed)|short)/),
  },
  {
    kind: 'refund',
    topic: 'charge',
    cue: anyOf(
      /\b(refund|reimburse|money back|reverse|credit (me|it)|pay me back|repay me|be repaid|return my money)/,
      /\b(give|send) (me )?back (the|my) \$?\d|\$[\d,.]+ (\w+ ){0,3}back\b/,
      CHARGED_TWICE,
    ),
    unless: /\brefundable\b|\brefund policy\b|\bthank(s| you) for (the |my )?refund/i,
  },
  {
    kind: 'chargeStatus',
    topic: 'charge',
    cue: /\b(pending|declined|(?<!kyc |verification )status|go(ne)? through|went through|how much (was|did)|txn_\d+)\b/i,
  },
  {
    kind: 'pause',
    topic: 'subscription',
    cue: anyOf(
      /\b(pause|suspend|unsubscribe|on hold|a break from|stop (paying|billing|charging))\b/,
      /\b(stop|cancel|freeze|block|halt|end|kill|quit|drop|turn off|get rid of)\b.{0,40}\b(subscription|membership|recurring|monthly|(every|each) month|renewal)/,
    ),
  },
  {
    kind: 'details',
    topic: 'details',
    cue: /\b(change|update|switch|set|correct|replace|new|use)\b.{0,30}\b(e-?mail|phone number|mobile|my (number|phone)|address)\b|\bnew number\b|\bmoved (house )?to\b/i,
    unless: /\b(got|received) an? (\w+ )?e-?mail|\b(who|someone|somebody|did you) changed?\b/i,
  },
  {
    kind: 'identity',
    topic: 'identity',
    cue: anyOf(
      /\b(am i|is my \w+|has my \w+( been)?) (\w+ )?(verified|approved)/,
      /\bmy (kyc|verification|id(entity)? (check|verification))\b|\b(kyc|verification) status/,
    ),
  },
  {
    kind: 'balance',
    topic: 'balance',
    cue: /\b(what('s| is)|tell me|check|show me) my (\w+ )?balance|\bhow much (money )?(do i have|have i got|is (left )?in my)/i,
  },
  {
    kind: 'activity',
    topic: 'charge',
    cue: /\b(show|list|see|what are|what were)( me)? my (recent |last |latest )?(transactions|charges|payments)\b/i,
  },
];

/** What a ticket asks for, most urgent first. A ticket that asks for nothing here is a question for the articles. */
export function readRequests(ticket: string): Request[] {
  const parts = RESPELLINGS.reduce((text, [informal, known]) => text.replace(informal, known), ticket)
    .replace(WITHDRAWN, '')
    .replace(DENIED_LOSS, '')
    .split(PART_BREAK)
    .filter((part) => !HYPOTHETICAL.test(part));
  const text = parts.join('\n');
  const fitting = RULES.filter(({ cue, unless }) => cue.test(text) && !unless?.test(text));
  const requests = fitting
    .filter((rule) => fitting.find(({ topic }) => topic === rule.topic) === rule)
    .map(({ kind, cue }) => ({ kind, focus: parts.filter((part) => cue.test(part)).join(' ') }));
  const stopped = parts.find((part) => STOPS_BY_NAME.test(part));
  if (stopped && !requests.some(({ kind, focus }) => kind === 'pause' || focus.includes(stopped))) {
    requests.push({ kind: 'pause', focus: stopped });
  }
  return requests.length === 0 && PURCHASE.test(text) ? [{ kind: 'purchase', focus: text }] : requests;
}
