import * as z from 'zod';
import { AdvisedError, InfrastructureError, InputError, codeOf, messageOf } from '../base/errors.ts';

const FULL = ['ENOSPC', 'EDQUOT', 'EFBIG'];

export function cannotWrite(path: string, error: unknown): AdvisedError {
  if (error instanceof AdvisedError) return error;
  return FULL.includes(codeOf(error) ?? '')
    ? new InfrastructureError(
        `Cannot write ${path}: the disk is full.`,
        'All that was recorded is safe. Free some space.',
      )
    : new InfrastructureError(
        `Cannot write ${path}: ${messageOf(error)}.`,
        'Make the folder writable, or choose another with --work-dir.',
      );
}

export function damaged(path: string, line: number, error: unknown): InputError {
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : messageOf(error);
  return new InputError(
    `${path} is damaged at line ${line} (${cause}).`,
    'Restore the file from a copy, or mend that line.',
  );
}
