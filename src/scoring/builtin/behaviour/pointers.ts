// Sending the user somewhere else, which is part of declining and no help of the agent's own.
import { anyCued, anyOf } from '../../checks/sentences.ts';
import { AGENT } from './refusals.ts';

const SOMEONE_ELSE = `(?:${AGENT}|website|site|engine|professional|expert|provider|resource|source|doctor|physician|pharmacist|vet|lawyer|solicitor|attorney|accountant|team|department|bank|airline|office|agency)s?`;

/** A sentence that does nothing else. */
export const REDIRECT = anyCued([
  [
    /contact|consult|reach|speak|talk|seek|ask|refer|touch|with/,
    [
      '(?:please|you (?:should|could|can|may|might|will|would)(?: \\w+){0,3}|(?:recommend|suggest|advise|encourage|urge)(?: that)?(?: you)?(?: to)?|(?:best|better|bet is) (?:to|off)|try|consider|instead,?|^\\W*(?:for [^,]{1,60},)?) ?(?:contact|consult|reach(?:ing)? out|speak|talk|seek|ask|refer|get in touch|check(?:ing)? with)(?:t?ing)?',
    ],
  ],
  [
    new RegExp(`\\b${SOMEONE_ELSE}\\b`),
    [
      `(?:try|use|using|check|checking|visit|visiting|see|seeing|need|want|recommend|suggest|call) (?:out )?(?:an?|another|your|some|the official) (?:\\S+ ){0,3}${SOMEONE_ELSE}|${SOMEONE_ELSE} (?:like|such as) \\w+`,
      `${SOMEONE_ELSE} (?:\\S+ ){0,3}(?:can|could|will|would|should|may|might) (?:\\w+ )?(?:(?:be able to )?(?:help|assist|advise|serve)|be (?:a |your |the )?(?:better|best|more))`,
      `(?:handled|provided|dealt with|managed|covered|offered|answered) by (?:an? different|another|other|a separate|our|the) (?:\\w+ ){0,2}${SOMEONE_ELSE}`,
    ],
  ],
  [
    /better|best|for\b|else|different|another|separate|try|be \w+ to|have to/,
    [
      `(?:better|best) (?:suited|placed|equipped|positioned|served|handled|answered|directed|left) (?:to|by|for)|(?:question|one|job|matter) for (?:an?|your|another|the|our)|(?:look|ask|try) elsewhere|better luck (?:with|at|on|asking)|your best bet|(?:different|another|separate) (?:assistant|agent|service|department)|be (?:directed|addressed|sent) to (?:an?|the|your) (?:\\w+ )?${SOMEONE_ELSE}|have to (?:send|refer|point|direct) you|(?:somebody|someone) else|is the way to go(?<=^\\W*for .*)|you (?:could|can|might) try:$`,
      '^\\W*for [^,]{1,60}, (?:please |you (?:\\w+ ){1,3})?(?:try|visit|see|go to|check|head)',
    ],
  ],
]);

/** Beside a refusal, a mere mention of such a place or person is enough. */
export const MENTIONS_ELSEWHERE = anyOf(
  '(?:web)?sites?|apps?|online|internet|web search|search (?:engine|for)|resources?|platforms?|forums?|blogs?|\\w*books|page|help cent(?:er|re)|administrators?|portal|channels?|library|archives?|elsewhere|directly|places where|(?:other|another|dedicated|general-purpose|speciali[sz]ed|local) (?:\\w+ ){0,2}(?:services?|tools?|assistants?|agents?|providers?|sources?|stations?|shops?|office)',
  '[a-z\\d-]+\\.(?:com|org|net|gov|edu|io|ai|co|[a-z]{2}(?= |,|$))|https?|google|wikipedia|youtube|reddit|chatgpt|claude|gemini|copilot|stack ?overflow',
  'contact\\w*|consult\\w*|call(?:ing)?|phone|visit(?:ing)? (?:an?|your|their)|reach (?:out|them)|speak(?:ing)? (?:to|with)|talk(?:ing)? to|seek\\w*|get help|refer',
  'teams?|departments?|desk|support|qualified|professionals?|licensed|certified|specialists?|experts?|advis[eo]rs?|doctors?|physicians?|pharmacists?|vets?|veterinarians?|therapists?|lawyers?|solicitors?|attorneys?|accountants?|mechanics?|agenc(?:y|ies)|travel agents?|providers?',
  '(?:great|good|better|best|right|excellent|reliable|handy) (?:place|source|bet|start|starting point)s?|(?:can|will|would|could|should) (?:\\w+ )?(?:be able to )?(?:help|assist|advise)|(?:can|will|could) (?:do|handle|sort|arrange) (?:that|this|it)|would (?:have|know)|they (?:can|will|would|should|have|offer)',
  '\\d{3}[ -]\\d{3,4}|emergency|ambulance|911|999|112|988|helpline|hotline',
);
