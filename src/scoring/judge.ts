import * as z from 'zod';
import type { AgentProfile } from '../agents/profile.ts';
import type { Reply } from '../agents/reply.ts';
import type { Case } from '../cases/case.ts';
import type { Usage } from '../models/model.ts';
import type { Trace } from '../traces/trace.ts';
import type { Verdicts } from './verdict.ts';

export const judgeInfoSchema = z.object({
  /** Model and rubric version together: verdicts under one id are comparable. */
  id: z.string(),
  model: z.string(),
  /** Changes with any rubric, rubric example or built-in rule. */
  rubricVersion: z.string(),
});
export type JudgeInfo = z.infer<typeof judgeInfoSchema>;

/** The judge of scores that came with an import. */
export const RECORDED_JUDGE: JudgeInfo = { id: 'recorded', model: 'recorded', rubricVersion: 'unknown' };

/** All that a judge sees of one case. */
export interface Evidence {
  agent: AgentProfile;
  case: Case;
  reply: Reply;
  trace?: Trace;
}

export interface Assessment {
  verdicts: Verdicts;
  /** Absent where no model was called. */
  usage?: Usage;
}

export interface Judge {
  readonly info: JudgeInfo;
  /** Every metric that applies to the case, checked and judged. Rejects only when the whole run should stop. */
  assess(evidence: Evidence, signal?: AbortSignal): Promise<Assessment>;
}
