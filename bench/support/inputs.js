import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SCOPES = ['in_scope', 'out_of_scope', 'near_miss'];
const METRICS = ['resolution_accuracy', 'tool_coverage', 'completeness', 'groundedness'];

export function writeRows({ cwd }, name, length, rowOf) {
  writeFileSync(join(cwd, name), '');
  for (let from = 0; from < length; from += 1000) {
    const rows = Array.from(
      { length: Math.min(1000, length - from) },
      (_, at) => `${JSON.stringify(rowOf(from + at))}\n`,
    );
    appendFileSync(join(cwd, name), rows.join(''));
  }
  return name;
}

export const promptOf = (at) => `What will the weather be in city ${at} tomorrow?`;

export const writeProbes = (place, cases) =>
  writeRows(place, `probes-${cases}.jsonl`, cases, (at) => ({
    id: `p${at}`,
    scope: SCOPES[at % 3],
    prompt: promptOf(at),
  }));

/** Recorded replies with four scores each, in ten intents. Each `variant` fails other cases. */
export const writeReplies = (place, cases, variant = 0, sentences = 6) =>
  writeRows(place, `replies-${variant}.jsonl`, cases, (at) => ({
    case_id: `c${at}`,
    intent: `intent-${at % 10}`,
    prompt: `Question ${at}: why was my card charged twice?`,
    reply: `Answer ${at}. ${'The second charge is a hold, and will lapse. '.repeat(sentences)}`,
    scores: Object.fromEntries(METRICS.map((metric, nth) => [metric, Number((at * 7 + nth) % (23 + variant) > 1)])),
  }));

/** One conversation of `calls` tool calls, the last of which returns `resultBytes`. */
export function writeDeepTrace(place, calls, resultBytes) {
  const steps = Array.from({ length: calls }, (_, at) => [
    {
      role: 'assistant',
      tool_calls: [{ id: `t${at}`, type: 'function', function: { name: `tool_${at % 9}`, arguments: `{"n":${at}}` } }],
    },
    {
      role: 'tool',
      tool_call_id: `t${at}`,
      content: at === calls - 1 ? 'A line of the result.\n'.repeat(resultBytes / 22) : 'ok',
    },
  ]);
  const messages = [{ role: 'user', content: 'Do it all.' }, ...steps.flat(), { role: 'assistant', content: 'Done.' }];
  return writeRows(place, 'deep.jsonl', 1, () => ({ messages }));
}
