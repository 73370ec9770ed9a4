import * as z from 'zod';
import { type HttpInit, httpFetch } from '../../../base/http.ts';
import type { EffectOwner } from './commit-once.ts';

const TIMEOUT_MS = 5000;

const writeSchema = z.object({ status: z.enum(['confirmed', 'no_effect']) });
const lookupSchema = z.object({ result: z.enum(['present', 'absent']), final: z.boolean() });
const leaseSchema = z.object({ token: z.number().nullish() });

/** An effect owner reached over HTTP, under Probity's runtime contract. An answer outside the contract counts as lost. */
export function remoteOwner(baseUrl: string): EffectOwner {
  const request = (path: string, init?: HttpInit): Promise<Response> =>
    httpFetch(baseUrl.replace(/\/$/, '') + path, { ...init, timeoutMs: TIMEOUT_MS });
  return {
    async write(operation, fencingToken) {
      const body = JSON.stringify({ ...operation, fencingToken });
      const response = await request('/effects', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
      });
      return writeSchema.parse(await response.json()).status;
    },
    async lookUp(key) {
      return lookupSchema.parse(await (await request(`/effects/${encodeURIComponent(key)}`)).json());
    },
    async lease() {
      const response = await request('/lease');
      const text = await response.text();
      return response.status === 404 ? undefined : (leaseSchema.parse(JSON.parse(text)).token ?? undefined);
    },
  };
}
