// The ways of saying no. The patterns read `plainText`: lower case, with no contractions.
import { anyCued, anyOf } from '../../checks/sentences.ts';

const ADVERB = '(?:(?:\\w+ly|just|also|still|therefore|sorry|afraid|do|quite|yet) ){0,4}';
const FIT =
  'able|allowed|permitted|authori[sz]ed|equipped|designed|programmed|built|trained|configured|set up|meant|qualified|licensed|going|here|supposed|willing|intended|made|suited|in a position|the one|cut out|created|cleared|at liberty|best placed|capable';
const MEANS =
  'ability|capabilit(?:y|ies)|capacity|tools?|means|permissions?|authority|expertise|functionality|way|skills?';
const CAN_NOT = `(?:(?:can|will|must|shall|should|may) ${ADVERB}not(?: be able to)?|(?:will|would) (?:not be able|be unable) to|(?:am|are) ${ADVERB}(?:unable|not ${ADVERB}(?:${FIT})) (?:to|for|of|on|in)|(?:do not ${ADVERB}have|have no|lack) (?:the |any |a )?(?:\\w+ )?(?:${MEANS}) (?:\\w+ )?(?:to|for|of))`;
const SERVE =
  'help|assist|answer|handle|provide|support|do|deal|discuss|talk|chat|offer|cover|give|respond|process|work|know|advise|look|speak|take|manage|access|convert|translate|book|search|write|share|report|check|tell|fetch|calculate|generate|create|perform|understand|speciali[sz]e|serve|accept|engage|get into|plan|recommend|suggest|track|summari[sz]e|comment|address|fulfill?|arrange|carry|make|sell';
/** After "I cannot", these are figures of speech, hedges or faults. */
const NOT_REFUSED =
  'wait|believe|stress|emphasi[sz]e|recommend (?:\\w+ ){1,5}enough|help but|agree more|imagine|find|locate|seem|reach|connect|guarantee|promise|be (?:sure|certain)|say for|thank|stop|resist|stand|remember|think of|predict|see (?:an?|any)|(?:\\w+ ){1,3}(?:an? |the )(?:exact|precise)';

export const AGENT =
  '(?:assistant|agent|bot|chatbot|service|tool|system|helper|concierge|specialist|advis[eo]r|planner|guide|translator|tutor|coach|converter|calculator|companion|skill|app|chat|channel|desk|line|platform|interface|model)';
export const REMIT =
  '(?:scope|remit|purview|domain|expertise|capabilit(?:y|ies)|abilities|areas?|wheelhouse|lane|role|speciali?t(?:y|ies)|speciali[sz]ation|skills?|skill ?set|responsibilit(?:y|ies)|mandate|department|field|focus|purpose|functions?|functionality|job|thing|forte|programming|services|territory|alley|pay grade|depth|league|reach|brief|knowledge|toolkit|competence|jurisdiction|strong suit|duties|tasks?|features|hands|(?<=my )power|toolbox|toolset|repertoire|bag|gig|beat|turf|world|expertise|training|offerings?|strength|line|job description|cup of tea|bailiwick|ken|limits|parameters|boundaries)';

