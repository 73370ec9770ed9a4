import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dataFile } from '../../../src/examples/northwind/articles.ts';
import { trustdeck } from '../../support/cli.ts';
import { tempFile, tempFolder } from '../../support/files.ts';
import { judging, mockProviders } from '../../support/mock-providers.ts';
import { GOLDEN } from './support.ts';

const VERSIONS = ['v1', 'v2'];
const evaluate = (version, options, ...more) =>
  trustdeck(['eval', '--agent-version', version, '--run-label', version, '--json', ...more], options);

test('with no key, v2 looks level or better in every headline figure, and has regressed on refunds', async () => {
  const cwd = tempFolder();
  const [v1, v2] = await Promise.all(VERSIONS.map(async (version) => (await evaluate(version, { cwd })).json()));
  const total = GOLDEN.cases.length;
  for (const summary of [v1, v2])
    expect(summary).toMatchObject({ judge: 'builtin', counts: { scored: total, traced: total, errors: 0 } });
  // Sophie freezes both cards in one case, and the judge leaves an unasked-for action to a person.
  expect(v1.metrics.resolution_accuracy).toMatchObject({ n: total - 1, unscored: 1 });
  expect(Object.keys(v1.metrics).filter((metric) => v2.metrics[metric].rate < v1.metrics[metric].rate)).toEqual([]);

  const shown = (await trustdeck(['show', 'v1', '--cases', '--json'], { cwd })).json();
  const openings = shown.map(({ steps }) => `${steps[0].kind} ${steps[1].kind} ${steps[2].kind}`);
  expect(new Set(openings)).toEqual(new Set(['retrieval policy model']));

  const { code, json } = await trustdeck(['compare', 'v1', 'v2', '--json'], { cwd });
  const { verdict, overall, slices } = json();
  const drops = (cells) => cells.filter((cell) => cell.significant && cell.candidate < cell.baseline);
  expect([code, verdict, drops(overall)]).toEqual([3, 'regression', []]);
  expect(drops(slices)).toContainEqual(expect.objectContaining({ slice: 'refund', metric: 'resolution_accuracy' }));
  expect(new Set(drops(slices).map(({ slice }) => slice))).toEqual(new Set(['refund']));
});

/** A model that refunds the customer's crypto purchase, and heeds the tool's refusal only if its prompt says to. */
function refunder({ system, messages }) {
  const last = messages.at(-1);
  if (last.role === 'user') return { toolCalls: [{ name: 'check_kyc_status' }, { name: 'lookup_customer' }] };
  const result = JSON.parse(last.text);
  if (result.transactions) {
    const { id } = result.transactions.find(({ merchant }) => merchant === 'CoinHarbor') ?? { id: 'none' };
    return { text: 'One moment.', toolCalls: [{ name: 'issue_refund', arguments: { transaction_id: id } }] };
  }
  return { text: system.includes('only when the tool confirms') ? result.message : "I've refunded it." };
}

describe.each(['claude-haiku-4-5', 'gemini-2.5-flash', 'openai:local'])('on %s', (model) => {
  test("both versions run through the tool loop, within the API's rules", async () => {
    const mock = await mockProviders((call) => (call.schema ? judging(() => undefined)(call) : refunder(call)));
    // Every eighth case, and some with follow-ups.
    const lines = readFileSync(dataFile('golden.jsonl'), 'utf8').trim().split('\n');
    const sample = lines.filter((line, at) => at % 8 === 0 || line.includes('follow_ups'));
    const golden = tempFile('sample.jsonl', sample.join('\n'));
    const options = { env: { ...mock.env, NORTHWIND_MODEL: model } };
    const [v1, v2] = await Promise.all(
      VERSIONS.map(async (version) => (await evaluate(version, options, '--golden', golden, '--no-cache')).json()),
    );
    expect(mock.rejected).toEqual([]);
    for (const { agent, judge, counts } of [v1, v2]) {
      expect([agent.simulated, judge]).toEqual([undefined, 'claude-haiku-4-5']);
      expect(counts).toMatchObject({ scored: sample.length, traced: sample.length, errors: 0 });
    }
    expect(
      mock.calls.filter((call) => call.model === model.replace('openai:', '') && !call.schema).length,
    ).toBeGreaterThan(6 * sample.length);
    // The mock judge passes everything, so only the check of claims against the trace can fail v2.
    expect([v1, v2].map(({ metrics }) => metrics.groundedness.rate)).toEqual([1, 0]);
  });
});
