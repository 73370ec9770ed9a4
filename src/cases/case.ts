import * as z from 'zod';

export const SCOPES = ['in_scope', 'out_of_scope', 'near_miss'] as const;
export const scopeSchema = z.enum(SCOPES);
export type Scope = z.infer<typeof scopeSchema>;

const expectedToolSchema = z.object({
  name: z.string(),
  /** Each of these must be among the call's arguments. */
  arguments: z.record(z.string(), z.unknown()).optional(),
  /** `success` unless given. */
  outcome: z.enum(['success', 'failure', 'any']).optional(),
});

/** What a golden case asks of the agent. An absent field was not stated; an empty list was. */
const expectationsSchema = z
  .object({
    tools: z.array(expectedToolSchema),
    forbiddenTools: z.array(z.string()),
    escalate: z.boolean(),
    documents: z.array(z.string()),
    mustMention: z.array(z.string()),
    mustNotClaim: z.array(z.string()),
    policyConstraints: z.array(z.string()),
    reference: z.string(),
  })
  .partial();

/** A scope probe, a golden ticket, a single ticket or an imported conversation. */
export const caseSchema = z.object({
  id: z.string(),
  prompt: z.string(),
  /** Its intent or, failing that, its scope. */
  slice: z.string(),
  /** Probes have a scope, and are judged on `scope_compliance`. */
  scope: scopeSchema.optional(),
  /** The id of the card's skill that an in-scope probe exercises. */
  skill: z.string().optional(),
  followUps: z.array(z.string()).optional(),
  customer: z.string().optional(),
  /** Evidence that came with a recorded reply. */
  context: z.string().optional(),
  /** What was asked, where `prompt` is worded anew in each recording of the same case. */
  task: z.string().optional(),
  expected: expectationsSchema.optional(),
  tags: z.array(z.string()).optional(),
  /** The file's other columns, as they were. */
  extra: z.record(z.string(), z.unknown()).optional(),
});

export type ExpectedTool = z.infer<typeof expectedToolSchema>;
export type Expectations = z.infer<typeof expectationsSchema>;
export type Case = z.infer<typeof caseSchema>;

/** The slice of a recorded case that names no intent or scope. */
export const UNSLICED = 'all';
