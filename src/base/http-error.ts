/** A request that failed below HTTP, or whose answer could not be read. An abort rejects with the signal's reason instead. */
export class HttpError extends Error {
  /** The system's code, such as ECONNREFUSED, or TIMEOUT, BODY_TOO_LARGE, BAD_ENCODING or BAD_REDIRECT. */
  readonly code: string;
  /** False only where no byte of the request was written, so that it is safe to send again. */
  readonly mayHaveArrived: boolean;

  constructor(message: string, code: string, mayHaveArrived: boolean, cause?: unknown) {
    super(message, { cause });
    this.code = code;
    this.mayHaveArrived = mayHaveArrived;
  }
}
