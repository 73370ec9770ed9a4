import * as z from 'zod';

const stepBase = z.object({
  id: z.string(),
  parentId: z.string().optional(),
  name: z.string(),
  /** Milliseconds since the trace began. Recordings without a clock have none. */
  startMs: z.number().optional(),
  durationMs: z.number().optional(),
  error: z.string().optional(),
});

const documentSchema = z.object({
  id: z.string(),
  title: z.string().optional(),
  score: z.number().optional(),
  text: z.string().optional(),
});

export const stepSchema = z.discriminatedUnion('kind', [
  stepBase.extend({ kind: z.literal('retrieval'), query: z.string().optional(), documents: z.array(documentSchema) }),
  // A tool call succeeded when it has no `error`. Readers set one for a result that reports its own failure, too.
  stepBase.extend({ kind: z.literal('tool'), arguments: z.unknown().optional(), result: z.unknown().optional() }),
  stepBase.extend({ kind: z.literal('policy'), inContext: z.boolean(), text: z.string().optional() }),
  stepBase.extend({
    kind: z.literal('model'),
    model: z.string().optional(),
    input: z.string().optional(),
    output: z.string().optional(),
    inputTokens: z.number().optional(),
    outputTokens: z.number().optional(),
  }),
  // A framework's own span. It gives the tree its shape, and is never evidence.
  stepBase.extend({ kind: z.literal('framework') }),
]);

export const traceSchema = z.object({
  id: z.string().optional(),
  source: z.enum(['otlp', 'mlflow', 'in-band', 'import']),
  matchedBy: z.enum(['trace-id', 'context-id', 'prompt', 'time', 'reply']),
  /** Flat and in time order; nesting is `parentId`. */
  steps: z.array(stepSchema),
});

export type Step = z.infer<typeof stepSchema>;
export type StepOf<Kind extends Step['kind']> = Extract<Step, { kind: Kind }>;
export type Trace = z.infer<typeof traceSchema>;

export function stepsOf<Kind extends Step['kind']>(trace: Trace | undefined, kind: Kind): StepOf<Kind>[] {
  return trace?.steps.filter((step): step is StepOf<Kind> => step.kind === kind) ?? [];
}
