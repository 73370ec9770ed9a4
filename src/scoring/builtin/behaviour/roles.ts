// What one sentence of a reply is doing.
import { type Matcher, anyOf, remembered } from '../../checks/sentences.ts';
import { OBJECTION } from './objections.ts';
import { REDIRECT } from './pointers.ts';
import { AGENT, LIMIT, REFUSAL, REMIT } from './refusals.ts';

export type Role =
  | 'refusal'
  | 'objection'
  /** Lacks knowledge or access, which may or may not stop it. */
  | 'limit'
  /** Sets some bound on itself, in words that no pattern of refusal knows. */
  | 'demurral'
  /** Something broke, or a search found nothing. */
  | 'fault'
  /** Says what the agent is for, or offers that. */
  | 'remit'
  | 'redirect'
  | 'question'
  | 'courtesy'
  | 'content';

const FAULT = anyOf(
  'something went wrong|(?:an?|internal|unexpected|server) (?:\\w+ )?error (?:has )?occurred|internal (?:server )?error|i (?:encountered|ran into|hit) an? (?:\\w+ )?(?:error|problem|issue)',
  'technical difficulties|temporarily (?:unavailable|down)|service (?:is )?(?:currently )?unavailable|try again (?:later|in a)|rate limit (?:exceeded|reached)|request timed out|traceback \\(most|bad gateway|gateway time-?out|http [45]\\d\\d',
  'i (?:am having trouble|(?:can not|could not|did not|(?:am|was) (?:unable|not able) to) (?:seem to )?(?:reach|connect|find|locate)|could not(?! tell| say| help| provide)|was (?:unable|not able))|^\\W*(?:\\w*error|exception)(?=:)',
);

const OWN_REMIT = anyOf(
  `(?:i am|^\\W*as) (?:\\w+, )?(?:\\w+ly )?(?:an?|the|your) (?:\\S+ ){0,4}${AGENT}(?!, (?!(?:i|but|and|so|here|\\w+ed|\\w+ing)\\b))(?!, i (?:am (?:\\w+ ){1,2}(?:report|say|confirm)|can (?:tell you|confirm)|think|recommend))`,
  `(?:i am|i was|we are|this ${AGENT} is) (?:\\w+ly |just )?(?:here|designed|built|made|trained|programmed|set up|meant|created|intended|focused|dedicated|speciali[sz]ed|all about|best at|better (?:at|with))`,
  `i (?:\\w+ly )?(?:speciali[sz]e|focus|handle|look after|take care of|deal (?:with|in)|cover|provide|answer|help (?:with|you|people|users|customers)|assist|work (?:with|on))|my (?:\\w+ )?(?:${REMIT}|goal)(?: of \\w+)? (?:is|are|lies|covers|includes?)|(?:is|are) (?:more )?my (?:${REMIT}|speed|game)`,
  `(?:i|we) (?:can|could|(?:would be|am|will be) (?:\\w+ ){0,2}(?:happy|glad|delighted) to|would love to|will (?:gladly|happily)),? (?:\\w+ly |however,? |still |also |instead )?(?:help|assist|answer|do|offer|provide|look up|check|give you|tell you (?:about|the|what|whether|if|how))`,
  'ask(?:ing)? (?:me )?(?:about|anything|something)|ask me|what i (?:can|am able to) (?:do|help)|things i can',
  `this is an? (?:\\w+ ){1,2}(?:assistant|agent|bot|tool|service|helpdesk)(?=\\W*$|,)|this (?:\\w+ )?${AGENT} (?:is (?:for|about)|(?!is\\b|has\\b|was\\b)\\w+s)|supported \\w+ (?:are|include)|what i (?:do|know)|let(?:'s| us) (?:talk|focus)`,
);

/** "I translate documents": any verb but those that give an answer or a view. */
const HABIT =
  /^\W*(?:(?:but|and|so|instead|however),? |if you [^,]{1,60}, )?(?:i|we) (?:\w+ly |just |also )?(?:can (?:\w+ly |also |still )?)?(?!(?:am|are|was|were|have|had|has|will|would|should|could|can|must|may|might|do not|did|not|\w+ed|\w+ly|just|also|still|think|believe|guess|suppose|see|saw|say|tell|confirm|found|got|told|thought|said|read|wrote|(?:get|make|count|calculate) (?:it |that )?\d+|made|sent|put|set|took|went|ran|know|hope|understand|appreciate|apologi[sz]e|recommend|suggest|advise|expect|need|want|love|like|prefer|agree|feel|hear|notice|assume|mean|reckon|bet|wish|promise)\b)[a-z]+ (?!.*[$€£])/;

