import { StringDecoder } from 'node:string_decoder';
import { httpFetch } from '../../base/http.ts';
import { redact } from '../../base/secrets.ts';
import { verbose } from '../../base/verbose.ts';
import { shownUrl } from '../config/agent-url.ts';
import { AgentCallError } from '../connection.ts';
import { MAX_NESTING, MAX_REDIRECTS, MAX_RESPONSE_MIB, nestsTooDeep } from '../limits.ts';
import type { Access } from './access.ts';
import { HttpStatusError, excerpt, networkFailure } from './failures.ts';

export interface AgentRequest {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
  limitMib?: number;
}

export interface AgentResponse {
  isEventStream: boolean;
  /** The body as it arrives. Bytes that are not UTF-8 become U+FFFD. */
  chunks(): AsyncGenerator<string, void>;
  text(): Promise<string>;
}

async function* chunksOf(response: Response, url: URL): AsyncGenerator<string, void> {
  const decoder = new StringDecoder();
  try {
    for await (const chunk of response.body ?? []) yield decoder.write(chunk);
  } catch (error) {
    throw networkFailure(error, url);
  }
}

function responseOf(response: Response, url: URL): AgentResponse {
  return {
    isEventStream: /^text\/event-stream/i.test(response.headers.get('content-type') ?? ''),
    chunks: () => chunksOf(response, url),
    text: () => response.text().catch((error: unknown) => Promise.reject(networkFailure(error, url))),
  };
}

/** Only 307 and 308 say that a POST was not acted on and belongs elsewhere. */
function redirected(response: Response, from: URL, method: string, hops: number): URL {
  const location = response.headers.get('location') ?? '';
  const to = URL.canParse(location, from.href) ? new URL(location, from) : undefined;
  const refuse = (why: string): AgentCallError => new AgentCallError('protocol', `The agent redirected ${why}.`);
  if (!to || !/^https?:$/.test(to.protocol)) throw refuse('to something that is not an http or https address');
  if (hops >= MAX_REDIRECTS) throw refuse(`more than ${MAX_REDIRECTS} times`);
  if (method === 'GET' || response.status === 307 || response.status === 308) return to;
  throw refuse(
    `to ${shownUrl(to)} with HTTP ${response.status}, so the message was not sent again. If that is its address, set it as "endpoint"`,
  );
}

/** One HTTP exchange with an agent, never repeated. All but a 2xx response is an `AgentCallError`. */
export async function requestAgent(start: URL, request: AgentRequest, access: Access): Promise<AgentResponse> {
  const { method, body, signal, limitMib = MAX_RESPONSE_MIB } = request;
  for (let url = start, hops = 0; ; hops++) {
    const headers = access.origins.includes(url.origin) ? { ...request.headers, ...access.headers } : request.headers;
    let response: Response;
    try {
      response = await httpFetch(shownUrl(url) + url.search, {
        method,
        headers,
        body,
        signal,
        redirect: 'manual',
        maxBytes: limitMib * 2 ** 20,
      });
    } catch (error) {
      throw networkFailure(error, url);
    }
    verbose(`${method} ${shownUrl(url)} ${response.status}`);
    const answer = responseOf(response, url);
    if (response.ok) return answer;
    const said = await answer.text().catch(() => '');
    if (response.status >= 400 || !response.headers.has('location')) throw new HttpStatusError(response, said);
    url = redirected(response, url, method, hops);
    // A request template may put a key in the body, which cannot be left behind as a header can.
    if (body && !access.origins.includes(url.origin) && redact(body) !== body) {
      throw new AgentCallError(
        'protocol',
        `The agent redirected to ${shownUrl(url)}, and the request holds a credential. If that is its address, set it as "endpoint".`,
      );
    }
  }
}

export function checkNesting(json: string): void {
  if (nestsTooDeep(json)) {
    throw new AgentCallError('protocol', `The agent's JSON nests deeper than the limit of ${MAX_NESTING} levels.`);
  }
}

export function parseAgentJson(text: string): unknown {
  checkNesting(text);
  try {
    return JSON.parse(text);
  } catch {
    throw new AgentCallError('protocol', `The agent's answer is not JSON: ${excerpt(text) || 'it is empty.'}`);
  }
}
