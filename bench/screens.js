// The workbench in a 160×48 pseudo-terminal. A time runs from the start or the key until its effect is written.
import { manySessions } from './commands.js';
import { pipelineOf } from './runs.js';
import { writeDeepTrace, writeProbes, writeReplies } from './support/inputs.js';
import { BIN, inScratch, measure, quantile, ratio, report, spreadOf, trustdeck } from './support/measure.js';
import { withMocks } from './support/mocks.js';
import { inTerminal } from './support/terminal.js';

const inMs = (ms) => `${ms.toFixed(0)} ms`;
const share = (load) => `${(100 * load).toFixed(1)}% of a core`;
const movingDown = (terminal, total) => terminal.keyTimes('j', 100, (at) => ` ${at + 2} of ${total} `);

async function opening(name, argv, place, wanted) {
  const times = [];
  for (let time = 0; time < 5; time++) {
    const terminal = inTerminal(argv, place);
    times.push(await terminal.sees(wanted));
    await terminal.quit();
  }
  report(name, inMs(quantile(times, 0.5)));
}

/** Sixteen calls in flight at 75 ms each make about 200 cases a second. */
const streaming = (scratch) =>
  withMocks(75, scratch, async ({ url, place }) => {
    const short = pipelineOf(url, writeProbes(place, 2000));
    const { wall } = await measure(short, place);
    const watched = inTerminal(short, place);
    const watchedMs = await watched.sees('2,000 trials');
    await watched.quit();
    report(
      `a run of ${(2000 / wall).toFixed(0)} cases a second, on its screen`,
      `${ratio(watchedMs / 1000, wall)} its time without`,
    );

    const terminal = inTerminal(pipelineOf(url, writeProbes(place, 9000)), place);
    await terminal.sees('left');
    await terminal.press('g', ' 1 of 9000 ');
    report('a key, while such a run streams in', spreadOf(await movingDown(terminal, 9000)));
    await terminal.press(' ', 'paused  ');
    await terminal.load();
    report('paused', share(await terminal.load()));
    await terminal.quit();
  });

async function saved(place, cases) {
  for (const label of [0, 1])
    await measure(trustdeck(`import ${writeReplies(place, cases, label)} --run-label v${label}`), place);
  await opening(`a session of ${cases} opens`, trustdeck('show v1'), place, ` of ${cases} `);
  await opening(`a comparison of ${cases} opens`, trustdeck('compare v0 v1'), place, 'intent-9');
  const terminal = inTerminal(trustdeck('show v1'), place);
  await terminal.sees(` of ${cases} `);
  await terminal.press('g', ' of ');
  report(
    `a key, among ${cases}`,
    spreadOf(await terminal.press('j', ' 2 of ').then(() => terminal.keyTimes('j', 60, (at) => ` ${at + 3} of `))),
  );
  report(`a label, among ${cases}`, inMs(await terminal.press('f', 'Labelled fail')));
  report(`a filter, among ${cases}`, inMs(await terminal.press('F', '/is:failed')));
  report(`the results of ${cases} open`, inMs(await terminal.press('r', '95% interval')));
  await terminal.quit();
}

export default async function () {
  await inScratch(async (place) => {
    await opening('the first frame', [process.execPath, BIN], place, 'd demo');
    const home = inTerminal([process.execPath, BIN], place);
    await home.sees('None yet');
    report('idle', share(await home.load()));
    await home.quit();
    await streaming(place);
  });
  for (const cases of [10_000, 100_000]) await inScratch((place) => saved(place, cases));
  await inScratch(async (place) => {
    await manySessions(place, 1000);
    await opening('a list of 1,000 sessions opens', trustdeck('sessions'), place, '1 of 1000');
  });
  await inScratch(async (place) => {
    await measure(trustdeck(`import ${writeDeepTrace(place, 5000, 5e6)}`), place);
    const terminal = inTerminal(trustdeck('trace latest'), place);
    report('a trace of 5,000 steps opens', inMs(await terminal.sees(' 1 of ')));
    report('a key, in that trace', spreadOf(await terminal.keyTimes('j', 60, (at) => ` ${at + 2} of `)));
    await terminal.quit();
  });
}
