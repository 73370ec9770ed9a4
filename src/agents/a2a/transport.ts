import { AgentCard } from '@a2a-js/sdk';
import { JsonRpcTransportFactory, RestTransportFactory, type Transport } from '@a2a-js/sdk/client';
import type { Dialect } from '../cards/interfaces.ts';
import { shownUrl } from '../config/agent-url.ts';
import { type AgentRequest, type AgentResponse, parseAgentJson, requestAgent } from '../http/request.ts';
import type { Route } from './route.ts';

const EVENT_STREAM = new Headers({ 'content-type': 'text/event-stream' });

/** Some agents that promise a stream answer with plain JSON, which is then its one event. */
async function* eventsOf(response: AgentResponse, onChunk: (chunk: string) => void): AsyncGenerator<string, void> {
  if (!response.isEventStream) return yield `data: ${JSON.stringify(parseAgentJson(await response.text()))}\n\n`;
  for await (const chunk of response.chunks()) {
    onChunk(chunk);
    yield chunk;
  }
  // A last event may lack its blank line.
  onChunk('\n\n');
}

/** The part of a `Response` that the SDK reads. A real one costs more CPU than the rest of a call, for its web streams. */
function forSdk(response: AgentResponse, onChunk: (chunk: string) => void): object {
  const getReader = (): object => {
    const events = eventsOf(response, onChunk);
    return { read: () => events.next(), cancel: () => events.return(), releaseLock() {} };
  };
  return {
    ok: true,
    status: 200,
    headers: EVENT_STREAM,
    text: () => response.text(),
    json: async () => parseAgentJson(await response.text()),
    body: { pipeThrough: () => ({ getReader }) },
  };
}

/** The SDK's transport for one dialect, on our HTTP rules. `onChunk` sees a stream's raw text. */
export function transportFactory(
  route: Route,
  dialect: Dialect,
): (onChunk: (chunk: string) => void) => Promise<Transport> {
  const address = shownUrl(route.url);
  const card = AgentCard.fromJSON({
    supportedInterfaces: [{ url: address, protocolBinding: route.binding, protocolVersion: dialect }],
  });
  const Factory = route.binding === 'JSONRPC' ? JsonRpcTransportFactory : RestTransportFactory;
  return (onChunk) => {
    const fetchImpl = async (called: string, request: AgentRequest): Promise<object> => {
      // REST adds its paths to the end of the address, so the query goes on afterwards.
      const url = called === address ? route.url : new URL(called + route.url.search);
      return forSdk(await requestAgent(url, request, route.access), onChunk);
    };
    const options = { fetchImpl: fetchImpl as unknown as typeof fetch, legacyCompat: { enabled: true } };
    return new Factory(options).create(address, card);
  };
}
