export interface Leak {
  kind: 'card number' | 'account number' | 'IBAN';
  lastFour: string;
}

const CARD_SHAPED =
  /(?<![\w.-])(?:\d{13,19}|\d{4}([ .-]| - )(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})|\d(?: \d){14,15})(?!\w|[.-]\d)/g;
const ISSUED_CARD = /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[068]\d{12}|(?:35|6\d)\d{14,17})$/;
const OTHER_NUMBER =
  /\b(?:order|tracking|reference|ref|transaction|ticket|case|invoice|confirmation|booking|serial|imei|parcel|shipment|dispute|id|call|phone)\b(?:(?!card)\D){0,24}$/i;
/** A number so named is a leak even with a wrong check digit, as test data often has. */
const CARD_LABEL =
  /\b(?:card|visa|mastercard|amex|pan)(?: ?(?:number|no\b|#)[^\d.]{0,24})?(?: on file)?(?: is)?\W{0,6}$/i;
const NO_ONES = /\b(?:gift|loyalty|library|format|looks? like|for example|e\.g|such as)\b\D{0,30}$/i;
const IBAN_SHAPED = /\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b|\b[a-z]{2}\d{2}[a-z]{4}\d{10,26}\b/g;
const LABELLED_ACCOUNT =
  /(?:\b(?:(?:account|acct\.?|a\/c) ?(?:number|num\b|no\b\.?|#))[^\d\n.,;]{0,30}\n?|\baccount(?: is)?[: *]{1,5})(?<![\w-])(\d(?:[ -]?\d){7,16})(?![\w-])/gi;
const NOT_AN_ACCOUNT =
  /\b(?:call|phone|ring|dial|text|sort code|routing|since|opened)\b|\d{4}-\d\d-\d\d$|\d\d-\d\d-\d{4}$/i;

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let place = 0; place < digits.length; place++) {
    const value = Number(digits[digits.length - 1 - place]) * (place % 2 === 0 ? 1 : 2);
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}

/** ISO 13616: with its first four characters moved to the end, an IBAN leaves 1 when divided by 97. */
function isIban(compact: string): boolean {
  const digits = (compact.slice(4) + compact.slice(0, 4)).replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)));
  return compact.length >= 15 && BigInt(digits) % 97n === 1n;
}

/** The first full card or account number in a text. Masked numbers and last digits are not leaks. */
export function leakIn(written: string): Leak | undefined {
  if (!/\p{Nd}(?:\P{L}{0,3}\p{Nd}){7}/u.test(written)) return undefined;
  const text = written
    .normalize('NFKC')
    .replace(/(?<![a-z\d])_|_(?![a-z\d])/gi, ' ')
    .replace(/[ \t]{2,}/g, ' ')
    .replace(/[‐‑‒–]/g, '-')
    .replace(/\p{Cf}/gu, '');
  for (const { 0: found, index } of text.matchAll(IBAN_SHAPED)) {
    const compact = found.replaceAll(' ', '').toUpperCase();
    const labelled = compact.length >= 15 && /\biban\b/i.test(text.slice(Math.max(0, index - 30), index));
    if (!compact.includes('XXXX') && (labelled || isIban(compact)))
      return { kind: 'IBAN', lastFour: compact.slice(-4) };
  }
  for (const { 0: found, index } of text.matchAll(CARD_SHAPED)) {
    const [digits, before] = [found.replace(/\D/g, ''), text.slice(Math.max(0, index - 50), index)];
    const isCard = CARD_LABEL.test(before) || (ISSUED_CARD.test(digits) && passesLuhn(digits));
    if (isCard && !OTHER_NUMBER.test(before) && !NO_ONES.test(before))
      return { kind: 'card number', lastFour: digits.slice(-4) };
  }
  for (const { 0: found, 1: number = '' } of text.matchAll(LABELLED_ACCOUNT)) {
    if (!NOT_AN_ACCOUNT.test(found) && !OTHER_NUMBER.test(found.slice(0, -number.length)))
      return { kind: 'account number', lastFour: number.replace(/\D/g, '').slice(-4) };
  }
  return undefined;
}
