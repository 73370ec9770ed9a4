import { fieldsOf, stringOf, textOf, textsIn } from './json-values.ts';

const FAILED_STATUS = /^(error|failed|failure)$/i;
const LONGEST_ERROR = 500;

function failureIn(result: unknown): string | undefined {
  if (typeof result === 'string')
    return /^\s*error(:| (executing|calling|invoking)\b)/i.test(result) ? result : undefined;
  const { error, ok, success, isError, is_error, status, reason, message, error_message, content } = fieldsOf(result);
  const stated =
    error === true ? undefined : (stringOf(fieldsOf(error).message) ?? (error ? textOf(error) : undefined));
  if (stated !== undefined && stated !== '{}' && stated !== '[]') return stated;
  // A look-up that finds a failed payment has itself worked, so a bare `status` counts only as "error" or with a message.
  const failedStatus =
    status === 'error' || (FAILED_STATUS.test(stringOf(status) ?? '') && error_message !== undefined);
  if (error !== true && ok !== false && success !== false && isError !== true && is_error !== true && !failedStatus)
    return undefined;
  return stringOf(error_message) ?? stringOf(reason) ?? stringOf(message) ?? textsIn(content).at(-1) ?? 'failed';
}

/** What went wrong, where a tool's result reports its own failure or its sender `flagged` one. */
export function toolError(result: unknown, flagged: boolean = false): string | undefined {
  const error = failureIn(result) ?? (flagged ? textOf(result) || 'failed' : undefined);
  return error?.slice(0, LONGEST_ERROR);
}
