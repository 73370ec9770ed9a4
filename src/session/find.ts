import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../base/errors.ts';
import { nearestName } from '../base/nearest-name.ts';
import { logPath, readHeader } from './log.ts';
import { Session, sessionsFolder } from './session.ts';

/** The folders of a work folder's sessions, newest first. */
export function sessionDirs(workDir: string): string[] {
  const folder = sessionsFolder(workDir);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith('.')) : [];
  return names
    .sort()
    .reverse()
    .map((name) => join(folder, name))
    .filter((dir) => existsSync(logPath(dir)));
}

// One damaged session must not hide the others.
function labelOf(dir: string): string | undefined {
  try {
    return readHeader(dir).header.label;
  } catch {
    return undefined;
  }
}

/** The folder that an id, a run label (its newest run), a path or `latest` names. */
export function findSessionDir(workDir: string, name: string): string {
  const dirs = sessionDirs(workDir);
  const paths = [name, ...(basename(name) === 'log.jsonl' ? [dirname(name)] : [])];
  const found =
    (name === 'latest' ? dirs[0] : undefined) ??
    dirs.find((dir) => basename(dir) === name) ??
    paths.find((path) => /[\\/]/.test(name) && existsSync(logPath(path))) ??
    dirs.find((dir) => labelOf(dir) === name) ??
    paths.find((path) => existsSync(logPath(path)));
  if (found) return found;
  if (dirs.length === 0) {
    const advice = 'Make one with pipeline, eval or import, or point --work-dir at the folder that holds them.';
    throw new InputError(`There is no session "${name}": ${sessionsFolder(workDir)} holds none.`, advice);
  }
  const nearest = nearestName(name, ['latest', ...dirs.flatMap((dir) => labelOf(dir) ?? [])]);
  throw new InputError(
    `There is no session "${name}" in ${sessionsFolder(workDir)}.`,
    nearest ? `Did you mean "${nearest}"?` : 'List them with "trustdeck sessions".',
  );
}

export function findSession(workDir: string, name: string): Session {
  return new Session(findSessionDir(workDir, name));
}
