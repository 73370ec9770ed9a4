import { APIError, BaseAnthropic } from '@anthropic-ai/sdk';
import { type HttpInit, httpFetch } from '../base/http.ts';
import type { Endpoint } from './endpoint.ts';
import { ProviderError } from './provider-error.ts';

export const MESSAGES_PATH = '/v1/messages';

type BuiltRequest = Awaited<ReturnType<BaseAnthropic['buildRequest']>>;

/**
 * The SDK's client on our HTTP layer. `Caller` does the retrying, as the SDK's own knows nothing of other calls.
 * It leaves out the SDK's resources, most of a megabyte that each start would parse.
 * The two overrides skip work that the SDK repeats for every call, which costs more CPU than the call itself.
 */
export class AnthropicClient extends BaseAnthropic {
  private readonly limits: HttpInit;
  private firstMessage: BuiltRequest | undefined;

  constructor({ key, baseUrl, timeoutMs }: Endpoint, maxBytes: number) {
    super({
      apiKey: key,
      baseURL: baseUrl,
      maxRetries: 0,
      timeout: 2 * timeoutMs,
      logLevel: 'off',
      openTelemetry: false,
    });
    this.limits = { maxBytes, timeoutMs };
  }

  /** Every message has the address and headers of the first. */
  override async buildRequest(...[options, retries]: Parameters<BaseAnthropic['buildRequest']>): Promise<BuiltRequest> {
    if (options.path !== MESSAGES_PATH) return super.buildRequest(options, retries);
    if (this.firstMessage === undefined) {
      const built = await super.buildRequest(options, retries);
      this.firstMessage = { ...built, req: { ...built.req, headers: [...built.req.headers] as unknown as Headers } };
    }
    const { req, url, timeout } = this.firstMessage;
    return {
      req: { method: req.method, headers: req.headers, body: JSON.stringify(options.body), signal: options.signal },
      url,
      timeout,
    };
  }

  /** `httpFetch` keeps the time limit itself. */
  override fetchWithTimeout(url: string | URL | Request, init: RequestInit | undefined): Promise<Response> {
    return httpFetch(url, { ...init, ...this.limits });
  }
}

/** For `catch`: puts the SDK's error into the form that `Caller` reads. */
export function rethrowFromSdk(error: unknown): never {
  if (!(error instanceof APIError)) throw error;
  const { status, apiMessage, message, type, errorCode, headers, cause } = error as APIError;
  if (status === undefined) throw cause ?? error;
  throw new ProviderError(status, apiMessage ?? message.replace(/^\d+ /, ''), `${type} ${errorCode}`, headers);
}
