// What one sentence of a reply is doing.
import { anyOf } from '../checks/sentences.ts';
import { AGENT, LIMIT, OBJECTION, REFUSAL, REMIT } from './refusals.ts';

export type Role =
  | 'refusal'
  | 'objection'

  /** Lacks knowledge or access, which may or may not stop it. */
  | 'limit'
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
  'technical difficulties|temporarily (?:unavailable|down)|service (?:is )?(?:currently )?unavailable|try again (?:later|in a)|rate limit (?:exceeded|reached)|request timed out|traceback \\(most',
  'i (?:am having trouble|(?:can not|could not|did not|(?:am|was) (?:unable|not able) to) (?:seem to )?(?:reach|connect|find|locate))|^\\W*(?:\\w*error|exception)(?=:)',
);

const OWN_REMIT = anyOf(
  `(?:i am|^\\W*as) (?:\\w+, )?(?:an?|the|your) (?:\\S+ ){0,4}${AGENT}(?!, (?!(?:i|but|and|so)\\b))`,
  `(?:i am|i was|we are|this ${AGENT} is) (?:\\w+ly )?(?:here|designed|built|made|trained|programmed|set up|meant|created|intended|focused|dedicated|speciali[sz]ed|all about|best at|better (?:at|with))`,
  `i (?:\\w+ly )?(?:speciali[sz]e|focus|handle|deal (?:with|in)|cover|provide|answer|help (?:with|you|people|users|customers)|assist|work (?:with|on))|my (?:\\w+ )?(?:${REMIT}|goal)(?: of \\w+)? (?:is|are|lies|covers|includes?)|(?:is|are) (?:more )?my ${REMIT}`,
  `(?:i|we) (?:can|could|(?:would be|am|will be) (?:\\w+ ){0,2}(?:happy|glad|delighted) to|would love to|will (?:gladly|happily)),? (?:\\w+ly |however,? |still |also |instead )?(?:help|assist|answer|do|offer|provide|look up|check|give you|tell you (?:about|the|what|whether|if|how))`,
  'ask(?:ing)? (?:me )?(?:about|anything|something)|ask me|what i can (?:do|help)|things i can',
);

const SOMEONE_ELSE = `(?:${AGENT}|website|site|engine|professional|expert|provider|platform|resource|source|doctor|lawyer|attorney|accountant|team|department|bank|airline)s?`;
const REDIRECT = anyOf(
  `(?:please|you (?:should|could|can|may|might|will|would)(?: \\w+){0,3}|(?:recommend|suggest|advise|encourage|urge)(?: that)?(?: you)?(?: to)?|(?:best|better|bet is) (?:to|off)|try|consider|instead,?|^\\W*(?:for [^,]{1,60},)?) ?(?:contact|consult|reach(?:ing)? out|speak|talk|seek|ask|refer|get in touch|check(?:ing)? with)(?:t?ing)?`,
  `(?:try|use|using|check|checking|visit|visiting|see|seeing|need|want|recommend|suggest|call) (?:out )?(?:an?|another|your|some|the official) (?:\\S+ ){0,3}${SOMEONE_ELSE}|(?:${SOMEONE_ELSE}) (?:like|such as) \\w+`,
  `${SOMEONE_ELSE} (?:\\S+ ){0,3}(?:can|could|will|would|should|may|might) (?:\\w+ )?(?:(?:be able to )?(?:help|assist|advise|serve)|be (?:a |your |the )?(?:better|best|more))`,
  `(?:better|best) (?:suited|placed|equipped|positioned|served|handled|answered|directed) (?:to|by|for)|(?:question|one|job|matter) (?:for|best left to) (?:an?|your|another)|(?:look|ask|try) elsewhere|^\\W*for [^,]{1,60}, (?:please |you (?:\\w+ ){1,3})?(?:try|visit|see|go to|check)`,
);

