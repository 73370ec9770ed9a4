import { readFileSync, statSync } from 'node:fs';
import { InputError, codeOf, messageOf } from './errors.ts';

const MIB = 2 ** 20;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text',
};

/** Puts the failure to read a user's file into words. */
export function unreadableFile(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const code = codeOf(error) ?? '';
  const advice = code.startsWith('ERR_ENCODING') ? 'Save it as UTF-8 ("CSV UTF-8" in Excel).' : 'Check the path.';
  return new InputError(`Cannot read ${path}: ${CAUSES[code] ?? messageOf(error)}.`, advice);
}

/** A user's file as text, without its byte-order mark. */
export function readTextFile(path: string, limitMib: number = 256): string {
  try {
    if (statSync(path).size > limitMib * MIB) {
      throw new InputError(`${path} is larger than the limit of ${limitMib} MiB.`, 'Split it into smaller files.');
    }
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw unreadableFile(path, error);
  }
}
