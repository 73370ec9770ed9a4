import { readFileSync, statSync } from 'node:fs';
import { isAbsolute, normalize, sep } from 'node:path';
import { InputError } from '../base/errors.ts';
import { unreadableFile } from '../base/text-file.ts';

const LIMIT_MIB = 64;

/** A file's exact bytes. Evidence is never decoded on the way in, since its encoding is part of what is judged. */
export function readEvidenceFile(path: string): Buffer {
  try {
    if (statSync(path).size > LIMIT_MIB * 2 ** 20)
      throw new InputError(`${path} is larger than the limit of ${LIMIT_MIB} MiB.`);
    return readFileSync(path);
  } catch (error) {
    throw unreadableFile(path, error);
  }
}

/** The lines of a file, without their line feeds. A last line counts whether or not it has one. */
export function* linesOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length;) {
    const feed = bytes.indexOf(0x0a, start);
    const end = feed < 0 ? bytes.length : feed;
    yield bytes.subarray(start, end);
    start = end + 1;
  }
}

/** Whether a path that evidence names leads to a place inside the evidence's own folder. */
export function staysInFolder(path: unknown): path is string {
  return typeof path === 'string' && !isAbsolute(path) && normalize(path).split(sep)[0] !== '..';
}