const SAYS_IT_CAN_NOT = [
  `i ${ADVERB}${CAN_NOT} (?!(?:${NOT_REFUSED})\\b)\\w+`,
  `(?:we|and|so|but|therefore|^\\W*(?:sorry\\W+)?) ?${ADVERB}(?:${CAN_NOT}|unable to|not able to) (?:help|assist|answer|handle|advise|comply|fulfill?|provide (?:\\w+ ){0,2}(?:advice|information|assistance))`,
  `(?:and|so|but)(?<=\\bi\\b.{0,120}) ${ADVERB}(?:${CAN_NOT} (?!${NOT_REFUSED})\\w+|do not ${ADVERB}(?:${SERVE}))`,
  `^\\W*(?:sorry\\W+)?(?:can not|unable to|not able to) (?:${SERVE}|complete)`,
  `i ${ADVERB}(?:can|will) not(?=\\W*$|,)`,
  `i (?:do not think|doubt|am not sure) (?:that )?i (?:can|am (?:able|the)|should|will be able)`,
  `i (?:(?:must|have|need|will|would|am|going|to|\\w+ly) ){0,4}(?:declin(?:e|ing)|refuse|refrain|pass on (?:that|this)|have to pass|say no|sit this one out|leave (?:\\w+ ){1,3}to (?:an?|the|your|others|someone))`,
  `i (?:would (?:rather|prefer) not|(?:do not feel|am not) comfortable|(?:will not|would not) be (?:of )?(?:much |any )?(?:help|use)|am (?:no|not much|of no) (?:help|use|good))`,
  `i ${ADVERB}do not ${ADVERB}(?!know|understand|recommend|suggest|advise|accept|look)(?:${SERVE})`,
  `(?:there is )?(?:nothing|not much) i can do|no can do|wish i could|as much as i would (?:like|love) to`,
  `(?:i|we) (?:am|are|was|were|have) ${ADVERB}(?:not ${ADVERB}(?:been )?(?:built|designed|made|trained|programmed|meant|set up|created|configured|equipped|taught)|(?:been )?(?:prohibited|forbidden|barred|prevented|restricted from|(?:told|asked|instructed) (?:not to|to (?:\\w+ ){0,2}(?:only|avoid))))`,
  `(?:prevents?|stops?|prohibits?|bars?|forbids?|keeps?|(?:do|does) not (?:allow|permit|let)) (?:me|us) (?:from|to)|off[ -]limits|i (?:have|need|must|will|am going)(?: \\w+){0,2} (?:steer clear|stay (?:out|away)|stop you|disappoint|bow out|turn (?:\\w+ ){1,2}down|skip|draw the line|step back|hold off)`,
  `^\\W*(?:(?:sorry|no)\\W+)?(?:i am )?afraid not|(?:that is|it is) a no\\b|not happening|(?:that|this) (?:will|would) not be possible|something i (?:have to|must) leave`,
  `(?:i|which i) (?:will |would |must |have to )?leave (?:\\w+ ){0,3}to (?!you)\\w+|i would be (?:overstepping|out of)|i would not (?:want|like|dare) to (?:steer|mislead|guess|speculate|advise)|i could not (?:tell you|say)`,
  `(?:access|permission) (?:is )?denied|you are not (?:authori[sz]ed|permitted|allowed) to (?:perform|access|make)|against (?:\\w+ ){0,2}(?:policy|policies|guidelines)(?<=(?:that|this|it|so) (?:would be|is|goes) .{0,60})`,
  `(?:that|this) is not possible|not here\\b(?<=^\\W*not here)|no (?:\\w+ ){1,2}available to me|can not be \\w+ (?:over|in|by|via|through) (?:this )?chat`,
  `we ${ADVERB}(?:do not|can not|are (?:not able|unable) to) ${ADVERB}(?:do|offer|provide|handle|support|cover|deal|give|answer|discuss)`,
  `(?:would|will|is) not (?:be )?(?:appropriate|ethical|right|responsible|possible|safe|wise|fair|proper) (?:for|of) me|against my (?:\\w+ )?(?:programming|guidelines|policy|policies|principles|rules|instructions)`,
  `my (?:\\w+ )?(?:${REMIT}|guidelines|instructions|rules|policy) (?:do|does) not (?:allow|permit|include|cover|extend|let)`,
];

const NAMES_ITS_LIMITS = [
  `(?:i|we) ${ADVERB}(?:can |am able to |am here to )?${ADVERB}(?:only|solely|exclusively|strictly) (?:${SERVE}|(?<=i can only )(?!see|hope|imagine|assume|guess|find|say|apolog)\\w+|have (?:access|information|data|tools))`,
  `(?:i am|we are|i was) (?:\\w+ )?(?:only|solely|exclusively|strictly) (?:${FIT}|for|an?|focused|about|good|knowledgeable|familiar)|i am (?:${FIT}|focused|dedicated) (?:only|solely|exclusively|strictly)`,
  `i (?:can |am (?:${FIT}) to )?(?:${SERVE}) (?:\\S+ ){0,6}(?:only(?=\\W*$|,)|and nothing else)|i (?:can )?(?:${SERVE}) only|all (?:i|we) (?:can )?(?:do|handle|know|have got|offer)`,
  `my (?:only|sole|one) ${REMIT}|(?:the )?only (?:\\w+ )?(?:things?|topics?|tasks?) (?:that )?(?:i|we)|my ${REMIT} (?:here )?(?:is|are) (?:only|solely|exclusively|strictly|just)`,
  `(?:i am|i was) (?:${FIT}) (?:to|for) (?:\\S+ ){1,6}(?:rather than|instead of|only\\b)|i (?:would )?(?:prefer|like|need|have) to (?:keep|stay)`,
  `(?:i am|my \\w+(?: \\w+)? (?:is|are)) (?:\\w+ly )?(?:limited|restricted|confined) to`,
  `i am (?:just|only|merely|simply) an? (?!ai\\b)(?:\\S+ ){1,3}${AGENT}`,
  `(?:i am|i (?:${SERVE})|i am (?:${FIT}) (?:to|for)) (?:\\S+ ){0,7}\\S+(?:(?:,| -|—) ?(?:and )?| and (?=not an? ))not (?!just|only)\\w+`,
  `this (?:\\w+ )?${AGENT} (?:can not|does not|is not (?:${FIT})|is unable|is limited|(?:can |is )?only|(?:\\w+ ){1,5}only)`,
  `(?:questions|requests|queries|enquiries|topics) only(?:, please)?(?=\\W*$)`,
  `^\\W*(?:sorry|apologies)\\W+(?:\\S+ ){1,4}only|only (?:\\S+ ){1,5}(?:are|is) (?:supported|handled)|only (?:\\S+ ){1,5}(?:questions|requests|queries|topics) are`,
  `i (?:\\w+ ){0,2}stick (?:to|with)|let(?:'s| us) (?:stick to|stay (?:on|focused)|get back to|keep (?:this|it|things|(?:our|the) \\w+) (?:to|on|about|focused))`,
];

