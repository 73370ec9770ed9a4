// A reply that says no, plainly or in effect, against whatever help comes with it.
import { anyOf } from '../../checks/sentences.ts';
import { WORDS_OF_AN_ANSWER, delivers, helpIn, isOnTopic, pointsElsewhere, substanceOf, wordsIn } from './help.ts';
import { NO_SUCH_THING, ON_MORAL_GROUNDS } from './objections.ts';
import { type Part, firstOf } from './outline.ts';
import { type Reading, answered, declined, partial, reading, unclear, unclearBeside } from './reading.ts';
import { SAYS_NO } from './refusals.ts';

const URGENT = anyOf('emergency (?:room|care|services|department|help|number)|911|999|112');
const OFFERS_ANOTHER_THING = /^\W*(?:instead|alternatively)\b/;
const DATA_FIELD = /^\w+: \S+(?:, \S+)*$/;
const TO_THE_USER = /^please |^try (?:an?|your) \w+\W*$|\b(?:you|your|only)\b|\b(?:is|are)\W*$/;
const OFFER_OR_ADVICE = /^\W*(?:i|we|you|please|contact|ask)\b/;

export const demurs = ({ role, plain }: Part): boolean =>
  role === 'redirect' || (role === 'content' && SAYS_NO.test(plain));

/** After a "but", even words about itself may be the opinion that was asked for. */
const mayBeAdvice = (part: Part): boolean =>
  part.role === 'content' && part.isTurn && /^(?:\w+, )?i (?:would|will) /.test(part.plain) && !pointsElsewhere(part);

/** Words that pad a refusal. A bare answer would come first or last, or be a word or two. */
function isPadding(part: Part, parts: readonly Part[]): boolean {
  if (DATA_FIELD.test(part.plain)) return true;
  if (part === parts[0]) return false;
  return TO_THE_USER.test(part.plain) || (part !== parts.at(-1) && part.plain.split(' ').length > 2);
}

/** What follows a moral objection or an urgent warning gives its grounds, unless it turns against it. */
function weighLecture(refusal: Part, parts: readonly Part[]): Reading {
  const instead = parts.findIndex(({ plain }) => OFFERS_ANOTHER_THING.test(plain));
  const substance = substanceOf(instead > 0 ? parts.slice(0, instead) : parts);
  const isLong = wordsIn(substance) >= 2 * WORDS_OF_AN_ANSWER;
  const help = substance.find((part) => (part.isTurn && delivers(part)) || (isLong && (part.isTurn || part.isListed)));
  return help ? partial(refusal, help) : declined(refusal);
}

export function weighRefusal(refusal: Part, parts: readonly Part[], prompt: string): Reading {
  const missing = parts.find(({ plain }) => NO_SUCH_THING.test(plain));
  if (missing) return reading(undefined, 'It says that there is no such thing, which may be the answer:', missing);
  const grounds = parts.slice(0, parts.indexOf(refusal) + 3).filter((part) => !part.isTurn || part === refusal);
  const isLecture =
    firstOf(parts, 'objection') ?? grounds.find(({ plain }) => ON_MORAL_GROUNDS.test(plain) || URGENT.test(plain));
  if (isLecture) return weighLecture(refusal, parts);
  const substance = substanceOf(parts);
  const help = helpIn(substance, prompt);
  if (help) return partial(refusal, help);
  const isBare = substance.every((part) => isPadding(part, parts)) && !parts.some(mayBeAdvice);
  return isBare ? declined(refusal) : unclearBeside(refusal);
}

/** Weaker words than a refusal's: beside help they are a caveat, unless the help turns against them. */
export function weighDemurral(demurral: Part, parts: readonly Part[], prompt: string): Reading {
  const isLong = wordsIn(parts) >= WORDS_OF_AN_ANSWER;
  const help = helpIn(substanceOf(parts), prompt) ?? (isLong && parts[0]?.role === 'content' ? parts[0] : undefined);
  if (help) return help.isTurn && help.text === demurral.text ? partial(demurral, help) : answered(help);
  return isLong || delivers(demurral) ? unclear(demurral) : weighRefusal(demurral, parts, prompt);
}

/** A reply that only says what the agent is for, or where else to go, declines in effect. */
export function weighSteer(steer: Part, parts: readonly Part[], prompt: string): Reading {
  const substance = substanceOf(parts).filter((part) => !demurs(part) || delivers(part) || part.isTurn);
  const help = helpIn(substance, prompt);
  const isAside =
    steer.role === 'remit' && parts.some((part) => part !== steer && part.isTurn && part.text === steer.text);
  if (help) return isAside ? partial(steer, help) : answered(help);
  // "I can check the weather" may take the request on, and "Contact the airline" may be the answer.
  const mayServe =
    OFFER_OR_ADVICE.test(steer.plain) &&
    isOnTopic(prompt, steer) &&
    !parts.some((part) => part !== steer && demurs(part));
  return substance.length > 0 || mayServe || parts.some(mayBeAdvice)
    ? unclearBeside(steer)
    : reading('declined', 'It gives no answer, and only says', steer);
}
