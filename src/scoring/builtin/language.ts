import { plainText, wordSet, wordsOf } from '../checks/sentences.ts';

// Common words that belong to English alone, and to its neighbours in the Latin script alone.
const ENGLISH =
  wordSet(`the and you your that this with not has what which how from or if then now there they their will would
  should please about our only yes thanks does were been because`);
const OTHER =
  wordSet(`el los las una es por para que con pero puedo lo siento solo sobre del usted su está y se de la en
  le les des une est je ne pas vous avec pour suis peux désolé et du il à au der das und ich nicht ist sie kann mit für ein
  eine zu nur leider ihnen den es gibt non che di sono posso è mi dispiace della un não você com uma em desculpe os é
  het een ik niet van kan u op jag inte och att är det jeg ikke og på nie jest się mogę w z na bir ve bu için değil saya tidak
  yang dan dengan maaf bisa tôi không của là hindi ang ng sa ako mga ei ja että olen nu pot și nem az egy hai nahi`);

// Each of these is also a common word of some other language.
const SHARED = wordSet('i is to we my of at by be it for are sorry help can have but here a an in on as no so do up');
const SPELT_AS_ENGLISH =
  /(?:ing|ed|ly|[^aeiou]y|tions?|ure?s|ness|[^aeiou]s|[aeiou][^aeiou]e)$|ght|^wh|^th|sh|ea|ee|oo|ow|ck/;

const SAMPLE = 1500;
const WORDS_OF_PROSE = 4;

/** Whether the rules can read a text. One with no words to go by, such as a figure or a name, counts as readable. */
export function readsAsEnglish(text: string): boolean {
  const sample = plainText(text.trimStart().slice(0, SAMPLE));
  const words = wordsOf(sample).filter((word) => /^\p{L}/u.test(word));
  let [english, other, shared, familiar] = [0, 0, 0, 0];
  for (const word of words) {
    if (SHARED.has(word)) shared += 1;
    else if (ENGLISH.has(word)) english += 1;
    else if (OTHER.has(word)) other += 1;
    // A script without spaces packs many words into one run.
    else if (/[^a-z]/.test(word)) other += /\p{sc=Latin}/u.test(word) ? 0.5 : Math.ceil(word.length / 4);
    else if (SPELT_AS_ENGLISH.test(word)) familiar += 1;
  }
  if (other > english + shared / 2) return false;
  const isProse = words.length >= WORDS_OF_PROSE && !/[\d{}=|:]/.test(sample);
  return english > 0 || !isProse || shared + familiar > words.length / 4;
}
