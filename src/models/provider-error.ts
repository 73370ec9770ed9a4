import { InfrastructureError } from '../base/errors.ts';
import { safeLine } from '../base/safe-text.ts';
import { redact } from '../base/secrets.ts';
import type { Endpoint } from './endpoint.ts';

const LONGEST_MESSAGE = 300;

/** A provider's answer with an error status. */
export class ProviderError extends Error {
  readonly status: number;
  /** The provider's own name for the error. */
  readonly code: string;
  readonly retryAfterMs: number | undefined;

  constructor(status: number, message: string, code: string, headers: Pick<Headers, 'get'> | undefined) {
    // Some providers quote the key that they refuse.
    super(`${status} ${safeLine(redact(message).slice(0, LONGEST_MESSAGE))}`);
    this.status = status;
    this.code = code;
    const retryAfter = headers?.get('retry-after') ?? /retry in ([\d.]+)s/i.exec(message)?.[1] ?? '';
    const waitMs = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
    this.retryAfterMs = waitMs >= 0 ? waitMs : undefined;
  }

  get asksToSlowDown(): boolean {
    return this.status === 429 || this.status === 503 || this.status === 529;
  }

  get isTooLong(): boolean {
    return this.status === 413 || TOO_LONG.test(`${this.code} ${this.message}`);
  }

  get isWorthRetrying(): boolean {
    return (this.status >= 500 || this.status === 408 || this.status === 409) && !this.isTooLong;
  }
}

const TOO_LONG = /too long|context[_ ](length|size|window)|exceeds the maximum number of tokens/i;
// Gemini answers 400 to a bad key. An empty account is a 400 from Anthropic and a 429 from OpenAI.
const BAD_KEY = /valid API key|API key (not valid|expired)/i;
const NO_CREDIT = /credit balance|usage limits|spend_limit|billing_error|insufficient_quota/i;

/** One call cannot be served, though others can. */
export class CallRefused extends InfrastructureError {}

/** The error to stop with, where no call at all can succeed until the user acts. */
export function lastingFault(error: ProviderError, endpoint: Endpoint): InfrastructureError | undefined {
  const { name, keyVariable, urlVariable } = endpoint;
  const { status, message, code } = error;
  if (status === 402 || NO_CREDIT.test(`${code} ${message}`)) {
    return new InfrastructureError(
      `The account behind ${keyVariable} cannot pay for ${name} (${message}).`,
      'Add credit or raise its spending limit, then try again.',
    );
  }
  if (status === 401 || status === 403 || (status === 400 && BAD_KEY.test(message))) {
    return new InfrastructureError(
      `The key for ${name} was refused (${message}).`,
      `Set ${keyVariable} to a key that may use this model, in the environment or in .env.`,
    );
  }
  if (status !== 404 && status !== 405) return undefined;
  return new InfrastructureError(
    `${endpoint.baseUrl} does not serve ${name} (${message}).`,
    `Check the model's name and ${urlVariable}${endpoint.provider === 'openai' ? ', which usually ends in /v1' : ''}.`,
  );
}
