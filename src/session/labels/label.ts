import * as z from 'zod';

/** One line of an annotator's file. A later line for the same trial, metric and mode replaces an earlier one. */
export const labelSchema = z.object({
  caseId: z.string(),
  trial: z.int().nonnegative(),
  /** The digest of the reply that was labelled. The label counts for no other. */
  reply: z.string(),
  metric: z.string(),
  /** `pass`, `fail`, one of the metric's options, or `SKIPPED`. Null takes the label back. */
  label: z.string().nullable(),
  annotator: z.string(),
  /** Audit labels are blind and drawn at random, and measure the judge. Review labels correct one case. */
  mode: z.enum(['audit', 'review']),
  at: z.string(),
  /** The chance that this case had of being drawn. */
  probability: z.number().positive().max(1).optional(),
  /** How many of the run's trials were done when it was drawn. It is no sample of those that came later. */
  drawnAmong: z.int().nonnegative().optional(),
  rubricVersion: z.string().optional(),
  note: z.string().optional(),
  /** A digest of what stood behind the reply. The label follows it into a later run only where this is the same. */
  evidence: z.string().optional(),
  /** An audit label that was changed after the judge's verdict had been shown. */
  revised: z.boolean().optional(),
  /** The session in which a carried label was given. */
  carriedFrom: z.string().optional(),
  /** A carried audit label that came without the rest of its sample, and so is no random draw from this run. */
  stray: z.boolean().optional(),
});

export type Label = z.infer<typeof labelSchema>;

/** The audit label of a case that was drawn and passed over. It scores nothing. */
export const SKIPPED = 'skipped';