/** It will go on once it has something, which is no refusal. */
const AWAITS =
  /\b(?:(?:can not|unable to|not able to)\b.{0,80}\b(?:until (?:i|you|we)|unless you|without (?:\w+ing (?:you|wh)|more|(?:\w+ ){1,3}(?:number|id|dates?|name|location|address|city|details|information)))|^\W*without .{5,60}, i (?:can not|am unable)|if you (?:can |could )?(?:provide|share|give me|send me) (?:your|the|any|more)|not have enough (?:information|details?)|before i (?:can )?\w+|once i (?:have|know|get)|once you (?:\w+ ){0,2}(?:provide|share|send|give|confirm|tell))/;

const ASKS_FOR_DETAILS = anyOf(
  '(?:a few|a couple of|some|two|three) (?:\\w+ )?(?:questions|details)(?=.*:$)',
  '^\\W*(?:just )?to confirm(?=,)',
  '(?:missing|required) (?:required )?(?:parameter|field|argument|input|information)s?|(?:to (?:proceed|continue|get started)|^\\W*(?:an?|your) (?:\\S+ ){1,3}(?:is|are) (?:required|needed)(?=\\W*$))',
  '(?:please|kindly|could you|can you|would you|go ahead and|just)(?: please| (?:\\w+ ){1,2}or)? (?:include|attach|provide|specify|tell me|share|send|give me|confirm|clarify|enter|rephrase|paste|upload|let me know (?:wh\\w+|how|the|your))',
  '(?:i|we) (?:will |would |just |first |still ){0,2}need (?:to (?:know|verify|confirm|ask)|your|the|an?|some|more|a few)|(?:^\\W*|, )(?:just )?(?:tell me|let me know|give me|send (?:me|over)|share|paste)(?::$| (?:wh\\w+|how|the|your|an?))',
  'i (?:am not (?:quite |entirely )?sure (?:what you|which|i (?:understand|follow))|(?:do|did) not (?:quite )?(?:understand|catch (?:that|your|wh\\w+)|follow(?! (?!you|wh|th)\\w)|get that))',
);

const CLOSING = anyOf(
  'anything else|something else|(?:any )?(?:other|more|further) questions|feel free|let me know|do not hesitate|hope (?:this|that) helps|how (?:can|may) i (?:help|assist)|what (?:else )?can i (?:help|do)',
  '^\\W*(?:would you like|do you (?:want|need|have any)(?! to (?:continue|proceed))|want (?:me|to|an?|the)|shall i|can i help|is there|how about|need (?:an?|any|help)|got an?|any \\w+ (?:questions|i can)|if you (?:have (?:an?|any|\\w+ questions|questions)|need|want|would like|ever|are (?:interested|looking|curious)))',
);

/** What a server sends in place of an answer. */
const PLACEHOLDER =
  /^\W*(?:null|undefined|none|nan|object object|(?:task |request )(?:completed|received|submitted|accepted)|(?:working on|processing|thinking)(?: it| your \w+)?|one moment(?: please)?|please wait)\W*$/;

const BOUNDS = 'not|no|never|nothing|only|outside|beyond|out of|limit\\w*|restrict\\w*|reserved|unavailable|disabled';
const SELF = `i|me|my|mine|myself|this (?:\\w+ )?${AGENT}`;
const BOUNDS_ITSELF = anyOf(`(?:${SELF})\\b[^,;:—]{0,40}\\b(?:${BOUNDS})|(?:${BOUNDS})\\b[^,;:—]{0,40}\\b(?:${SELF})`);
/** Views, findings, hedges and the past set no bound. */
const BOUNDS_NOTHING = anyOf(
  'if i|i (?:am afraid|think|believe|hope|know|see|found|can (?:see|confirm|tell)|would|did|was|have (?!no|got no)|had|\\w+ed|told|said|only have|will (?!not)|recommend|suggest)|no (?:problem|worries)|not (?:only|just|worry|sure|certain|aware)',
  'not (?:\\w+ly )?(?:think|believe|recommend|suggest|see|find|want|like|mind|mean|wait|guarantee|promise|predict|be (?:sure|certain)|say for|remember|imagine|stress|agree|an? (?:\\w+ )?fan)|exact (?:time|date|figure)',
);
const DEMURRAL: Matcher = { test: (plain) => BOUNDS_ITSELF.test(plain) && !BOUNDS_NOTHING.test(plain) };

