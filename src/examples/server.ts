import { once } from 'node:events';
import { type Server, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { AGENT_CARD_PATH, AgentCard } from '@a2a-js/sdk';
import { DefaultRequestHandler } from '@a2a-js/sdk/server';
import { UserBuilder, jsonRpcHandler } from '@a2a-js/sdk/server/express';
import express, { type ErrorRequestHandler } from 'express';
import { InfrastructureError, codeOf, messageOf } from '../base/errors.ts';
import type { ExampleAgent, ExampleCard } from './example-agent.ts';
import { executorFor } from './executor.ts';
import { RecentTasks } from './recent-tasks.ts';
import { openTelemetry } from './telemetry.ts';

const HOST = '127.0.0.1';
const LOOPBACK_NAMES = new Set([HOST, 'localhost']);
const SIMULATION = { uri: 'urn:trustdeck:simulation', description: 'Rules, not a model, write these replies.' };

export interface RunningExample {
  url: string;
  close(): Promise<void>;
}

function cardAt(url: string, { simulated, ...card }: ExampleCard): AgentCard {
  return AgentCard.fromJSON({
    ...card,
    supportedInterfaces: [{ url: `${url}/`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
    capabilities: { streaming: true, extensions: simulated ? [SIMULATION] : [] },
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['text/plain'],
  });
}

/** Express would answer with a page and log a stack trace, as for a body over its limit of 100 kB. */
const refuseRequest: ErrorRequestHandler = (error: Error & { status?: number }, _request, response, _next) => {
  response
    .status(error.status ?? 500)
    .json({ jsonrpc: '2.0', id: null, error: { code: -32600, message: error.message } });
};

async function listen(server: Server, port: number): Promise<string> {
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new InfrastructureError(`Cannot listen on port ${port}: ${cause}.`, 'Choose another with --port.');
  }
  return `http://${HOST}:${(server.address() as AddressInfo).port}`;
}

/** Serves an example agent over A2A's JSON-RPC binding, on loopback only. Port 0 takes a free one. */
export async function serveExample(agent: ExampleAgent, port: number): Promise<RunningExample> {
  const app = express().disable('x-powered-by').disable('etag');
  const server = createServer({ keepAliveTimeout: 120_000 }, app);
  const url = await listen(server, port);
  const card = cardAt(url, agent.card);
  const telemetry = openTelemetry(card.name);
  const requestHandler = new DefaultRequestHandler(card, new RecentTasks(), executorFor(agent, telemetry));

  // A web page could otherwise reach the agent, and spend its model key, through a name that resolves to loopback.
  app.use((request, response, next) => (LOOPBACK_NAMES.has(request.hostname) ? next() : response.sendStatus(403)));
  app.get(`/${AGENT_CARD_PATH}`, (_request, response) => response.json(AgentCard.toJSON(card)));
  app.use(jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }), refuseRequest);

  return {
    url,
    async close() {
      server.close();
      server.closeAllConnections();
      await telemetry.close();
    },
  };
}
