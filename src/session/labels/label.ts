import { z } from 'zod';

/** One line of an annotator's file. A later line for the same trial, metric and mode replaces an earlier one. */
export const labelSchema = z.object({
  caseId: z.string(),
  trial: z.int().nonnegative(),
  /** The digest of the reply that was labelled. The label counts for no other. */
  reply: z.string(),
  metric: z.string(),
  /** `pass`, `fail` or one of the metric's options. Null takes the label back. */
  label: z.string().nullable(),
  annotator: z.string(),
  /** Audit labels are blind and drawn at random, and measure the judge. Review labels correct one case. */
  mode: z.enum(['audit', 'review']),
  at: z.string(),
  /** The chance that this case had of being drawn. */
  probability: z.number().positive().max(1).optional(),
  rubricVersion: z.string().optional(),
  note: z.string().optional(),
});

export type Label = z.infer<typeof labelSchema>;
