import { useEffect } from 'react';
import { explainError } from '../../src/base/errors.ts';
import type { Session } from '../../src/session/session.ts';
import { useWorkbench } from './context.ts';

const POLL_MS = 1000;

/** Takes in the labels and events that other processes add. It polls, as file events do not cross a network drive. */
export function useTeammates(sessions: readonly Session[]): void {
  const workbench = useWorkbench();
  useEffect(() => {
    const timer = setInterval(() => {
      try {
        for (const session of sessions) session.refresh();
      } catch (error) {
        clearInterval(timer);
        workbench.notify(explainError(error), 'bad');
      }
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [sessions, workbench]);
}
