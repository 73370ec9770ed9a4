import { useContext, useEffect, useReducer, useState } from 'react';
import { explainError } from '../../src/base/errors.ts';
import { readPreferences } from '../../src/base/preferences.ts';
import { count } from '../../src/base/wording.ts';
import { defaultModelName } from '../../src/models/names.ts';
import { openSession } from '../../src/run/open-session.ts';
import { type Run, activeRunOf } from '../../src/run/run.ts';
import type { Session } from '../../src/session/session.ts';
import type { Summary } from '../../src/session/summary.ts';
import { canResume } from '../../src/session/state.ts';
import { ShownContext, useWorkbench } from '../kit/context.ts';
import { type Binding, bind } from '../kit/keys.ts';
import { RUN_KEYS } from './keys.ts';

const FRAME_MS = 150;

/** The run that is working on a session, if this process has one. While it works, it sets the pace of drawing. */
export function useRun(session: Session): { run: Run | undefined; adopt: (run: Run) => void } {
  const workbench = useWorkbench();
  const shown = useContext(ShownContext);
  const [, redraw] = useReducer((ticks: number) => ticks + 1, 0);
  const [last, adopt] = useState(() => activeRunOf(session.dir));
  const run = activeRunOf(session.dir);
  if (run && run !== last) adopt(run);
  const working = run !== undefined && (run.phase !== 'paused' || run.inFlight.size > 0);

  useEffect(() => {
    last?.finished.catch((error: unknown) => workbench.notify(explainError(error), 'bad'));
  }, [last, workbench]);
  useEffect(() => {
    if (!shown) return undefined;
    if (!working) return session.subscribe(redraw);
    const timer = setInterval(redraw, FRAME_MS);
    return () => clearInterval(timer);
  }, [session, shown, working]);
  return { run, adopt };
}

export function useRunKeys(
  session: Session,
  { run, adopt }: ReturnType<typeof useRun>,
  { counts }: Summary,
  follow: () => void,
): Binding[] {
  const workbench = useWorkbench();
  const { workDir } = workbench;
  const { state } = session;
  const resume = (retryErrors: boolean): Promise<void> =>
    workbench.busy('Resuming', async () => {
      const [{ resumeRun }, { watchAgainst }] = await Promise.all([
        import('../../src/run/resume.ts'),
        import('../../src/analysis/compare/live.ts'),
      ]);
      const { baseline: dir } = state.header.settings;
      const baseline = dir === undefined ? undefined : openSession(dir);
      const resumed = await resumeRun(session, { workDir, retryErrors });
      if (baseline) watchAgainst(baseline, resumed);
      adopt(resumed);
      follow();
    });

  async function retry(): Promise<void> {
    const risk = state.header.agent.idempotent ? '' : ' The agent may already have acted on them.';
    if (await workbench.confirm(`Send ${count(counts.errors + state.lostTraces.size, 'case')} again?${risk}`))
      await resume(true);
  }

  async function judge(): Promise<void> {
    const model = (
      await workbench.ask({ label: 'Judge again with:', initial: readPreferences().judgeModel ?? defaultModelName() })
    )?.trim();
    if (!model) return;
    await workbench.busy('Starting the judge', async () => {
      const { judgeAgain } = await import('../../src/run/judge-again.ts');
      adopt(await judgeAgain(session, { model, rubricFiles: state.header.settings.rubricFiles, cache: true, workDir }));
    });
  }

  const toggle = run && (() => (run.phase === 'paused' ? run.resume() : run.pause()));
  return bind(
    RUN_KEYS,
    {
      pause: toggle ?? (canResume(state) && (() => resume(false))),
      stop: run && (() => run.stop()),
      follow: run && follow,
      retry: !run && counts.errors + state.lostTraces.size > 0 && state.header.kind !== 'import' && retry,
      judge: !run && judge,
    },
    { pause: run?.phase === 'running' ? 'pause' : 'resume', judge: state.judge ? undefined : 'judge' },
  );
}
