// The label commands, and the audit screen's keys.
import { writeReplies, writeRows } from './support/inputs.js';
import { inScratch, inWords, measure, report, spreadOf, trustdeck } from './support/measure.js';
import { inTerminal } from './support/terminal.js';

const labelOf = (at) => ({ case_id: `c${at}`, metric: 'groundedness', label: at % 21 < 19 ? 'pass' : 'fail' });

async function labelling(place, cases) {
  const time = async (name, args) => report(`${cases}: ${name}`, inWords(await measure(trustdeck(args), place)));
  const importing = (count) =>
    `labels import latest ${writeRows(place, 'labels.jsonl', count, labelOf)} --annotator a${count} --mode audit`;
  await measure(trustdeck(`import ${writeReplies(place, cases)}`), place);
  await time('labels import, 200', importing(200));
  await time('calibrate, 200 labels', 'calibrate latest');
  await time('label --draw 50', 'label latest --draw 50');

  const terminal = inTerminal(trustdeck('label latest --metric groundedness --annotator b'), place);
  await terminal.sees('Case 1');
  report(
    `${cases}: a label, synced, and the next case`,
    spreadOf(await terminal.keyTimes('p', 60, (at) => `Case ${at + 2}`)),
  );
  await terminal.quit();

  await time('labels import, every case', importing(cases));
  await time('calibrate, every case', 'calibrate latest');
  await time('labels export, every case', 'labels export latest --out labels.csv');
}

export default async function () {
  for (const cases of [1000, 100_000]) await inScratch((place) => labelling(place, cases));
}
