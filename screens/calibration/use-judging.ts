import { useState } from 'react';
import { readPreferences } from '../../src/base/preferences.ts';
import { count } from '../../src/base/wording.ts';
import { defaultModelName } from '../../src/models/names.ts';
import type { Run } from '../../src/run/run.ts';
import type { Session } from '../../src/session/session.ts';
import { useWorkbench } from '../kit/context.ts';
import { type Line, span } from '../kit/line.ts';

export interface Judging {
  /** How far it has come, while it goes on. */
  progress: Line | undefined;
  /** Asks for a model and starts, or stops what was started. */
  toggle: () => Promise<void>;
}

const repliesOf = ({ state }: Session): Session['state']['rows'] =>
  state.rows.filter(({ stage, struck }) => stage === 'replied' && !struck);

function progressOf({ session, phase }: Run): Line {
  const replies = repliesOf(session);
  const { id = '', model = '' } = session.state.judge ?? {};
  const judged = replies.filter(({ marks }) => marks[id]).length;
  return [span(phase === 'stopping' ? 'stopping' : `${model} has judged ${judged} of ${replies.length}`, 'accent')];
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
    progress: run && progressOf(run),
    async toggle() {
      if (run) return run.stop();
      const replies = sessions.reduce((sum, session) => sum + repliesOf(session).length, 0);
      const label = `Judge ${count(replies, 'reply', 'replies')} again with:`;
      const model = await workbench.ask({ label, initial: readPreferences().judgeModel ?? defaultModelName() });
      if (model?.trim()) await judgeAll(model.trim());
    },
  };
}
