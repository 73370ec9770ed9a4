import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, codeOf } from '../base/errors.ts';

const CLAIM = /^\.writer-(\d+)$/;

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process answers to its id until its parent collects it.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function otherClaims(dir: string): number[] {
  return readdirSync(dir)
    .flatMap((name) => CLAIM.exec(name)?.[1] ?? [])
    .map(Number)
    .filter((pid) => pid !== process.pid);
}

/** The id of another process that is writing this session's log. */
export function otherWriter(dir: string): number | undefined {
  return otherClaims(dir).find(isRunning);
}

/**
 * Claims a session's log, and gives the function that lets it go. Each process files its claim before it looks for
 * others, so two that race may both back off but never both go on. A dead process's claim lapses at once.
 */
export function lockForWriting(dir: string): () => void {
  const claimOf = (pid: number): string => join(dir, `.writer-${pid}`);
  const release = (): void => rmSync(claimOf(process.pid), { force: true });
  writeFileSync(claimOf(process.pid), '');
  for (const pid of otherClaims(dir)) {
    if (isRunning(pid)) {
      release();
      throw new InputError(
        `Process ${pid} is writing this session.`,
        `Wait for it to end. If it is not Trustdeck, delete ${claimOf(pid)}.`,
      );
    }
    rmSync(claimOf(pid), { force: true });
  }
  return release;
}