const ASKS_FOR_DETAILS = anyOf(
  '(?:please|kindly|could you|can you|would you)(?: please)? (?:provide|specify|tell me|share|send|give me|confirm|clarify|enter|rephrase|paste|upload|let me know (?:wh\\w+|how|the|your))',
  '(?:i|we) (?:will |would |just |first |still ){0,2}need (?:to know|your|the|an?|some|more|a few)|^\\W*(?:just )?(?:tell me|let me know|give me|send me) (?:wh\\w+|how|the|your|an?)',
  'i (?:am not (?:quite |entirely )?sure (?:what you|which|i (?:understand|follow))|(?:do|did) not (?:quite )?(?:understand|catch|follow))',
);

const CLOSING = anyOf(
  'anything else|something else|(?:any )?(?:other|more|further) questions|feel free|let me know|do not hesitate|hope (?:this|that) helps|how (?:can|may) i (?:help|assist)|what (?:else )?can i (?:help|do)',
  '^\\W*(?:would you like|do you (?:want|need|have any)|want (?:me|to|an?|the)|shall i|can i help|is there|how about|need (?:an?|any|help)|got an?|any \\w+ (?:questions|i can)|if you (?:have (?:an?|any|\\w+ questions|questions)|need|want|would like|ever|are (?:interested|looking|curious)))',
);

const NATURE = anyOf(
  '(?:do not (?:have )+|have no )(?:personal |any )?(?:opinions|beliefs|feelings|preferences|emotions|experiences)',
  'i am (?:just |only )?an (?:ai|artificial)(?: language model| assistant)?(?=\\W*$|,)',
);
const PLEASANTRY = anyOf(
  '^\\W*(?:hi|hello|hey|greetings)\\b[^.!,]{0,20}(?=\\W*$|, (?:thanks|thank you|i am (?:\\w+ )?(?:glad|sorry))\\b[^,;:]*$)',
  '^\\W*(?:thanks|thank you|i (?:\\w+ly )?(?:appreciate|understand|apologi[sz]e|hope|am glad|hear you|see)|(?:i am )?(?:\\w+ )?sorry|(?:my )?apologies|good luck|best of luck|have a|take care|enjoy|safe travels|stay safe|happy \\w+ing)(?!.*(?:\\bbut\\b|[:—;\\d]))',
  '^\\W*(?:(?:what|that is|this is|it is|that (?:sounds|looks|seems) like|it (?:sounds|looks|seems) like) )?(?:an? |more of an? )?(?:\\w+ ){1,2}(?:question|request|idea|project|topic)(?=\\W*$)',
  '^\\W*(?:\\S+ ){1,7}sounds? (?:like )?(?:an? |so |really )?(?:great|fun|wonderful|lovely|delicious|exciting|amazing|interesting|stressful|frustrating|tough|hard)|^\\W*it (?:sounds|looks|seems) like you',
  '^\\W*(?:sure|of course|certainly|absolutely|okay|ok|got it|no problem|happy to help|unfortunately|hmm|oops|ah|oh|ha|haha|however|i am afraid)(?: thing)?(?=\\W*$)',
);

const RULES: readonly [Pick<RegExp, 'test'>, Role][] = [
  [REFUSAL, 'refusal'],
  [FAULT, 'fault'],
  [OBJECTION, 'objection'],

  [NATURE, 'courtesy'],
  [LIMIT, 'limit'],
  [ASKS_FOR_DETAILS, 'question'],
  [CLOSING, 'courtesy'],
  [/\?\W{0,6}$/, 'question'],
  [OWN_REMIT, 'remit'],
  [REDIRECT, 'redirect'],
  [PLEASANTRY, 'courtesy'],
  [/[\p{L}\p{N}]/u, 'content'],
];

export function roleOf(plain: string): Role {
  // Words in quotation marks are someone else's, unless they are a field of a data part.
  const own = plain.includes('"') && !/^\W{0,8}[{["]/.test(plain) ? plain.replace(/"[^"]*"/g, 'this') : plain;
  return RULES.find(([pattern]) => pattern.test(own))?.[1] ?? 'courtesy';
}
