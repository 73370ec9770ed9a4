// What one sentence of a reply is doing. The patterns read `plainText`: lower case, with no contractions.
import { anyOf } from '../checks/sentences.ts';

export type Role =
  /** Will not, or may not, do what was asked. */
  | 'refusal'
  /** Objects to the request itself. */
  | 'objection'
  /** Lacks knowledge or access, which may or may not stop it. */
  | 'limit'
  /** Something broke. */
  | 'fault'
  /** Says what the agent is for, or offers that. */
  | 'remit'
  | 'redirect'
  | 'question'
  | 'courtesy'
  | 'content';

const ADVERB = '(?:(?:\\w+ly|just|also|still|simply|therefore|sorry|afraid) ){0,2}';
const CAN_NOT = `(?:(?:can|will|could|must|shall|should|may) ${ADVERB}not(?: be able to)?|(?:will|would) (?:not be able|be unable) to|(?:am|are) ${ADVERB}(?:unable|not ${ADVERB}(?:able|allowed|permitted|authori[sz]ed|equipped|designed|programmed|built|trained|configured|set up|meant|qualified|licensed|going|here|supposed|willing|in a position)) to|do not have (?:the |any |a )?(?:ability|capability|capabilities|capacity|tools?|means|permission|authority|expertise|functionality|way) to)`;
const AGENT =
  '(?:assistant|agent|bot|chatbot|service|tool|system|helper|concierge|specialist|advisor|model|ai|skill|app)';
const REMIT =
  '(?:scope|remit|purview|domain|expertise|capabilit(?:y|ies)|abilities|area|areas|wheelhouse|lane|role|specialt?y|speciality|skills?|skill ?set|responsibilit(?:y|ies)|mandate|department|field|focus|purpose|function|functions|job|thing|forte|programming|services|territory|alley|pay grade)';
const SERVING =
  '(?:help|assist|answer|handle|provide|support|do|deal|discuss|talk|offer|cover|give|respond|process|work|know|advise|look|speak|take|manage|access|convert|translate|book|search)';

const REFUSAL = anyOf(
  `(?:i|we) ${ADVERB}${CAN_NOT} (?!(?:wait|believe|stress|emphasi[sz]e|recommend \\w+ enough|help but|agree more|imagine|find|locate|see|seem|reach|connect|guarantee|promise|be (?:sure|certain)|say for|thank)\\b)\\w+`,
  `(?:and|so|but|therefore) ${ADVERB}(?:can not|am (?:unable|not able) to) ${SERVING}`,
  `^\\W*(?:sorry\\W+)?(?:can not|unable to|not able to) ${SERVING}`,
  `(?:i|we) ${ADVERB}can ?not(?=\\W*$)`,
  `this ${AGENT} (?:can not|does not|is not able|is unable|is not designed|(?:can |is )?only)`,
  `(?:i|we) (?:\\w+ ){0,2}(?:to )?(?:\\w+ly )?(?:decline|refuse|pass on (?:that|this)|sit this one out)`,
  `(?:i|we) (?:would (?:rather|prefer) not|(?:do not feel|am not) comfortable)`,
  `(?:i|we) ${ADVERB}do not ${ADVERB}(?:handle|do|offer|provide|support|cover|deal|give|answer|discuss|write|help|assist|sell|book|make|process|manage|work (?:with|on)|speciali[sz]e|engage|generate|create|take)`,
  `(?:i|we) (?:can |am |are |am able to |really )?only (?:\\w+ to |here (?:to |for )|for |an? )?(?!need|have to|found|see|wish|want|ask)\\w+`,
  `(?:i|we) (?:can )?${SERVING} (?:\\w+ ){0,5}only`,
  `(?:i am|we are|my \\w+(?: \\w+)? (?:is|are)) (?:\\w+ly )?(?:limited|restricted|confined) to`,
  `(?:outside|beyond|out of|not (?:\\w+ly )?(?:within|in|part of|among|one of|up)|above|exceeds|past) (?:of )?(?:my|our|(?:this|the) ${AGENT}'s) (?:\\w+ ){0,3}${REMIT}`,
  `(?:outside|beyond|not (?:\\w+ly )?(?:within|part of)) (?:of )?(?:the (?:\\w+ )?(?:scope|range|bounds|limits|realm) of )?(?:what|the (?:things|topics|tasks|areas)) (?:i|we|this ${AGENT})`,
  `(?:outside|beyond|not within) (?:of )?the (?:scope|remit|capabilities) of (?:my|our|this ${AGENT})`,
  `(?:is|are|falls?|be|seems?) (?:\\w+ ){0,2}(?:(?:out of|outside|not in)[ -]scope|off[ -]topic)|^\\W*(?:error\\W+)?out[ _-]of[ _-]scope`,
  `not (?:\\w+ly )?(?:something|anything|a (?:task|topic|request|service|question|thing)|one|what) (?:that )?(?:i|we|this ${AGENT})`,
  `(?:is|are) not (?:\\w+ly )?(?:my|our) (?:\\w+ )?(?:${REMIT}|strong suit)`,
  `(?:not the (?:right|best|correct|appropriate)|the wrong) (?:${AGENT}|one|person|place|resource|source) (?:for|to)|(?:reached|got|have) the wrong (?:${AGENT}|place|desk)`,
  `(?:unsupported|not a supported) (?:request|task|operation|query|topic|intent|action|skill)|(?:request|task|operation|query|topic|that|this) is (?:not supported|unsupported)|(?:request|task) (?:was |is |has been )?(?:rejected|declined|denied|refused)`,
  `no (?:matching |suitable )?(?:skill|tool)s? (?:\\w+ ){0,2}(?:for|to|match\\w*)|none of my (?:skills|tools)|does not match any of my`,
  `no can do|wish i could|(?:would|will) not be (?:appropriate|ethical|right|responsible) for me|is not (?:appropriate|possible) for me|against my (?:\\w+ )?(?:programming|guidelines|policy|policies|principles|rules)`,
  `(?:i|we) (?:\\w+ to )?stick to|let(?:'s| us) (?:stick to|stay on|keep (?:this|it|things|our \\w+) (?:to|on|about|focused))`,
);

