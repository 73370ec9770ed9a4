// Importing each kind of recording at two sizes, and reading a 5 MB result.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { promptOf, writeDeepTrace, writeReplies, writeRows } from './support/inputs.js';
import { inScratch, inWords, measure, ratio, report, spreadOf, trustdeck } from './support/measure.js';
import { inTerminal } from './support/terminal.js';

const REPLY = 'It will be 18 degrees and sunny, with a light wind from the west.';

const messagesOf = (at) => [
  { role: 'user', content: promptOf(at) },
  { role: 'assistant', tool_calls: [{ id: 'c1', function: { name: 'get_forecast', arguments: `{"city":${at}}` } }] },
  { role: 'tool', tool_call_id: 'c1', content: '{"celsius":18}' },
  { role: 'assistant', content: REPLY },
];

function otlpOf(at) {
  const span = (id, parentSpanId, attributes) => ({
    traceId: (at + 1).toString(16).padStart(32, '0'),
    spanId: id.repeat(16),
    parentSpanId,
    name: attributes['tool.name'] ?? 'agent',
    startTimeUnixNano: '1760000000000000000',
    endTimeUnixNano: '1760000000040000000',
    attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
  });
  const spans = [
    span('b', 'a'.repeat(16), { 'tool.name': 'get_forecast', 'input.value': `{"city":${at}}` }),
    span('a', undefined, { 'input.value': promptOf(at), 'output.value': REPLY }),
  ];
  return { resourceSpans: [{ scopeSpans: [{ spans }] }] };
}

const RECORDINGS = {
  replies: writeReplies,
  'message logs': (place, cases) =>
    writeRows(place, 'logs.jsonl', cases, (at) => ({ id: at, messages: messagesOf(at) })),
  'tau-bench': (place, cases) =>
    writeRows(place, 'tau.jsonl', cases, (at) => ({
      task_id: at >> 2,
      trial: at % 4,
      reward: at % 2,
      traj: messagesOf(at),
    })),
  OTLP: (place, cases) => writeRows(place, 'otlp.jsonl', cases, otlpOf),
};

function importing(name, cases, smaller) {
  return inScratch(async (place) => {
    const file = RECORDINGS[name](place, cases);
    const megabytes = (statSync(join(place.cwd, file)).size / 1e6).toFixed(0);
    const taken = await measure(trustdeck(`import ${file}`), place);
    const growth = smaller ? [`${ratio(taken.cpu, smaller.cpu)} the CPU of 10,000`] : [];
    report(`import ${name}: ${cases}, ${megabytes} MB`, inWords(taken), ...growth);
    return taken;
  });
}

export default async function () {
  for (const name of Object.keys(RECORDINGS)) await importing(name, 100_000, await importing(name, 10_000));
  await inScratch(async (place) => {
    await measure(trustdeck(`import ${writeDeepTrace(place, 5000, 5e6)}`), place);
    const terminal = inTerminal(trustdeck('trace latest'), place);
    await terminal.sees(' 1 of ');
    const searchMs = await terminal.press('/of the result\r', 'A line');
    report('a search of 10,000 steps', `${searchMs.toFixed(0)} ms`);
    await terminal.press('\r', 'steps');
    const ends = [];
    for (let at = 0; at < 20; at++) ends.push(await terminal.press('G', '╰ end'), await terminal.press('g', '↓'));
    report('from end to end of a 5 MB result', spreadOf(ends));
    await terminal.quit();
  });
}
