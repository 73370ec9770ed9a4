import { count } from '../base/wording.ts';
import { createJudge } from '../scoring/create-judge.ts';
import type { Judge } from '../scoring/judge.ts';
import { carryLabels } from '../session/labels/carry.ts';
import type { Settings } from '../session/settings.ts';
import { hasUnsent } from '../session/state.ts';
import { AgentStage } from './agent-stage.ts';
import { JudgeStage } from './judge-stage.ts';
import { noteEvents, planNextRound } from './plan.ts';
import type { Rig } from './rig.ts';
import type { Run } from './run.ts';

export interface Means {
  /** Absent where nothing is left to send. It is closed at the end. */
  rig: Rig | undefined;
  judge: Judge;
  workDir: string;
  /** A run that only serves another, such as an experiment's, takes in no labels and is not uploaded. */
  scratch?: boolean;
}

export function judgeFor({ judgeModel: model, rubricFiles, cache }: Settings, workDir: string): Promise<Judge> {
  return createJudge({ model, rubricFiles, cache, workDir });
}

async function sendAndJudge(run: Run, { rig, judge, workDir }: Means): Promise<void> {
  const { session } = run;
  const judging = new JudgeStage(run, judge, session.state.header.settings.concurrency);
  const sending = rig && new AgentStage(run, rig, judging);
  try {
    await judging.catchUp();
    do {
      await sending?.sendPlanned();
      await judging.idle();
    } while (sending && (await run.mayGoOn()) && (hasUnsent(session.state) || (await planNextRound(session, workDir))));
    const notes = (await rig?.collector?.drain(run.halted)) ?? [];
    if (!run.halted.aborted) session.append(...noteEvents(notes));
  } finally {
    await rig?.close();
    await judging.idle();
  }
}

/** Takes a session from wherever its log stands to its end. */
export async function carryOut(run: Run, means: Means): Promise<void> {
  const { session } = run;
  const { state } = session;
  await sendAndJudge(run, means);
  // A run that had ended was only short of verdicts.
  if (run.halted.aborted || state.ended) return;
  if (state.rows.some(({ scope, tools }) => scope && tools?.length))
    await (await import('./map-tools.ts')).mapUnmappedTools(session, means.judge.info.model);
  const carried = means.scratch ? 0 : carryLabels(session, means.workDir);
  if (carried > 0)
    session.append({
      type: 'note',
      text: `${count(carried, 'label')} followed identical replies from earlier sessions.`,
    });
  const early = hasUnsent(state) ? run.endedEarly : undefined;
  session.append(...noteEvents(early ? [early] : []), {
    type: 'ended',
    at: new Date().toISOString(),
    reason: early ? 'stopped-early' : 'complete',
  });
  if (!means.scratch && process.env.MLFLOW_TRACKING_URI && state.header.kind !== 'ticket')
    await (await import('./upload.ts')).uploadToMlflow(session);
}
