import { type Listing, listSessions } from '../session/listing.ts';
import { Session } from '../session/session.ts';
import { summarize } from '../session/summary.ts';
import { activeRunOf } from './run.ts';

/** A session that this process is running is shared, so that all its views see the same state. */
export const openSession = (dir: string): Session => activeRunOf(dir)?.session ?? new Session(dir);

export const savedSessions = (workDir: string, most?: number): Listing =>
  listSessions(workDir, (dir) => summarize(openSession(dir)), most);
