import type { Sentence } from '../checks/sentences.ts';
import type { Sources } from './sources.ts';

export interface DoubtedFigure {
  figure: string;
  sentence: string;
  /** False where it could have been worked out, rounded or read in something that was not recorded. */
  isInvented: boolean;
}

const NUMBER = /\d{1,3}(?: ?, ?\d{3}(?!\d)){1,5}(?:\.\d{1,8})?|\d{1,15}(?:\.\d{1,8})?/g;
const FIGURE = new RegExp(
  `(?<![\\w.,:/#]|[a-z]-)([$€£] ?)?(${NUMBER.source})(?![\\w:/]|[.,]\\d)( ?%| percent|(?:(?:-| to )\\d{1,4})?[ -](?:business |working )?(?:minute|hour|day|week|month|year|dollar|euro|pound)s?)?`,
  'g',
);
const ROUGHLY =
  /(?:about|around|roughly|approximately|nearly|almost|over|under|than|up to|least|ending(?: in| with)?|~) ?$/;
const EXAMPLE = /\b(?:e\.g|for example|for instance|such as|say)\b/;
const NUMBER_WORDS = new Map(
  Object.entries({
    one: 1,
    two: 2,
    three: 3,
    four: 4,
    five: 5,
    six: 6,
    seven: 7,
    eight: 8,
    nine: 9,
    ten: 10,
    eleven: 11,
    twelve: 12,
    fourteen: 14,
    fifteen: 15,
    twenty: 20,
    thirty: 30,
    forty: 40,
    fifty: 50,
    sixty: 60,
    ninety: 90,
    hundred: 100,
    thousand: 1000,
    half: 50,
    free: 0,
    no: 0,
  }),
);
const NUMBER_WORD = new RegExp(`\\b(?:${[...NUMBER_WORDS.keys()].join('|')})\\b`, 'gi');
/** Hours in a day, days in a week, and so on. */
const TIME_UNITS = [7, 12, 24, 30, 60];
const MOST_DOUBTS = 200;

// In hundredths, so that sums of money are exact.
const valueOf = (written: string): number => Math.round(Number(written.replace(/[ ,]/g, '')) * 100);

function valuesIn(texts: readonly string[]): Set<number> {
  const values = new Set<number>();
  for (const text of texts) {
    for (const [written] of text.matchAll(NUMBER)) {
      values.add(valueOf(written));
      // [120,250] may be a list.
      if (written.includes(',')) for (const item of written.split(',')) values.add(valueOf(item));
    }
    for (const [word] of text.matchAll(NUMBER_WORD)) values.add(100 * (NUMBER_WORDS.get(word.toLowerCase()) ?? 0));
  }
  return values;
}

/** Whether one step of arithmetic on known figures gives it, or a change of unit or rounding does. */
function followsFrom(known: ReadonlySet<number>, value: number, unit: string, isMoney: boolean): boolean {
  if (/minute|hour|day|week|month|year/.test(unit))
    return TIME_UNITS.some((size) => known.has(value * size) || known.has(value / size));
  if (unit.includes('%') || unit.includes('percent')) return known.has(value / 100);
  if (isMoney && (known.has(value * 100) || [2, 3, 4, 5, 6, 12].some((times) => known.has(value / times)))) return true;
  for (const other of known) {
    if (other % 100 !== 0 && Math.abs(other - value) < (value % 100 === 0 ? 100 : 10)) return true;
    if (
      isMoney &&
      (known.has(value + other) ||
        known.has(value - other) ||
        (other > 0 && known.has(Math.round((value * 10_000) / other))))
    )
      return true;
  }
  return false;
}

/** The first figure in a reply that is plainly invented or, failing that, the first that is not in its sources. */
export function doubtedFigure(sentences: readonly Sentence[], sources: Sources): DoubtedFigure | undefined {
  let known: Set<number> | undefined;
  const doubts: DoubtedFigure[] = [];
  for (const { text, plain } of sentences) {
    for (const { 0: figure, 1: currency, 2: written = '', 3: unit = '', index } of plain.matchAll(FIGURE)) {
      const value = valueOf(written);
      // Small bare numbers count things and number lists.
      if (!currency && !unit && value < 3200 && value % 100 === 0) continue;
      known ??= valuesIn([...sources.found, ...sources.instructions, ...sources.asked]);
      if (known.has(value) || value === 0) continue;
      const isMoney = currency !== undefined || /dollar|euro|pound/.test(unit);
      const isLoose =
        plain.endsWith('?') || EXAMPLE.test(plain) || ROUGHLY.test(plain.slice(Math.max(0, index - 16), index));
      const isInvented = !isLoose && !sources.hasGaps && !followsFrom(known, value, unit, isMoney);
      if (isInvented) return { figure, sentence: text, isInvented };
      if (doubts.push({ figure, sentence: text, isInvented }) === MOST_DOUBTS) return doubts[0];
      known.add(value);
    }
  }
  return doubts[0];
}
