import * as z from 'zod';
import { httpFetch } from '../base/http.ts';
import { MOST_ANSWER_BYTES } from './answers.ts';
import type { Endpoint } from './endpoint.ts';
import { ProviderError } from './provider-error.ts';

const detailSchema = z.object({ message: z.string(), code: z.unknown().optional(), type: z.unknown().optional() });
const errorSchema = z.object({ error: detailSchema });

function errorDetail(text: string): z.infer<typeof detailSchema> {
  try {
    // Gemini wraps its error in a list.
    return errorSchema.parse([JSON.parse(text)].flat()[0]).error;
  } catch {
    return { message: text };
  }
}

/** One request to an OpenAI-compatible API. */
export async function postJson(endpoint: Endpoint, path: string, body: object, signal?: AbortSignal): Promise<unknown> {
  const response = await httpFetch(`${endpoint.baseUrl}${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(endpoint.key && { authorization: `Bearer ${endpoint.key}` }) },
    body: JSON.stringify(body),
    signal,
    timeoutMs: endpoint.timeoutMs,
    maxBytes: MOST_ANSWER_BYTES,
  });
  if (response.ok) return response.json();
  const { message, code, type } = errorDetail(await response.text());
  throw new ProviderError(response.status, message, JSON.stringify([code, type]), response.headers);
}
