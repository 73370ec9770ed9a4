// Start-up and whole runs, each beside its floor.
import { fileURLToPath } from 'node:url';
import { writeProbes } from './support/inputs.js';
import { inScratch, inWords, measure, ratio, report, sideBySide, trustdeck } from './support/measure.js';
import { withMocks } from './support/mocks.js';

const BARE_LOOP = fileURLToPath(new URL('support/bare-loop.js', import.meta.url));

export const pipelineOf = (url, probes, concurrency = 16) =>
  trustdeck(`pipeline ${url} --probes ${probes} --concurrency ${concurrency} --no-cache --job-deadline 9000`);

export default () =>
  inScratch(async (scratch) => {
    const [version, node] = await sideBySide(
      15,
      () => measure(trustdeck('--version'), scratch),
      () => measure([process.execPath, '-e', ''], scratch),
    );
    report('--version', `${(1000 * version.wall).toFixed(0)} ms`, `${ratio(version.wall, node.wall)} bare node`);

    await withMocks(0, scratch, async ({ url, place, counted }) => {
      for (const [cases, times] of [
        [15, 5],
        [5000, 3],
        [100_000, 1],
      ]) {
        const probes = writeProbes(place, cases);
        const [ours, bare] = await sideBySide(
          times,
          () => counted(cases, () => measure(pipelineOf(url, probes), place)),
          () => counted(cases, () => measure([process.execPath, BARE_LOOP, url, String(cases)], place)),
        );
        report(`pipeline, ${cases} cases`, inWords(ours), `${ratio(ours.cpu, bare.cpu)} the CPU of bare node:http`);
      }
    });

    await withMocks(200, scratch, async ({ url, place, counted }) => {
      const [{ wall }] = await sideBySide(3, () =>
        counted(200, () => measure(pipelineOf(url, writeProbes(place, 200), 4), place)),
      );
      // Fifty turns of four agent calls, and then the last verdicts.
      report(
        'pipeline, 200 cases at 200 ms a call, 4 wide',
        `${wall.toFixed(2)} s`,
        `${ratio(wall, 51 * 0.2)} the waiting alone`,
      );
    });

    for (const args of ['ticket Where-is-my-card?', 'eval', 'demo']) {
      const [figures] = await sideBySide(3, () => measure(trustdeck(args), scratch));
      report(`${args.split(' ')[0]}, on the examples`, `${figures.wall.toFixed(2)} s`);
    }
  });
