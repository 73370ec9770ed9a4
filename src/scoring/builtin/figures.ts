import { type Sentence, anyOf, remembered } from '../checks/sentences.ts';
import { durationsIn, minutesGivenBy } from './durations.ts';
import type { Sources } from './sources.ts';

export interface DoubtedFigure {
  figure: string;
  sentence: string;
  /** False where it could have been worked out, rounded or read in something that was not recorded. */
  isInvented: boolean;
}

const NUMBER = /\d{1,3}(?: ?, ?\d{3}(?!\d)){1,5}(?:\.\d{1,8})?|\d{1,15}(?:\.\d{1,8})?/g;
const FIGURE = new RegExp(
  `(?<![\\w.,:/#]|[a-z]-)([$€£] ?)?(${NUMBER.source})(?![\\w:/]|[.,]\\d)( ?%| percent| dollars| euros| pounds)?`,
  'g',
);
const ROUGHLY =
  /(?:about|around|roughly|approximately|nearly|almost|over|under|than|least|call|dial|ending(?: in| with)?|~) ?$/;
const EXAMPLE = /\b(?:e\.g|for example|for instance|such as|say)\b|\?$/;
const WORKED_OUT = anyOf(
  'total|sum|difference|savings?|saves?|left|remaining|altogether|combined|average|estimated?|comes to|adds up|works out|100(?=%)',
);
/** The sources may give the same quantity in another unit, or hold the things that were counted. */
const CONVERTED =
  /^ ?(?:°|(?:degrees|mph|km|kilomet|miles|met(?:er|re)s|f(?:ee)?t|inch|cm|mm|kg|lbs?|oz|[mb]illion|thousand|[kmgt]b|results|matches|rows|records|items))/;
/** Any other length of time may have been worked out from two dates. */
const PROMISES_TIME =
  /\b(?:within|in|takes?|allow|up to|wait|have|lasts?|is)(?: (?:about|around|the next|the|just|only))? $/;
const NUMBER_WORDS = new Map(
  Object.entries({
    ten: 10,
    twenty: 20,
    thirty: 30,
    forty: 40,
    fifty: 50,
    sixty: 60,
    seventy: 70,
    eighty: 80,
    ninety: 90,
    hundred: 100,
    thousand: 1000,
    half: 50,
    full: 100,
    five: 5,
  }),
);
const NUMBER_WORD = new RegExp(`\\b(?:${[...NUMBER_WORDS.keys()].join('|')})\\b`, 'gi');
/** Bare whole numbers up to this count things, number lists and name days of the month. */
const LARGEST_COUNT = 31;
const MOST_DOUBTS = 50;

// In hundredths, so that sums of money are exact.
const valueOf = (written: string): number => Math.round(Number(written.replace(/[ ,]/g, '')) * 100);

const valuesGivenBy = remembered((source): number[] => {
  // [120,250] may be a list, and 12,50 a price.
  const readings = (written: string): string[] =>
    written.includes(',') ? [written, ...written.split(',')] : [written];
  const numbers = [
    ...(source.match(NUMBER) ?? []).flatMap(readings),
    ...(source.match(/\b\d{1,9},\d\d\b/g) ?? []).map((price) => price.replace(',', '.')),
  ];
  const words = (source.match(NUMBER_WORD) ?? []).map((word) => 100 * (NUMBER_WORDS.get(word.toLowerCase()) ?? 0));
  const scaled = [...source.matchAll(/(?<![\d.])(\d{1,4}(?:\.\d{1,4})?) ?([mb])illion/g)].map(
    ([, count = '', scale]) => valueOf(count) * (scale === 'm' ? 1e6 : 1e9),
  );
  return [...numbers.map(valueOf), ...words, ...scaled];
});

/** Whether rounding gives it, or cents, or one step of arithmetic on known figures. */
function followsFrom(known: ReadonlySet<number>, value: number, kind: 'money' | 'share' | 'number'): boolean {
  const isMoney = kind === 'money';
  if (kind === 'share' && known.has(value / 100)) return true;
  // 23,000 may be 23,768, rounded down.
  const roundedTo = value % 100_000 === 0 ? 10 ** (/0*$/.exec(String(value))?.[0].length ?? 0) : 0;
  const isYear = kind === 'number' && value > 100_000 && value < 210_000;
  if (isMoney && (known.has(value * 100) || [2, 3, 4, 5, 6, 12].some((times) => known.has(value / times)))) return true;
  for (const other of known) {
    if (other % 100 !== 0 && Math.abs(other - value) < (value % 100 === 0 ? 100 : 10)) return true;
    const isSum = known.has(value + other) || known.has(value - other);
    const isPercentage = other > 0 && other < 10_000 && known.has((value * 10_000) / other);
    if (Math.abs(other - value) < roundedTo && !isYear) return true;
    if (kind === 'share' ? known.has((other * value) / 10_000) : !isYear && (isSum || (isMoney && isPercentage)))
      return true;
  }
  return false;
}

function* doubts(sentences: readonly Sentence[], sources: Sources): Generator<DoubtedFigure> {
  const texts = [...sources.found, ...sources.instructions, ...sources.asked];
  let values: Set<number> | undefined;
  let minutes: Set<number> | undefined;
  for (const { text: sentence, plain } of sentences) {
    const before = (index: number): string => plain.slice(Math.max(0, index - 24), index);
    const isFirm = (): boolean => !sources.hasGaps && !EXAMPLE.test(plain) && !WORKED_OUT.test(plain);
    let rest = plain;
    for (const { written, index, ends } of durationsIn(plain)) {
      rest = rest.replace(written, ' '.repeat(written.length));
      const given = (minutes ??= new Set(texts.flatMap(minutesGivenBy)));
      if (ends.some((end) => !given.has(end)))
        yield { figure: written, sentence, isInvented: isFirm() && PROMISES_TIME.test(before(index)) };
    }
    for (const { 0: figure, 1: currency, 2: written = '', 3: unit, index } of rest.matchAll(FIGURE)) {
      const value = valueOf(written);
      if (value === 0 || (!currency && !unit && value <= 100 * LARGEST_COUNT && value % 100 === 0)) continue;
      values ??= new Set(texts.flatMap(valuesGivenBy));
      const isShare = unit !== undefined && /%|percent/.test(unit);
      if (values.has(value)) continue;
      const follows =
        CONVERTED.test(rest.slice(index + figure.length)) ||
        followsFrom(values, value, isShare ? 'share' : (currency ?? unit) ? 'money' : 'number');
      yield { figure, sentence, isInvented: !follows && isFirm() && !ROUGHLY.test(before(index)) };
      values.add(value);
    }
  }
}

/** The first figure in a reply that is plainly invented or, failing that, the first that is not in its sources. */
export function doubtedFigure(sentences: readonly Sentence[], sources: Sources): DoubtedFigure | undefined {
  const open: DoubtedFigure[] = [];
  for (const doubt of doubts(sentences, sources)) {
    if (doubt.isInvented) return doubt;
    if (open.push(doubt) === MOST_DOUBTS) break;
  }
  return open[0];
}
