import { UNSLICED } from '../cases/case.ts';
import { stringOf, textOf } from '../traces/json-values.ts';
import { attribute } from '../traces/spans/attributes.ts';
import { promptOf, replyOf } from '../traces/spans/exchange.ts';
import { type Span, inTreeOrder, startOf } from '../traces/spans/span.ts';
import { stepsOfSpans } from '../traces/spans/steps-of-spans.ts';
import { exportedSpan, isSpan } from '../traces/spans/exported-span.ts';
import type { JsonRecord } from './json-records.ts';
import type { RecordFormat, Recording } from './recording.ts';

function spanOf(record: JsonRecord): Span {
  const span = exportedSpan(record.value);
  if (span === undefined) throw record.fault('this span has no trace id or no span id.');
  return span;
}

/** A span with no start would put the start of its trace in 1970, so it is taken to begin with the trace. */
function withStarts(spans: readonly Span[]): readonly Span[] {
  const start = startOf(spans.filter((span) => span.start > 0));
  if (start === Infinity) return spans;
  return spans.map((span) =>
    span.start > 0 ? span : { ...span, start, end: span.end < start ? start + span.end : span.end },
  );
}

function recordingOf(traceId: string, unordered: readonly Span[], statedReply: string | undefined): Recording {
  const spans = inTreeOrder(withStarts(unordered));
  const [root] = spans;
  const text = statedReply ?? replyOf(spans);
  const prompt = promptOf(spans);
  const recording = {
    case: { id: traceId, prompt: prompt ?? `(${root?.name}: no prompt was recorded)`, slice: UNSLICED },
    steps: stepsOfSpans(spans),
    traceId,
  };
  // What a model said before the agent crashed never reached the user.
  if (root?.error !== undefined && (statedReply ?? replyOf([root])) === undefined)
    return { ...recording, error: root.error };
  // A health check is kept, but must not be judged as an agent that said nothing.
  if ((text ?? prompt) === undefined && recording.steps.every(({ kind }) => kind === 'framework'))
    return { ...recording, error: 'The trace shows no prompt, reply or call of an agent.' };
  return { ...recording, reply: { text: text ?? '', latencyMs: root && Math.round(root.end - root.start) } };
}

/** A trace is let go as soon as its last span is read, so the spans of many may be mixed in a file of any size. */
function* traces(
  records: Iterable<JsonRecord>,
  sizes: Map<string, number>,
  statedReply: string | undefined,
): Generator<Recording> {
  const open = new Map<string, Span[]>();
  for (const record of records) {
    const span = spanOf(record);
    const spans = open.get(span.traceId) ?? [];
    open.set(span.traceId, spans);
    if (spans.push(span) !== sizes.get(span.traceId)) continue;
    open.delete(span.traceId);
    yield recordingOf(span.traceId, spans, statedReply);
  }
}

export const SPANS: RecordFormat = {
  noun: 'a span',
  recognises: isSpan,
  read(records) {
    const sizes = new Map<string, number>();
    let name: string | undefined;
    let last: JsonRecord | undefined;
    for (last of records()) {
      const span = spanOf(last);
      sizes.set(span.traceId, (sizes.get(span.traceId) ?? 0) + 1);
      name ??= stringOf(attribute(span, 'gen_ai.agent.name'));
    }
    // any-agent states the answer beside the spans of its one trace.
    const statedReply = sizes.size === 1 ? textOf(last?.envelope.final_output) : undefined;
    return { agent: { name }, trials: traces(records(), sizes, statedReply) };
  },
};
