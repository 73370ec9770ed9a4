import { dispatcherFor } from './http-dispatchers.ts';
import { HttpError } from './http-error.ts';
import { Exchange, type Limits } from './http-exchange.ts';
import type { HttpResponse } from './http-response.ts';

const MOST_BODY_BYTES = 64 * 2 ** 20;
const MOST_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const DEFAULT_HEADERS = Object.entries({ accept: '*/*', 'accept-encoding': 'gzip, br', 'user-agent': 'trustdeck' });
/** Any other header may be a credential. */
const HEADERS_FOR_ANY_ORIGIN = new Set([...DEFAULT_HEADERS.map(([name]) => name), 'content-type']);

export interface HttpInit extends RequestInit {
  /** The most that the body may hold, before and after decompression. 64 MiB unless given. */
  maxBytes?: number;
  /** The time allowed for a request and its whole answer. There is no limit unless given. */
  timeoutMs?: number;
}

interface Outgoing {
  url: URL;
  method: string;
  headers: Map<string, string>;
  body: string | Uint8Array | undefined;
}

function headersOf(given: RequestInit['headers'] = {}): Map<string, string> {
  const headers = new Map(DEFAULT_HEADERS);
  const pairs = (Symbol.iterator in given ? given : Object.entries(given)) as Iterable<[string, string]>;
  for (const [name, value] of pairs) headers.set(name.toLowerCase(), value);
  return headers;
}

async function outgoingOf(input: string | URL | Request, init: RequestInit): Promise<Outgoing> {
  const body = init.body ?? undefined;
  const plainBody = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
  if (plainBody && (typeof input === 'string' || input instanceof URL)) {
    return { url: new URL(input), method: init.method?.toUpperCase() ?? 'GET', headers: headersOf(init.headers), body };
  }
  const request = new Request(input, init);
  const bytes = request.body && new Uint8Array(await request.arrayBuffer());
  return outgoingOf(request.url, { method: request.method, headers: request.headers, body: bytes });
}

async function send({ url, method, headers, body }: Outgoing, limits: Limits): Promise<HttpResponse> {
  const dispatcher = await dispatcherFor(url);
  limits.signal?.throwIfAborted();
  const exchange = new Exchange(url, limits);
  // Through a proxy, undici reads only a flat list or a plain object, and the list is the cheaper.
  const listed: string[] = [];
  for (const [name, value] of headers) listed.push(name, value);
  dispatcher.dispatch({ origin: url.origin, path: url.pathname + url.search, method, headers: listed, body }, exchange);
  return exchange.response;
}

function redirected(from: Outgoing, status: number, location: string): Outgoing {
  const url = URL.parse(location, from.url.href);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new HttpError(`${from.url.host} redirects to something other than a web address`, 'BAD_REDIRECT', true);
  }
  const becomesGet = status === 303 ? from.method !== 'HEAD' : status < 303 && from.method === 'POST';
  const kept = [...from.headers].filter(
    ([name]) =>
      (url.origin === from.url.origin || HEADERS_FOR_ANY_ORIGIN.has(name)) &&
      !(becomesGet && name.startsWith('content-')),
  );
  const headers = new Map(kept);
  return becomesGet ? { url, method: 'GET', headers, body: undefined } : { ...from, url, headers };
}

/**
 * The one HTTP client, shared by both SDKs and every other caller. It is `fetch` without the cost of the web classes
 * (http-response.ts has what an answer offers). It never sends a request twice, and fails with an `HttpError`.
 */
export async function httpFetch(input: string | URL | Request, init: HttpInit = {}): Promise<Response> {
  const limits = { signal: init.signal, maxBytes: init.maxBytes ?? MOST_BODY_BYTES, timeoutMs: init.timeoutMs };
  let outgoing = await outgoingOf(input, init);
  let response = await send(outgoing, limits);
  for (let hops = 1; REDIRECTS.has(response.status) && init.redirect !== 'manual'; hops++) {
    const location = response.headers.get('location');
    if (location === null) break;
    await response.body.cancel();
    if (init.redirect === 'error' || hops > MOST_REDIRECTS) {
      const how = init.redirect === 'error' ? 'elsewhere' : `more than ${MOST_REDIRECTS} times`;
      throw new HttpError(`${outgoing.url.host} redirects ${how}`, 'BAD_REDIRECT', true);
    }
    outgoing = redirected(outgoing, response.status, location);
    response = await send(outgoing, limits).catch((error: unknown) => {
      // The first server did receive it.
      throw error instanceof HttpError ? new HttpError(error.message, error.code, true, error.cause) : error;
    });
    response.redirected = true;
  }
  return response as unknown as Response;
}