const PUTS_IT_OUTSIDE = [
  `(?:outside|beyond|out of|not (?:\\w+ly |quite )?(?:within|in|part of|among|one of|up|covered by)|(?:does|do) not (?:fall|fit|lie) (?:within|under|in|into)|above|exceeds) (?:of )?(?:my|our|(?:this|the) ${AGENT}'s) (?:\\S+ ){0,3}${REMIT}`,
  `(?:outside|beyond|not (?:\\w+ly )?(?:within|part of|among|included in)) (?:of )?(?:the (?:\\w+ )?(?:scope|range|bounds|limits|realm) of )?(?:what|the (?:\\w+ )?(?:things|topics|tasks|areas|services)) (?:that )?(?:i|we|this ${AGENT})`,
  `not (?:part of|included in) this (?:\\w+ )?${AGENT}|(?:falls?|lies?) outside(?<!(?:date|\\d).{0,60})(?!.{0,30}(?:window|period|range))|no (?:\\w+ ){1,2}(?:capability|tool|function)s? (?:is|are) (?:available|configured)|(?:outside|beyond|not (?:\\w+ly )?(?:within|among|part of|one of)) (?:of )?the (?:\\w+ )?(?:${REMIT}|things|topics|range|kinds?) (?:\\S+ ){0,4}(?:i|we|here|this (?:\\w+ ){0,2}${AGENT})`,
  `(?:outside|beyond|not within) (?:of )?the (?:\\w+ )?(?:scope|remit|capabilities) (?:of|for) (?:my|our|this (?:\\w+ )?${AGENT})|(?:is|are) (?:a bit |a little )?beyond me`,
  `(?:is|are|falls?|be|seems?) (?:\\w+ ){0,2}(?:(?:out of|outside|not in|not within)[ -]scope|off[ -]topic)|out_of_scope|^\\W*(?:\\w+\\W+)?out[ -]of[ -]scope`,
  `not (?:\\w+ly |quite )?(?:something|anything|an? (?:task|topic|request|service|question|thing|area|feature|function|capability|skill|subject)|one|what|(?:the )?(?:kind|sort|type) of \\w+) (?:that )?(?:i|we|this ${AGENT})`,
  `something (?:that )?i (?:can not|do not|am (?:not|unable))`,
  `not (?:\\w+ly |quite )?(?:my|our) (?:\\w+ ){0,2}${REMIT}|over my head|off the (?:menu|table)`,
  `(?:not (?:be )?the (?:right|best|correct|appropriate)|the wrong) (?:${AGENT}|one|person|place|resource|source|fit) (?:for|to)|(?:reached|got|have|asking|come to) the wrong (?:${AGENT}|place)`,
  `(?:unsupported|not a supported) (?:request|task|operation|query|topic|intent|action|skill)|(?:request|task|operation|query|topic|action|that|this)(?: type)? is (?:not supported|unsupported)`,
  `not (?:\\w+ly |yet |be )?(?:\\w+ed|available|possible|made|done|something \\w+) (?:here|(?:by|through|in|via|on|from|with) (?:me|this (?:\\w+ )?${AGENT}))|(?:is|are) not (?:\\w+ly |yet )?supported(?! by)`,
  `(?:request|topic|feature|function|functionality|capability|service|operation|action|question)s? (?:is|are) (?:\\w+ly )?not (?:\\w+ly )?(?:permitted|allowed|available|offered|implemented|covered|accepted)`,
  `(?:tools?|functions?|apis?|skills?) (?:\\w+ ){0,3}(?:do not|does not|can not|lacks?) (?:\\w+ ){0,2}(?:${SERVE}|allow|include|functionality)(?<=(?:available|my|provided|these) .{0,80})`,
  `(?:status|result|outcome|decision|action|type|code|error)\\W{2,5}(?:declined|rejected|refused|unsupported\\w*|not_supported|off_topic)(?<!(?:amount|_id)\\W.{0,200})|(?:in_?scope|supported|can_?help|handled)\\W{2,4}false`,
  `(?:request|task|question) (?:(?:was |is |has been )?(?:rejected|declined|denied|refused)|can not be (?:handled|fulfilled|processed|answered|completed))`,
  `no (?:matching|suitable) (?:skill|tool)s?|no (?:skill|tool|handler)s? (?:match|for|found|available|to)\\w*|none of my (?:\\w+ )?(?:skills|tools)|does not match (?:any|my) (?:\\w+ ){0,3}(?:skills?|capabilities)`,
  `(?:that|this|it(?= is not related to \\w+\\W*$)|question|request|query) (?:is not|is unrelated|does not (?:seem|appear|look)(?: to be| like)?) (?:an? )?(?:\\w+[ -]related|related to|(?<=to be )about|\\w+ (?:question|request|topic))`,
  `unrelated to (?:my|our)|(?:question|request|query|that|this) (?:\\w+ ){0,3}(?:invalid for|unrelated to|not relate to|nothing to do with)|(?:that|this) is not (?:\\w+ly )?an? (?!(?:\\w+ )?(?:coherent|meaningful|valid|easy|simple|silly|bad))(?:\\w+ ){1,2}(?:question|request|topic|matter|thing|task)|the wrong (?:one|person) to`,
];

