import { useState } from 'react';
import { readPreferences } from '../../src/base/preferences.ts';
import { count } from '../../src/base/wording.ts';
import { defaultModelName } from '../../src/models/names.ts';
import { progressOf } from '../../src/run/progress.ts';
import { type Run, activeRunOf } from '../../src/run/run.ts';
import type { Session } from '../../src/session/session.ts';
import { hasReply } from '../../src/session/state.ts';
import { useWorkbench } from '../kit/context.ts';
import { type Line, span } from '../kit/line.ts';

export interface Judging {
  /** How far it has come, while it goes on. */
  progress: Line | undefined;
  /** Asks for a model and starts, or stops what was started. */
  toggle: () => Promise<void>;
}

function progressLine({ session: { state }, phase }: Run): Line {
  const { done, total } = progressOf(state);
  return [span(phase === 'stopping' ? 'stopping' : `${state.judge?.model} has judged ${done} of ${total}`, 'accent')];
}

/** Has another judge go over the sessions, one after another, while the screen stays usable. */
export function useJudging(sessions: readonly Session[], onStart: () => void): Judging {
  const workbench = useWorkbench();
  const [run, setRun] = useState<Run>();

  async function judgeAll(model: string): Promise<void> {
    const { judgeAgain } = await import('../../src/run/judge-again.ts');
    for (const session of sessions) {
      const { rubricFiles } = session.state.header.settings;
      const started = await judgeAgain(session, { model, rubricFiles, cache: true, workDir: workbench.workDir });
      setRun(started);
      onStart();
      const outcome = await started.finished.finally(() => setRun(undefined));
      if (outcome === 'stopped') return workbench.notify('Stopped. The same model would go on from here.', 'warn');
    }
    workbench.notify(`${model} has judged every reply. Earlier verdicts are kept.`, 'good');
  }

  return {
    progress: run && progressLine(run),
    async toggle() {
      if (run) return run.stop();
      if (sessions.some(({ dir }) => activeRunOf(dir)))
        return workbench.notify('A run is under way. Let it end, or stop it, first.', 'warn');
      const replies = sessions.flatMap(({ state }) => state.rows.filter(hasReply)).length;
      const label = `Judge ${count(replies, 'reply', 'replies')} again with:`;
      const model = await workbench.ask({ label, initial: readPreferences().judgeModel ?? defaultModelName() });
      if (model?.trim()) await judgeAll(model.trim());
    },
  };
}
