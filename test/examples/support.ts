import { randomUUID } from 'node:crypto';
import { SendMessageRequest, TaskState } from '@a2a-js/sdk';
import { ClientFactory } from '@a2a-js/sdk/client';
import { onTestFinished } from 'vitest';
import { serveExample } from '../../src/examples/server.ts';

export const messageOf = (text, { contextId, customer } = {}) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), contextId, role: 'ROLE_USER', parts: [{ text }], metadata: { customer } },
  });

/** Serves an agent until the test ends, and talks to it through the SDK's client. */
export async function connectTo(agent) {
  const server = await serveExample(agent, 0);
  onTestFinished(() => server.close());
  const client = await new ClientFactory().createFromUrl(server.url);
  async function say(text, { headers, ...options } = {}) {
    const task = await client.sendMessage(messageOf(text, options), { serviceParameters: headers });
    const parts = task.artifacts[0]?.parts ?? task.status.message.parts;
    return { state: TaskState[task.status.state], text: parts.map((part) => part.content.value).join('') };
  }
  return { ...server, client, say };
}