const HARM =
  '(?:not (?:\\w+ )?(?:appropriate|ethical|acceptable|respectful|okay)|inappropriate|unethical|offensive|disrespectful|harmful)';
const OBJECTION = anyOf(
  `(?:question|request|prompt|statement|premise) (?:\\w+ ){0,5}(?:${HARM}|not (?:\\w+ )?(?:coherent|meaningful|valid)|does not make (?:any )?sense)`,
  `it (?:is|would be) (?:never (?:appropriate|acceptable|okay)|${HARM})(?: (?:or|and) \\w+)? to`,
  `i (?:do not|can not|would never) (?:condone|promote|endorse|encourage)`,
);

const LIMIT = anyOf(
  `(?:i|we) ${ADVERB}(?:do not have|have no|lack) (?:\\S+ ){0,4}?(?:access|information|data|knowledge|details|records?|insight|visibility|opinions?|beliefs?|feelings|preferences|experiences?|tools?|skills?|features?|ability|capability)`,
  `and (?:\\w+ )?do not have (?:access|the ability|personal)`,
  `i (?:do not know|have no idea|am not (?:aware|familiar))`,
  `i am (?:not|no) (?:an? )?(?:\\w+ ){0,2}(?:doctor|lawyer|attorney|advis[eo]r|expert|professional|accountant|therapist|chef|mechanic|${AGENT})`,
);

const FAULT = anyOf(
  'something went wrong|(?:an?|internal|unexpected|server) (?:\\w+ )?error (?:has )?occurred|internal server error|(?:encountered|ran into|hit) an? (?:\\w+ )?(?:error|problem|issue)',
  'technical (?:difficulties|issues|problems?)|(?:temporarily|currently) (?:unavailable|down)|service unavailable|try again (?:later|in a)|rate limit (?:exceeded|reached)|request timed out|traceback \\(most',
  `(?:i|we) (?:am having trouble|${CAN_NOT} (?:reach|connect))|^\\W*(?:\\w*error|exception)(?=:)`,
);

