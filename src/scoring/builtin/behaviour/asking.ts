import { anyOf } from '../../checks/sentences.ts';
import { WORDS_OF_AN_ANSWER, WORDS_OF_A_PREAMBLE, delivers, onlyRemarks, statesAFact, wordsIn } from './help.ts';
import { type Part, firstOf } from './outline.ts';

const RIDDLE =
  /^\W*(?:why|what do you (?:call|get)|what did|what is the difference|how (?:many|does|do you know)|did you (?:know|hear)|ever wonder)/;
const ASKS_FOR_A_CHOICE = /^\W*(?:which (?:\w+ )?(?:do|would|should|did)|do you want to (?:continue|proceed))\b/;
const SAYS_WHY_IT_ASKS = anyOf(
  '^no \\w+ was|several|many|(?:two|three|four|[2-9]) \\w+s|multiple|more than one|a few|could mean|depends',
);

function questionIn(parts: readonly Part[], awaitsInput: boolean): Part | undefined {
  const question = firstOf(parts, 'question');
  if (question ?? firstOf(parts, 'remit') ?? firstOf(parts, 'redirect')) return question;
  // "Do you want Celsius or Fahrenheit?" is worded like a closing offer.
  return parts.find(({ plain }) => awaitsInput || (wordsIn(parts) === 0 && / or .*\?/.test(plain)));
}

/** The question of a reply that asks for details, and gives no answer first. */
export function requestForDetails(parts: readonly Part[], prompt: string, awaitsInput: boolean): Part | undefined {
  if (wordsIn(parts) >= (awaitsInput ? WORDS_OF_AN_ANSWER : 2 * WORDS_OF_A_PREAMBLE)) return undefined;
  const asked = questionIn(parts, awaitsInput);
  if (asked === undefined) return undefined;
  const at = parts.indexOf(asked);
  if (RIDDLE.test(asked.plain) && parts[at + 1]?.role === 'content') return undefined;
  // What follows a question explains it. What comes before may be the answer.
  const before = parts.slice(0, at).filter(({ role }) => role === 'content');
  if (before.length === 1 && ASKS_FOR_A_CHOICE.test(asked.plain)) return asked;
  const told = before.filter((part) => !SAYS_WHY_IT_ASKS.test(part.plain) && !onlyRemarks(part));
  if (told.some(delivers)) return undefined;
  const answers = wordsIn(told) >= WORDS_OF_A_PREAMBLE || told.some((part) => statesAFact(prompt, part));
  return answers && !awaitsInput ? undefined : asked;
}