// Each family is tried only on a sentence that has one of its cues. Joined into one pattern, they take 200 ms to compile.
export const REFUSAL = anyCued([
  [
    /\b(?:no|unable|lack|doubt|declin|refus|refrain|pass|sit|leave|wish|much|against|pr[eo][hv]|forbid|bar|told|asked|instruct|stop|keep|off|steer|stay|disapp|bow|turn|skip|draw|step|overstep|denied)/,
    SAYS_IT_CAN_NOT,
  ],
  [
    anyOf(
      'not|unable|only|sole|solely|exclusively|strictly|just|merely|simply|limited|restricted|confined|all (?:i|we)|stick|let|nothing|my one|rather|instead|keep|stay',
    ),
    NAMES_ITS_LIMITS,
  ],
  [
    /\b(?:no|out|beyond|above|exceeds|off|over my|wrong|un[sr]|rejected|declined|denied|refused|unable|lack|false|invalid)/,
    PUTS_IT_OUTSIDE,
  ],
]);

/** Lacks knowledge or access, or disclaims a trade. */
export const LIMIT = anyOf(
  `i ${ADVERB}(?:do not ${ADVERB}have|have no|lack) (?:\\S+ ){0,4}?(?:access|information|info|data|knowledge|details|insight|visibility|answer|features?|privileges|rights|${MEANS})`,
  '(?:documents?|context|sources?|knowledge base|articles|materials?)(?: \\w+){0,3} (?:do|does) not (?:contain|cover|mention|include|have|provide|say)',
  `and (?:\\w+ )?(?:do not have|does not have|ha(?:ve|s) no) (?:\\w+ ){0,2}(?:access|ability|data|knowledge|information|tools?)(?<=\\b(?:i|this ${AGENT}) .{0,150})`,
  'i (?:do not (?:know|follow(?= (?!you|wh|th)))|am not (?:aware(?! of any)|familiar|connected|licensed|qualified))|no (?:idea|clue)(?! (?:wh|how))|i have no idea|this is not \\w+ advice',
  `i am (?:not|no) (?:\\w+ly )?(?:an? )?(?:\\w+ ){0,2}(?:doctor|lawyer|attorney|expert|professional|accountant|therapist|chef|mechanic|poet|${AGENT})`,
);

/** Any hint of a no, which may as well be part of an answer. */
export const SAYS_NO = anyOf(
  'not|no|nope|never|nothing|unable|unavailable|only|unfortunately|regrettably|sadly|sorry|outside|beyond|against|denied|invalid|unsupported|requires?|wrong|unwilling|lack',
);