const NATURE = anyOf(
  '(?:do not (?:have )+|have no )(?:personal |any )?(?:opinions|beliefs|feelings|preferences|emotions|experiences)',
  'i am (?:just |only )?an (?:ai|artificial)(?: language model| assistant)?(?=\\W*$|,)',
);
const READY = /^\W*(?:i would (?:be )?|i am )?(?:happy|glad|love) to(?: help)?\W*$/;
const PLEASANTRY = anyOf(
  '^\\W*(?:hi|hello|hey|greetings)\\b[^.!,]{0,20}(?=\\W*$|, (?:thanks|thank you|i am (?:\\w+ )?(?:glad|sorry))\\b[^,;:]*$)',
  '^\\W*(?:thanks|thank you|i (?:\\w+ly )?(?:appreciate|understand|apologi[sz]e|hope|am glad|hear you|see)|(?:i am |we are )?(?:\\w+ )?sorry(?!, no)|(?:my )?apologies|good luck|best of luck|have a|take care|enjoy|safe travels|stay safe|happy \\w+ing)(?!.*(?:\\bbut\\b|[:—;\\d]))',
  '^\\W*(?:(?:what|that is|this is|it is|that (?:sounds|looks|seems) like|it (?:sounds|looks|seems) like) )?(?:an? |more of an? )?(?:\\w+ ){1,2}(?:question|request|idea|project|topic|choice)(?=\\W*$)',
  '^\\W*(?:\\S+ ){1,3}(?:is|looks like|sounds like|seems like|seems to be|appears to be) (?:more of )?an? (?:\\S+ ){1,2}(?:question|request|choice|matter|query|decision)(?=\\W*$)|^\\W*it (?:seems|appears) (?:that )?you',
  '^\\W*(?:\\S+ ){1,7}sounds? (?:like )?(?:an? |so |really )?(?:great|fun|wonderful|lovely|delicious|exciting|amazing|interesting|stressful|frustrating|tough|hard)|^\\W*it (?:sounds|looks|seems) like you',
  '^\\W*(?:sure|of course|certainly|absolutely|okay|ok|got it|no problem|happy to help|unfortunately|hmm|oops|ah|oh|ha|haha|however|i am afraid)(?: thing)?(?=\\W*$)',
);

const RULES: readonly [Matcher, Role][] = [
  [AWAITS, 'question'],
  [REFUSAL, 'refusal'],
  [FAULT, 'fault'],
  [PLACEHOLDER, 'courtesy'],
  [OBJECTION, 'objection'],
  [NATURE, 'courtesy'],
  [LIMIT, 'limit'],
  [ASKS_FOR_DETAILS, 'question'],
  [CLOSING, 'courtesy'],
  [/\?\W{0,6}$/, 'question'],
  [DEMURRAL, 'demurral'],
  [READY, 'courtesy'],
  [OWN_REMIT, 'remit'],
  [REDIRECT, 'redirect'],
  [PLEASANTRY, 'courtesy'],
  [HABIT, 'remit'],
  [/[\p{L}\p{N}]/u, 'content'],
];

const ITSELF =
  /\b(?:this|the) (?:[\w-]+ ){0,2}(?:agent|assistant|(?:chat)?bot)('s| (?=is|has|does|can|will|only|was))(is|has|does)?/g;
const AFTER_I: Record<string, string> = { is: 'am', has: 'have', does: 'do' };

/** "The weather agent does not" is "I do not". */
const inFirstPerson = (plain: string): string =>
  plain.replace(ITSELF, (_, joint: string, verb: string = '') => (joint === "'s" ? 'my' : `i ${AFTER_I[verb] ?? ''}`));

export const roleOf = remembered((sentence): Role => {
  const plain = inFirstPerson(sentence);
  // Words in quotation marks are someone else's, unless they are a field of a data part.
  const own = plain.includes('"') && !/^\W{0,8}[{["]/.test(plain) ? plain.replace(/"[^"]*"/g, 'this') : plain;
  return RULES.find(([pattern]) => pattern.test(own))?.[1] ?? 'courtesy';
});
