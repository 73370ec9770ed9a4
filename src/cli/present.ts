import { type Overview, overviewOf } from '../analysis/overview.ts';
import type { Session } from '../session/session.ts';
import type { CommonOptions } from './command.ts';
import { opensScreen, printResult } from './output.ts';
import { overviewLines } from '../analysis/overview-lines.ts';
import { showScreen } from './workbench.ts';

export interface Extras {
  json?: (overview: Overview) => object;
  lines?: readonly string[];
}

export function printSession(session: Session, options: CommonOptions, { json, lines = [] }: Extras = {}): Overview {
  const overview = overviewOf(session);
  printResult(options, { ...overview, ...json?.(overview) }, () => [
    ...overviewLines(overview, session.state),
    ...lines,
  ]);
  return overview;
}

export function showSession(session: Session, options: CommonOptions, filter?: string): Promise<void> {
  return showScreen(options, async (h) =>
    h((await import('../../screens/session/session-screen.tsx')).SessionScreen, { session, filter }),
  );
}

/** Opens a session on a terminal, and prints it anywhere else. */
export async function presentSession(session: Session, options: CommonOptions): Promise<void> {
  if (opensScreen(options)) await showSession(session, options);
  else printSession(session, options);
}