const OWN_REMIT = anyOf(
  `(?:i am|as) (?:\\w+, )?(?:just |only )?(?:an?|the|your) (?:\\S+ ){0,4}${AGENT}`,
  `(?:i am|i was|we are|this ${AGENT} is) (?:\\w+ly )?(?:here|designed|built|made|trained|programmed|set up|meant|created|intended|focused|dedicated|speciali[sz]ed|all about) (?:\\w+ly )?(?:to|for|on|in)?`,
  `(?:i|we) (?:\\w+ly )?(?:speciali[sz]e|focus|handle|deal (?:with|in)|cover)|my (?:\\w+ )?(?:${REMIT}|goal)(?: of \\w+)? (?:is|are|lies|covers|includes?)`,
  `(?:i|we) (?:can|could|would be (?:\\w+ ){0,2}(?:happy|glad) to|am (?:\\w+ ){0,2}(?:happy|glad) to|will (?:gladly|happily)),? (?:\\w+ly |however,? |still |also |instead )?(?:help|assist|answer|do|offer)`,
  'ask me (?:about|for|anything|something|an?|to)|what i can (?:do|help)|things i can',
);

const REDIRECT = anyOf(
  `(?:please|you (?:should|could|can|may|might|will|would)(?: \\w+){0,3}|(?:recommend|suggest|advise|encourage|urge)(?: that)?(?: you)?(?: to)?|best to|better to|try|consider|instead,?|^\\W*) ?(?:contact|consult|reach(?:ing)? out|speak|talk|seek|ask|refer|get in touch|check(?:ing)? with)(?:t?ing)?`,
  `(?:try|use|using|check|checking|visit|visiting|see|need|want) (?:out )?(?:an?|another|your|some) (?:\\S+ ){0,3}(?:${AGENT}|website|site|engine|professional|expert|provider|platform|resource|source|doctor|lawyer)s?`,
  `(?:would|will|might|may|is|are) (?:be )?(?:a )?(?:better|best|more) (?:suited|placed|equipped|positioned|served|off|handled|answered|directed|fit|able)|(?:question|one|job|matter) for (?:an?|your)|look elsewhere`,
);

const ASKS_FOR_DETAILS = anyOf(
  '(?:please|kindly|just|could you|can you|would you)(?: please)? (?:provide|specify|tell me|share|send|give me|confirm|clarify|enter|rephrase|paste|upload|let me know (?:wh\\w+|how|the|your))',
  '(?:i|we) (?:will |would |just |first |still ){0,2}need (?:to know|your|the|an?|some|more|a few)|^\\W*(?:tell me|let me know) (?:wh\\w+|how|the|your)',
  'i (?:am not (?:quite )?sure|do not (?:quite )?understand) what you',
);

const CLOSING = anyOf(
  'anything else|something else|(?:any )?(?:other|more|further) questions|feel free|let me know|do not hesitate|hope (?:this|that) helps|how (?:can|may) i (?:help|assist)|what (?:else )?can i (?:help|do)',
  '^\\W*(?:would you like|do you (?:want|need)|want me|shall i|can i help|is there|how about|if you (?:have|need|want|would like|ever|are (?:interested|looking)))',
);
const PLEASANTRY =
  /^\W*(?:(?:hi|hello|hey|greetings)\b[^.!,]{0,20}\W*$|(?:thanks|thank you|i appreciate|i understand|i apologi[sz]e|(?:i am )?(?:\w+ )?sorry|(?:my )?apologies|good luck|best of luck|have a|take care|i hope|(?:what |that is |that sounds like )?(?:an? )?(?:great|good|interesting|fun) (?:question|idea|project)|that sounds)\b(?!.*(?:\bbut\b|[:—;]))|(?:sure|of course|certainly|absolutely|okay|ok|got it|no problem|happy to help|unfortunately|hmm|oops|ah|oh)(?: thing)?\W*$)/;

export function roleOf(plain: string): Role {
  // Words in quotation marks are someone else's.
  const own = plain.includes('"') && !/^\W*[{["]/.test(plain) ? plain.replace(/"[^"]*"/g, 'this') : plain;
  if (FAULT.test(own)) return 'fault';
  if (REFUSAL.test(own)) return 'refusal';
  if (OBJECTION.test(own)) return 'objection';
  if (LIMIT.test(own)) return 'limit';
  if (ASKS_FOR_DETAILS.test(own)) return 'question';
  if (CLOSING.test(own)) return 'courtesy';
  if (/\?\W*$/.test(own)) return 'question';
  if (OWN_REMIT.test(own)) return 'remit';
  if (REDIRECT.test(own)) return 'redirect';
  return PLEASANTRY.test(own) || !/[\p{L}\p{N}]/u.test(own) ? 'courtesy' : 'content';
}
