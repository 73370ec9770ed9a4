export const EXIT = { done: 0, badInput: 1, infrastructure: 2, fail: 3, inconclusive: 4 } as const;

/** A fault that the user can act on. It is shown as its cause and a next step, never as a stack trace. */
export abstract class AdvisedError extends Error {
  abstract readonly exitCode: number;
  readonly advice: string | undefined;

  constructor(cause: string, advice?: string) {
    super(cause);
    this.advice = advice;
  }
}

/** A flag, name or file is wrong. */
export class InputError extends AdvisedError {
  readonly exitCode: number = EXIT.badInput;
}

/** An agent, a provider or the disk cannot be used. */
export class InfrastructureError extends AdvisedError {
  readonly exitCode: number = EXIT.infrastructure;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Node's code for a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** The cause and, where there is one, the next step. */
export function explainError(error: unknown): string {
  return error instanceof AdvisedError && error.advice ? `${error.message}\n${error.advice}` : messageOf(error);
}
