import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import type { EffectOwner, OwnerReply } from './owner.ts';

const writeSchema = z.object({
  idempotencyKey: z.string(),
  args: z.unknown().optional(),
  fencingToken: z.unknown().optional(),
});

const BAD_REQUEST: OwnerReply = { status: 400, body: { status: 'bad_request' } };

async function route(owner: EffectOwner, request: IncomingMessage): Promise<OwnerReply> {
  const call = `${request.method} ${request.url?.split('?')[0]}`;
  const lookup = /^GET \/effects\/(.+)$/.exec(call)?.[1];
  if (lookup) return owner.lookUp(decodeURIComponent(lookup));
  if (call === 'POST /effects') return owner.write(writeSchema.parse(await json(request)));
  const token = owner.leaseToken();
  if (call === 'GET /lease' && token !== undefined) return { status: 200, body: { token } };
  return { status: 404, body: { status: 'not_found' } };
}

/** Serves `owner` on loopback for as long as `work` runs. */
export async function withOwnerServer<Result>(
  owner: EffectOwner,
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  const { createServer } = await import('node:http');
  const server = createServer((request, response) => {
    void route(owner, request)
      .catch(() => BAD_REQUEST)
      .then((reply) => {
        if (reply === 'lost') request.socket.destroy();
        else response.writeHead(reply.status, { 'content-type': 'application/json' }).end(JSON.stringify(reply.body));
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await work(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
