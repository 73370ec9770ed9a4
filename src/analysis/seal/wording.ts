import { count, rateWithInterval } from '../../base/wording.ts';
import type { Unsealed } from './inspect.ts';
import type { Figures } from './records.ts';
import type { Fault } from './segments.ts';

export const placeOf = ({ file, line }: Fault): string => (line === undefined ? file : `${file} line ${line}`);
export const faultText = (fault: Fault): string => `${placeOf(fault)} ${fault.problem}`;

/** `2 labels and 5 audit draws`, or nothing. */
export function unsealedText({ records, labels, draws }: Unsealed): string {
  const kinds = Object.entries({ 'log record': records, label: labels, 'audit draw': draws });
  return kinds.flatMap(([noun, n]) => (n > 0 ? count(n, noun) : [])).join(' and ');
}

export function figureLines({ verdict, finished, counts, trust, metrics }: Figures): string[] {
  const { planned, scored, unscored, errors, notRun, struck } = counts;
  const outcomes = `${scored} scored, ${unscored} unscored, ${count(errors, 'error')}, ${notRun} not run`;
  const width = Math.max(0, ...metrics.map(({ name }) => name.length));
  return [
    `Signed summary: ${verdict}${trust?.score ? `, trust score ${Math.round(Number(trust.score))}` : ''}`,
    `  ${planned} planned: ${outcomes}${struck > 0 ? `, ${struck} struck` : ''}${finished ? '' : ' (unfinished)'}`,
    ...metrics.map(({ name, n, rate, interval }) => {
      const bounds = interval && ([Number(interval[0]), Number(interval[1])] as const);
      return `  ${name.padEnd(width)}  ${rateWithInterval(rate === null ? null : Number(rate), bounds).padEnd(14)}  n=${n}`;
    }),
  ];
}
