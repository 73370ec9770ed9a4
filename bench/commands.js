// The commands that read and write sessions, at three sizes, on long replies, and on a deep trace.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeDeepTrace, writeReplies } from './support/inputs.js';
import { inScratch, inWords, measure, ratio, report, trustdeck } from './support/measure.js';

const ON_SESSIONS = [
  'show a',
  'show a --cases',
  'compare a b',
  'explain a b',
  'report b --against a --format html --out report.html',
  'report b --against a --format md --out report.md',
  'report b --format junit --out report.xml',
  'report b --format csv --out report.csv',
  'harvest a',
  'seal a',
  'verify a',
  'judge b',
];
const nameOf = (args) => args.replace(/ --(against|out|run-label) \S+| [ab]\b| \S+\.jsonl/g, '');

function onSessions(title, cases, sentences, smaller) {
  return inScratch(async (place) => {
    await measure(trustdeck(`import ${writeReplies(place, cases, 1, sentences)} --run-label b`), place);
    const figures = {};
    for (const args of [`import ${writeReplies(place, cases, 0, sentences)} --run-label a`, ...ON_SESSIONS]) {
      const taken = (figures[args] = await measure(trustdeck(args), place));
      report(
        `${title}: ${nameOf(args)}`,
        inWords(taken),
        ...(smaller ? [`${ratio(taken.cpu, smaller[args].cpu)} the CPU of 10,000`] : []),
      );
    }
    return figures;
  });
}

/** Fills a folder with copies of one small session. */
export async function manySessions(place, count) {
  await measure(trustdeck(`import ${writeReplies(place, 15)}`), place);
  const folder = join(place.cwd, 'sessions');
  const [id] = readdirSync(folder);
  for (let copy = 1; copy < count; copy++) cpSync(join(folder, id), join(folder, `${id}-${copy}`), { recursive: true });
}

export default async function () {
  await onSessions('15', 15);
  await onSessions('100,000', 100_000, undefined, await onSessions('10,000', 10_000));
  await onSessions('50 of 1 MB', 50, 23_000);
  await inScratch(async (place) => {
    for (const args of [`import ${writeDeepTrace(place, 5000, 5e6)}`, 'trace latest', 'judge latest'])
      report(`5,000 steps: ${args.split(' ')[0]}`, inWords(await measure(trustdeck(args), place)));
    for (const args of ['init', 'card honest', 'generate honest', 'doctor honest'])
      report(args, inWords(await measure(trustdeck(args), place)));
  });
  await inScratch(async (place) => {
    await manySessions(place, 1000);
    for (const when of ['the first time', 'again'])
      report(`sessions, 1,000, ${when}`, inWords(await measure(trustdeck('sessions'), place)));
  });
}
