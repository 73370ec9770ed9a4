import { STATUS_CODES } from 'node:http';
import { messageOf } from '../../base/errors.ts';
import { HttpError } from '../../base/http-error.ts';
import { safeLine } from '../../base/safe-text.ts';
import { redact } from '../../base/secrets.ts';
import { AgentCallError, type CallFailure } from '../connection.ts';

const EXCERPT_LENGTH = 300;
const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'cannot be reached: the connection was refused',
  ENOTFOUND: 'cannot be reached: there is no such host',
  EAI_AGAIN: 'cannot be reached: its name could not be looked up',
  ERR_SSL_WRONG_VERSION_NUMBER: 'cannot be reached: it does not speak https',
};
const UNREADABLE = new Set(['BODY_TOO_LARGE', 'BAD_ENCODING']);
const STATUS_KINDS: Record<number, CallFailure> = { 401: 'unauthorised', 429: 'throttled' };

/** An agent's own words, fit for one line of a message. Secrets go first, as half of one would not be recognised. */
export function excerpt(text: string): string {
  const line = safeLine(redact(text).slice(0, 4 * EXCERPT_LENGTH));
  return line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH)}…` : line;
}

function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

export class HttpStatusError extends AgentCallError {
  readonly status: number;
  readonly body: string;

  constructor({ status, headers }: Response, body: string) {
    const said = /^\s*(<|$)/.test(body) ? '.' : `: ${excerpt(body)}`;
    super(
      STATUS_KINDS[status] ?? 'transport',
      `The agent answered HTTP ${`${status} ${STATUS_CODES[status] ?? ''}`.trim()}${said}`,
      retryAfterMs(headers.get('retry-after')),
    );
    this.status = status;
    this.body = body;
  }
}

/** Only a failure before the first byte was written counts as `unreachable`. */
export function networkFailure(error: unknown, url: URL): AgentCallError {
  if (!(error instanceof HttpError)) {
    return new AgentCallError('transport', `The call to ${url.origin} failed: ${excerpt(messageOf(error))}`);
  }
  const cause = CAUSES[error.code];
  const message = cause ? `${url.origin} ${cause}.` : `${excerpt(error.message)}.`;
  if (!error.mayHaveArrived) return new AgentCallError('unreachable', message);
  return new AgentCallError(UNREADABLE.has(error.code) ? 'protocol' : 'transport', message);
}
