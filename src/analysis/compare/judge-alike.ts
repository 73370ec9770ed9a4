import type { Session } from '../../session/session.ts';
import type { Comparison } from './comparison.ts';

type Alike = NonNullable<Comparison['judgeAlike']>;

export function describeJudgingAlike({ model }: Alike): string {
  return `This has ${model} judge those stored replies of both sessions that it has not yet judged. No agent is called.`;
}

/**
 * Gives both sessions the same judge. Their earlier verdicts stay in their logs. Even the session that the judge is
 * taken from goes through it, as its rubrics may have changed since.
 */
export async function judgeSessionsAlike(sessions: readonly Session[], alike: Alike, workDir: string): Promise<void> {
  const { judgeAgain } = await import('../../run/judge-again.ts');
  for (const session of sessions) {
    const run = await judgeAgain(session, { ...alike, cache: true, workDir });
    if ((await run.finished) === 'stopped') return;
  }
}
