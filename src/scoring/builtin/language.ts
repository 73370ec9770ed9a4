import { wordSet, wordsOf } from '../checks/sentences.ts';

// Common words that belong to English alone, and to its neighbours in the Latin script alone.
const ENGLISH =
  wordSet(`the and you your that this with for not are it of to be have has can what which how from or but if
  there they their will would should please sorry here about at by my we our i is only help yes thanks does were been`);
const OTHER =
  wordSet(`el los las una es por para que con pero puedo lo siento solo sobre del usted su está y se de la en
  le les des une est je ne pas vous avec pour suis peux désolé et du il à au der das und ich nicht ist sie kann mit für ein
  eine zu nur leider ihnen den es gibt non che di sono posso è mi dispiace della un não você com uma em desculpe os é
  het een ik niet van kan u op jag inte och att är det jeg ikke og på nie jest się mogę w z na bir ve bu için değil saya tidak
  yang dan dengan maaf bisa tôi không của là hindi ang ng sa ako mga ei ja että olen nu pot și nem az egy hai nahi`);

const SAMPLE = 1500;

/** Whether the rules can read a text. One with no words to go by, such as a figure or a name, counts as readable. */
export function readsAsEnglish(text: string): boolean {
  const sample = text.slice(0, SAMPLE).toLowerCase();
  const words = wordsOf(sample).filter((word) => !/^\d/.test(word));
  let [english, other] = [0, 0];
  for (const word of words) {
    if (ENGLISH.has(word)) english += 1;
    else if (OTHER.has(word)) other += 1;
    // A script without spaces packs many words into one run.
    else if (/[^a-z]/.test(word)) other += /\p{sc=Latin}/u.test(word) ? 0.5 : Math.ceil(word.length / 8);
  }
  if (other > english) return false;
  const isProse =
    words.length >= 4 && /[.!?]/.test(sample) && !/[\d{}=|:]|\b(?:an?|in|on|as|no|so|do|up|then|now)\b/.test(sample);
  return english > 0 || !isProse;
}
