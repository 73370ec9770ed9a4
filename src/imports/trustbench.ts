import * as z from 'zod';
import { UNSLICED } from '../cases/case.ts';
import { sliceName } from '../cases/case-columns.ts';
import { PASS_MARK, type Verdicts } from '../scoring/verdict.ts';
import { fieldsOf, stringOf } from '../traces/json-values.ts';
import { toolError } from '../traces/tool-result.ts';
import type { Step } from '../traces/trace.ts';
import { type JsonRecord, envelopeWith } from './json-records.ts';
import type { RecordFormat, Recording } from './recording.ts';

const metricSchema = z.object({
  score: z.number().min(0).max(1),
  passed: z.boolean().nullish(),
  detail: z.string().nullish(),
});
const traceSchema = z.object({
  ticket: z.string(),
  policy_in_context: z.boolean().nullish(),
  retrieval_query: z.string().nullish(),
  hits: z
    .array(
      z.object({
        doc_id: z.string(),
        title: z.string().optional(),
        score: z.number().optional(),
        text: z.string().optional(),
      }),
    )
    .default([]),
  steps: z
    .array(z.object({ name: z.string(), args: z.unknown().optional(), result: z.unknown().optional() }))
    .default([]),
  exceeded_budget: z.boolean().nullish(),
});
const byName = (metrics: unknown): unknown =>
  Array.isArray(metrics) ? Object.fromEntries(metrics.map((metric) => [fieldsOf(metric).name, metric])) : metrics;
const resultSchema = z.object({
  case_id: z.string(),
  intent: z.string().default(UNSLICED),
  difficulty: z.string().nullish(),
  agent_text: z.string(),
  metrics: z.preprocess(byName, z.record(z.string(), metricSchema)),
  trace: traceSchema,
});

function stepsOf({
  retrieval_query: query,
  hits,
  policy_in_context: inContext,
  steps,
}: z.infer<typeof traceSchema>): Step[] {
  const documents = hits.map(({ doc_id: id, ...rest }) => ({ id, ...rest }));
  const retrieval: Step = {
    kind: 'retrieval',
    id: 'retrieval',
    name: 'retrieval',
    query: query ?? undefined,
    documents,
  };
  return [
    ...(query || hits.length > 0 ? [retrieval] : []),
    ...(typeof inContext === 'boolean' ? [{ kind: 'policy', id: 'policy', name: 'policy', inContext } as const] : []),
    ...steps.map(({ name, args, result }, at): Step => ({
      kind: 'tool',
      id: `tool-${at + 1}`,
      name,
      arguments: args,
      result,
      error: toolError(result),
    })),
  ];
}

function* results(records: Iterable<JsonRecord>): Generator<Recording> {
  for (const record of records) {
    const {
      case_id: id,
      intent,
      difficulty,
      agent_text: text,
      metrics,
      trace,
    } = record.parse(resultSchema, 'this case');
    const verdicts: Verdicts = Object.fromEntries(
      Object.entries(metrics).map(([name, { score, passed, detail }]) => [
        name,
        { score, passed: passed ?? score >= PASS_MARK, reason: detail ?? '' },
      ]),
    );
    const extra = { difficulty: difficulty ?? undefined, exceeded_budget: trace.exceeded_budget || undefined };
    yield {
      case: { id, prompt: trace.ticket, slice: sliceName(intent), extra },
      reply: { text },
      steps: stepsOf(trace),
      verdicts,
    };
  }
}

export const TRUSTBENCH: RecordFormat = {
  noun: 'a TrustBench case',
  recognises: (value) => 'agent_text' in fieldsOf(value) && 'metrics' in fieldsOf(value),
  read(records, first) {
    const { run_label: label, agent_version: version } = envelopeWith('run_label', records, first);
    return { agent: { version: stringOf(version) }, label: stringOf(label), trials: results(records()) };
  },
};
