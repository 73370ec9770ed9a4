import * as z from 'zod';
import { agentProfileSchema } from '../agents/profile.ts';
import { type Reply, conversationOf, replySchema } from '../agents/reply.ts';
import { fingerprint } from '../base/digest.ts';
import { type Case, caseSchema, scopeSchema } from '../cases/case.ts';
import { usageSchema } from '../models/model.ts';
import { judgeInfoSchema } from '../scoring/judge.ts';
import { verdictSchema } from '../scoring/verdict.ts';
import { type Trace, traceSchema } from '../traces/trace.ts';
import { settingsSchema } from './settings.ts';

export const FORMAT_VERSION = 1;

/** The first line of a log. */
export const headerSchema = z.object({
  type: z.literal('session'),
  version: z.literal(FORMAT_VERSION),
  id: z.string(),
  createdAt: z.string(),
  kind: z.enum(['scope', 'golden', 'ticket', 'import']),
  label: z.string().optional(),
  agent: agentProfileSchema,
  settings: settingsSchema,
  /** The golden set, probe file or recording that the cases came from. */
  source: z.object({ name: z.string(), digest: z.string() }).optional(),
});

/** Trials count from 0. */
const trialRef = z.object({ caseId: z.string(), trial: z.int().nonnegative() });

export const caseErrorSchema = z.object({
  kind: z.enum(['timeout', 'transport', 'protocol', 'task-failed', 'interrupted']),
  message: z.string(),
});

export const eventSchema = z.discriminatedUnion('type', [
  // `digest` tells a changed case from the same one in another session.
  trialRef.extend({ type: z.literal('planned'), digest: z.string(), case: caseSchema }),
  // Written before the request leaves.
  trialRef.extend({ type: z.literal('dispatched'), at: z.number(), traceId: z.string(), contextId: z.string() }),
  // The request did not arrive, or may safely go again.
  trialRef.extend({ type: z.literal('requeued'), reason: z.string() }),
  // `digest` is what a label belongs to.
  trialRef.extend({ type: z.literal('replied'), digest: z.string(), reply: replySchema }),
  trialRef.extend({ type: z.literal('failed'), error: caseErrorSchema }),
  trialRef.extend({ type: z.literal('traced'), trace: traceSchema }),
  // The run was cut off while this reply's trace may still have been on its way.
  trialRef.extend({ type: z.literal('trace-lost') }),
  trialRef.extend({
    type: z.literal('judged'),
    judge: z.string(),
    verdicts: z.record(z.string(), verdictSchema),
    usage: usageSchema.optional(),
  }),
  // From here on, this judge's verdicts make the figures. Earlier judges' are kept.
  z.object({ type: z.literal('judge'), judge: judgeInfoSchema }),
  // The operator moved a probe to another scope, or struck it (null).
  z.object({ type: z.literal('rescoped'), caseId: z.string(), scope: scopeSchema.nullable() }),
  // The skills that a tool serves. A declared tool may have none.
  z.object({
    type: z.literal('tool-mapped'),
    tool: z.string(),
    declared: z.boolean(),
    skills: z.array(z.string()),
    by: z.string(),
  }),
  // All the cases of a round, counted from 0, have been planned.
  z.object({ type: z.literal('round'), round: z.int().nonnegative() }),
  z.object({ type: z.literal('batch'), batchId: z.string(), judge: z.string(), collected: z.boolean() }),
  // How the run stood against its baseline when it ended, where that was no pass.
  z.object({ type: z.literal('compared'), verdict: z.enum(['fail', 'inconclusive']), reason: z.string() }),
  z.object({ type: z.literal('uploaded'), uri: z.string() }),
  z.object({ type: z.literal('note'), text: z.string() }),
  z.object({ type: z.literal('ended'), at: z.string(), reason: z.enum(['complete', 'stopped-early']) }),
]);

export type Header = z.infer<typeof headerSchema>;
export type SessionEvent = z.infer<typeof eventSchema>;
export type EventOf<Type extends SessionEvent['type']> = Extract<SessionEvent, { type: Type }>;
export type TrialRef = z.infer<typeof trialRef>;
export type CaseError = z.infer<typeof caseErrorSchema>;

export function plannedEvent(planned: Case, trial: number): EventOf<'planned'> {
  const digest = fingerprint([planned.task ?? planned.prompt, planned.followUps, planned.customer]);
  return { type: 'planned', caseId: planned.id, trial, digest, case: planned };
}

/** Two replies are the same when their conversations are, word for word. */
export function repliedEvent(asked: Case, trial: number, reply: Reply): EventOf<'replied'> {
  const digest = fingerprint([conversationOf(asked.prompt, reply).map((turn) => turn.text), asked.context]);
  return { type: 'replied', caseId: asked.id, trial, digest, reply };
}

export function tracedEvent({ caseId, trial }: TrialRef, trace: Trace): EventOf<'traced'> {
  return { type: 'traced', caseId, trial, trace };
}
