import type { Session } from '../../session/session.ts';
import type { Comparison } from './comparison.ts';

export function describeJudgingAlike(comparison: Comparison): string {
  const { sides = [], model } = comparison.judgeAlike ?? {};
  return `This has ${model} judge the stored replies of ${sides.map((side) => comparison[side].name).join(' and ')}. No agent is called.`;
}

/** Judges again whichever of the two sessions needs it. Their earlier verdicts are kept in their logs. */
export async function judgeSessionsAlike(
  sessions: Record<'baseline' | 'candidate', Session>,
  { judgeAlike }: Comparison,
  workDir: string,
): Promise<void> {
  if (!judgeAlike) return;
  const { judgeAgain } = await import('../../run/judge-again.ts');
  const { sides, model, rubricFiles } = judgeAlike;
  for (const side of sides)
    await (
      await judgeAgain(sessions[side], { model, rubricFiles, cache: true, workDir })
    ).finished;
}
