import { messageOf } from '../../base/errors.ts';
import type { Dialect } from '../cards/interfaces.ts';
import { AgentCallError, type Send } from '../connection.ts';
import { HttpStatusError, excerpt } from '../http/failures.ts';
import { Exchange, type Method } from './exchange.ts';
import type { Route } from './route.ts';
import { transportFactory } from './transport.ts';

const METHOD_NOT_FOUND = -32601;
const UNSUPPORTED_OPERATION = -32004;
const VERSION_NOT_SUPPORTED = -32009;

function rpcCodeOf(error: unknown): number | undefined {
  if (error instanceof HttpStatusError) return Number(/"code"\s*:\s*(-32\d{3})\b/.exec(error.body)?.[1]);
  if (!(error instanceof Error)) return undefined;
  return 'envelopeCode' in error ? Number(error.envelopeCode) : rpcCodeOf(error.cause);
}

/** Whether the agent turned down the method itself, which it does before it reads the message. */
function refusesMethod(error: unknown, method: Method, route: Route): boolean {
  const code = rpcCodeOf(error);
  if (code === METHOD_NOT_FOUND || code === VERSION_NOT_SUPPORTED) return true;
  if (code === UNSUPPORTED_OPERATION) return method.streams && /stream/i.test(messageOf(error));
  return route.binding !== 'JSONRPC' && error instanceof HttpStatusError && [404, 405].includes(error.status);
}

/** What to try where the card is wrong: the other dialect, and then both again without streaming. */
function methodAfter({ dialect, streams }: Method, route: Route): Method | undefined {
  const declared = route.dialect;
  if (dialect === declared) return methodOf(route, declared === '1.0' ? '0.3' : '1.0', streams);
  return streams ? methodOf(route, declared, false) : undefined;
}

function methodOf(route: Route, dialect: Dialect, streams: boolean): Method {
  return { dialect, streams, tenant: route.tenant ?? '', open: transportFactory(route, dialect) };
}

/** Sends turns over A2A. It never sends one twice: after a refused method it only changes what the next call uses. */
export function a2aSender(route: Route, canStream: boolean): Send {
  let current = methodOf(route, route.dialect, canStream);
  let proven: Method | undefined;
  return async (message) => {
    const method = current;
    const exchange = new Exchange(method, message);
    try {
      return await exchange.run();
    } catch (error) {
      const next = methodAfter(method, route);
      if (next && !exchange.accepted && method !== proven && refusesMethod(error, method, route)) {
        if (current === method) current = next;
        const called = ({ dialect, streams }: Method): string => `A2A ${dialect}${streams ? ' streaming' : ''}`;
        throw new AgentCallError(
          'renegotiated',
          `The agent does not take ${called(method)}, so ${called(next)} is tried next.`,
        );
      }
      if (error instanceof AgentCallError) throw error;
      const isRpcError = rpcCodeOf(error) !== undefined;
      const fault = isRpcError ? 'The agent answered with an error' : "The agent's answer is not valid A2A";
      throw new AgentCallError('protocol', `${fault}: ${excerpt(messageOf(error))}`);
    } finally {
      if (exchange.accepted) proven = method;
    }
  };
}
