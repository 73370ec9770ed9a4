import { Anthropic, APIError } from '@anthropic-ai/sdk';
import { httpFetch } from '../base/http.ts';
import type { Endpoint } from './endpoint.ts';
import { ProviderError } from './provider-error.ts';

/** The SDK's client on our HTTP layer. `Caller` does the retrying, as the SDK's own knows nothing of other calls. */
export function anthropicClient({ key, baseUrl, timeoutMs }: Endpoint, maxBytes: number): Anthropic {
  return new Anthropic({
    apiKey: key,
    baseURL: baseUrl,
    maxRetries: 0,
    timeout: 2 * timeoutMs,
    logLevel: 'off',
    fetch: (url, init) => httpFetch(url, { ...init, maxBytes, timeoutMs }),
  });
}

/** For `catch`: puts the SDK's error into the form that `Caller` reads. */
export function rethrowFromSdk(error: unknown): never {
  if (!(error instanceof APIError)) throw error;
  const { status, apiMessage, message, type, errorCode, headers, cause } = error as APIError;
  if (status === undefined) throw cause ?? error;
  throw new ProviderError(status, apiMessage ?? message.replace(/^\d+ /, ''), `${type} ${errorCode}`, headers);
}
