import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { version } from '../../package.json';
import { explainError, messageOf } from '../base/errors.ts';
import { verbose } from '../base/verbose.ts';
import { sessionDirs } from './find.ts';
import { labelFiles } from './labels/label-files.ts';
import { logPath } from './log.ts';
import { sessionsFolder } from './session.ts';
import type { Summary } from './summary.ts';

/** Raise this with any change to what a summary holds or how it is decided. */
const INDEX_FORMAT = 1;

// The figures in it are only ever our own, and each is used only while its session's files are unchanged.
const indexSchema = z.record(z.string(), z.object({ stamp: z.string(), summary: z.custom<Summary>(Boolean) }));
type Index = z.infer<typeof indexSchema>;

export interface Listing {
  /** Newest first. */
  summaries: Summary[];
  /** Why each of the other sessions could not be read. */
  faults: string[];
}

function stampOf(dir: string): string {
  const files = [logPath(dir), ...labelFiles(dir)];
  return [
    version,
    INDEX_FORMAT,
    ...files.map((file) => statSync(file)).map(({ size, ctimeMs }) => `${size}@${ctimeMs}`),
  ].join();
}

/** The index is a cache: one that is missing, torn or cannot be written costs only time. */
function withCache<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    verbose(`The sessions' index was passed over: ${messageOf(error)}`);
    return undefined;
  }
}

/** The summaries of a work folder's sessions, or of its `most` newest. `summaryOf` is called only for those that changed. */
export function listSessions(workDir: string, summaryOf: (dir: string) => Summary, most?: number): Listing {
  const path = join(sessionsFolder(workDir), '.cache', 'index.json');
  const known = withCache(() => indexSchema.parse(JSON.parse(readFileSync(path, 'utf8')))) ?? {};
  const listing: Listing = { summaries: [], faults: [] };
  const index: Index = {};
  let changed = false;
  for (const [at, dir] of sessionDirs(workDir).entries()) {
    const id = basename(dir);
    let entry = known[id];
    try {
      if (at < (most ?? Infinity)) {
        const stamp = stampOf(dir);
        if (entry?.stamp !== stamp) [entry, changed] = [{ stamp, summary: summaryOf(dir) }, true];
        listing.summaries.push({ ...entry.summary, path: dir });
      }
      if (entry) index[id] = entry;
    } catch (error) {
      listing.faults.push(explainError(error));
    }
  }
  if (changed) {
    withCache(() => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, JSON.stringify(index));
    });
  }
  return listing;
}
