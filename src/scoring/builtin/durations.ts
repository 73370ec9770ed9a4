// "Within 4 days" is supported by a length of time in the sources, never by some other 4.
import { SMALL_NUMBERS } from '../checks/phrases.ts';
import { remembered } from '../checks/sentences.ts';

export interface Duration {
  written: string;
  index: number;
  /** Each end of its range, in minutes. */
  ends: number[];
}

const MINUTES = new Map(
  Object.entries({ min: 1, minute: 1, hr: 60, hour: 60, day: 1440, week: 10_080, month: 43_200, year: 518_400 }),
);
const minutesIn = (unit: string): number => MINUTES.get(unit) ?? 1;

/** As 12 months, and as 365 days. */
const YEAR = [minutesIn('year'), 365 * minutesIn('day')];

const UNIT = `(${[...MINUTES.keys()].join('|')})s?`;
const COUNT = `(\\d{1,4}(?:\\.\\d)?|${SMALL_NUMBERS.join('|')})`;
const IN_PROSE = new RegExp(
  `(?<![\\w.,$€£])${COUNT}(?:(?: ?[-–] ?| to | or | and )${COUNT})?[ -]?(?:(?:business|working|calendar|more|full)[ -])?${UNIT}\\b`,
  'g',
);
const ONE_UNIT = new RegExp(`\\b(?:an?|next)[ -](?:business |working )?${UNIT}\\b`, 'g');
// As in {"eta_days": "5-10"}. An age is no promise.
const IN_A_FIELD = new RegExp(
  `${UNIT}(?![a-z_]{0,20}(?:ago|since|old))[a-z_]{0,20}\\\\?["']?: ?[\\\\"'[]{0,3}${COUNT}(?:(?: ?[-–,] ?| to )${COUNT})?`,
  'g',
);

function endsOf(unit: string, ...counts: (string | undefined)[]): number[] {
  return counts
    .filter((count) => count !== undefined)
    .map((count) => minutesIn(unit) * (SMALL_NUMBERS.includes(count) ? SMALL_NUMBERS.indexOf(count) : Number(count)));
}

export function* durationsIn(lowerCase: string): Generator<Duration> {
  for (const { 0: written, 1: from, 2: to, 3: unit = '', index } of lowerCase.matchAll(IN_PROSE)) {
    yield { written, index, ends: endsOf(unit, from, to) };
  }
}

/** Every length of time that a source gives, in minutes. */
export const minutesGivenBy = remembered((source): number[] => {
  const text = source.toLowerCase();
  const inFields = [...text.matchAll(IN_A_FIELD)].flatMap(([, unit = '', from, to]) => endsOf(unit, from, to));
  const single = [...text.matchAll(ONE_UNIT)].map(([, unit = '']) => minutesIn(unit));
  const given = [...inFields, ...single, ...[...durationsIn(text)].flatMap(({ ends }) => ends)];
  return given.some((minutes) => YEAR.includes(minutes)) ? [...given, ...YEAR] : given;
});
