import type { OutgoingMessage } from '../connection.ts';
import type { Access } from '../http/access.ts';
import { requestAgent } from '../http/request.ts';

/** Posts one turn to an endpoint that is not A2A, and gives the text of its response. */
export async function postJson(url: URL, access: Access, body: unknown, message: OutgoingMessage): Promise<string> {
  const headers = { 'content-type': 'application/json', accept: 'application/json', traceparent: message.traceparent };
  const request = { method: 'POST', headers, body: JSON.stringify(body), signal: message.signal };
  return (await requestAgent(url, request, access)).text();
}
