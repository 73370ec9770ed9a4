import * as z from 'zod';

/** One metric's outcome on one reply. `score` and `passed` are null where it could not be decided. */
export const verdictSchema = z.object({
  score: z.number().min(0).max(1).nullable(),
  passed: z.boolean().nullable(),
  /** The named option that was picked, such as a behaviour or a level of tone. */
  option: z.string().optional(),
  reason: z.string(),
  /** The trace step that explains it. */
  stepId: z.string().optional(),
  /** The policy rule that it cites. */
  rule: z.string().optional(),
  /** The kind of failure, where a check knows more than the metric's name tells. */
  failure: z.string().optional(),
});

export type Verdict = z.infer<typeof verdictSchema>;
/** By metric. A metric that does not apply to a case is left out. */
export type Verdicts = Record<string, Verdict>;
/** A verdict without its prose. */
export type Mark = Pick<Verdict, 'score' | 'passed' | 'option' | 'failure'>;
export type Marks = Readonly<Record<string, Mark>>;

export const PASS_MARK = 0.5;

export function markOfScore(score: number, option?: string): Mark {
  return { score, passed: score >= PASS_MARK, option };
}

export function undecided(reason: string): Verdict {
  return { score: null, passed: null, reason };
}
