import { STATUS_CODES } from 'node:http';
import { codeOf, messageOf } from '../../base/errors.ts';
import { safeLine } from '../../base/safe-text.ts';
import { redact } from '../../base/secrets.ts';
import { AgentCallError, type CallFailure } from '../connection.ts';

const EXCERPT_LENGTH = 300;
const BEFORE_CONNECTION =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_SSL_WRONG_VERSION_NUMBER)$|CERT|UNABLE_TO_VERIFY/;
const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ENOTFOUND: 'there is no such host',
  EAI_AGAIN: 'its name could not be looked up',
  ERR_SSL_WRONG_VERSION_NUMBER: 'it does not speak https',
  ECONNRESET: 'it was reset',
  UND_ERR_SOCKET: 'the agent closed it',
};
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

function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause !== undefined && !codeOf(error) ? rootCause(error.cause) : error;
}

/** Only a failure that proves that no connection was made counts as `unreachable`. */
export function networkFailure(error: unknown, url: URL): AgentCallError {
  const cause = rootCause(error);
  const code = codeOf(cause) ?? '';
  const words = CAUSES[code] ?? excerpt(messageOf(cause));
  const whileConnecting = cause instanceof Error && 'syscall' in cause && cause.syscall === 'connect';
  return whileConnecting || BEFORE_CONNECTION.test(code)
    ? new AgentCallError('unreachable', `Cannot reach ${url.origin}: ${words}.`)
    : new AgentCallError('transport', `The connection to ${url.origin} broke: ${words}.`);
}
