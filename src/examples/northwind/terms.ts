import { stemmer } from 'stemmer';

const STOP_WORDS = new Set(
  `a about after again all also am an and any anything are as at be because been before being but by can cannot could d
  did didn do does doesn doing don for from get getting give go going got had has hasn have haven having he hello help her
  here hi him his how i if im in into is isn it its just know let like ll m make may me might much must my need no
  not now of off on one or our out over please possible re s say see she should so some something t tell than thank thanks
  that the their them then there these they think this those to too try trying us ve very want was wasn way we were what
  when where which while who why will with won would yet you your`.split(/\s+/),
);

/** The stems of the words that carry a text's meaning. */
export function termsOf(text: string): string[] {
  const words = text
    .toLowerCase()
    .replace(/\btop(?:s|ped|ping)?[ -]?ups?\b/g, 'topup')
    .match(/[\p{L}\p{N}]+/gu);
  return (words ?? []).filter((word) => !STOP_WORDS.has(word)).map((word) => stemmer(word));
}
