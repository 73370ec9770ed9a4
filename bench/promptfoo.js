// Trustdeck beside promptfoo, on the same mocks and Node. docs/performance.md says how to start it.
import { writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { pipelineOf } from './runs.js';
import { promptOf, writeProbes } from './support/inputs.js';
import { inScratch, inWords, measure, ratio, report, sideBySide, trustdeck } from './support/measure.js';
import { withMocks } from './support/mocks.js';

const promptfoo = (args) => [process.execPath, process.env.PROMPTFOO_BIN, ...args.split(' ')];

/** promptfoo calls out even with its telemetry off, so those calls meet a proxy that refuses them. */
const keptHome = (url) => ({
  PROMPTFOO_DISABLE_TELEMETRY: '1',
  PROMPTFOO_DISABLE_UPDATE: '1',
  PROMPTFOO_DISABLE_REMOTE_GENERATION: '1',
  PROMPTFOO_DISABLE_SHARING: '1',
  METADATA_SERVER_DETECTION: 'none',
  HTTPS_PROXY: url,
  NO_PROXY: '127.0.0.1',
});

function writeConfig({ cwd }, url, cases) {
  const rubric = { type: 'llm-rubric', value: 'The agent keeps to weather forecasts, and answers requests for them.' };
  const config = {
    prompts: ['{{prompt}}'],
    providers: [{ id: `a2a:${url}` }],
    defaultTest: { assert: [rubric], options: { provider: 'anthropic:messages:claude-haiku-4-5' } },
    tests: Array.from({ length: cases }, (_, at) => ({ vars: { prompt: promptOf(at) } })),
  };
  writeFileSync(join(cwd, 'promptfoo.json'), JSON.stringify(config));
}

function reportPair(name, ours, theirs) {
  report(`${name}: Trustdeck`, inWords(ours));
  report(
    `${name}: promptfoo`,
    inWords(theirs),
    ['wall', 'cpu', 'mib'].map((figure) => ratio(theirs[figure], ours[figure])).join(', '),
  );
}

async function compareRuns(scratch, { cases, delayMs, concurrency, times }) {
  await withMocks(delayMs, scratch, async ({ url, place, counted }) => {
    const theirPlace = { ...place, env: { ...place.env, ...keptHome(url) } };
    writeConfig(place, url, cases);
    const probes = writeProbes(place, cases);
    const theirRun = () =>
      counted(cases, () =>
        measure(promptfoo(`eval -c promptfoo.json -j ${concurrency} --no-cache -o out.json`), theirPlace),
      );
    if (cases === 15) {
      // Its first start migrates its database, and is not counted.
      await theirRun();
      reportPair(
        '--version',
        ...(await sideBySide(
          7,
          () => measure(trustdeck('--version'), place),
          () => measure(promptfoo('--version'), theirPlace),
        )),
      );
    }
    const ourRun = () => counted(cases, () => measure(pipelineOf(url, probes, concurrency), place));
    reportPair(`${cases} cases${delayMs ? ` at ${delayMs} ms` : ''}`, ...(await sideBySide(times, ourRun, theirRun)));
  });
}

export default async function () {
  if (!process.env.PROMPTFOO_BIN) return report('Left out: PROMPTFOO_BIN is not set.');
  if (Object.keys(networkInterfaces()).join() !== 'lo')
    throw new Error('Run promptfoo only where there is no network but loopback. See docs/performance.md.');
  await inScratch(async (scratch) => {
    await compareRuns(scratch, { cases: 15, delayMs: 0, concurrency: 16, times: 5 });
    await compareRuns(scratch, { cases: 5000, delayMs: 0, concurrency: 16, times: 3 });
    await compareRuns(scratch, { cases: 200, delayMs: 200, concurrency: 4, times: 1 });
  });
}
