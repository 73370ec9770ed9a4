import { Batches as SdkBatches } from '@anthropic-ai/sdk/resources/messages/batches';
import * as z from 'zod';
import { InputError } from '../base/errors.ts';
import { envelope } from './answers.ts';
import { AnthropicClient, rethrowFromSdk } from './anthropic-client.ts';
import { messageSchema, structuredOfMessage, structuredParams } from './anthropic.ts';
import { Caller } from './caller.ts';
import { endpointOf } from './endpoint.ts';
import type { Structured, StructuredRequest } from './model.ts';
import { checkModelName } from './names.ts';
import { NO_USAGE } from './prices.ts';
import { ProviderError } from './provider-error.ts';

const MOST_RESULT_BYTES = 128 * 2 ** 20;
const LEAST_TRANSFER_MS = 10 * 60_000;

const batchSchema = z.object({
  id: z.string(),
  processing_status: z.string(),
  results_url: z.string().nullish(),
});
type Batch = z.infer<typeof batchSchema>;

const resultSchema = z.object({
  custom_id: z.string(),
  result: z.object({
    message: messageSchema.optional(),
    error: z.object({ error: z.object({ type: z.string(), message: z.string() }) }).optional(),
  }),
});

export interface BatchResult {
  id: string;
  /** Undefined where the request expired, was cancelled or met a passing fault. It was not billed, and may go again. */
  read<Value>(schema: z.ZodType<Value>): Structured<Value> | undefined;
}

export interface Batches {
  /** Ids are up to 64 letters, digits, `_` and `-`. Gives the batch's id. */
  submit(requests: ReadonlyMap<string, StructuredRequest<unknown>>): Promise<string>;
  /** `gone` where the provider no longer has the batch or its results, as after 29 days. */
  results(batchId: string, signal: AbortSignal | undefined): Promise<BatchResult[] | 'processing' | 'gone'>;
}

function resultOf(model: string, line: string): BatchResult {
  const { custom_id: id, result } = envelope(resultSchema, JSON.parse(line));
  const { message, error: { error } = {} } = result;
  return {
    id,
    read(schema) {
      if (message) return structuredOfMessage(model, message, schema, true);
      if (error?.type !== 'invalid_request_error') return undefined;
      return { usage: NO_USAGE, failure: `${model} could not serve this request (${error.message}).` };
    },
  };
}

/** Anthropic's Message Batches: half the price, and an answer within a day. */
export function openBatches(model: string): Batches {
  if (checkModelName(model) !== 'anthropic') {
    throw new InputError(`${model} cannot judge in batches.`, 'Name a claude-* model, or leave out --batch.');
  }
  const endpoint = endpointOf(model);
  const timeoutMs = Math.max(endpoint.timeoutMs, LEAST_TRANSFER_MS);
  const client = new AnthropicClient({ ...endpoint, timeoutMs }, MOST_RESULT_BYTES);
  const batches = new SdkBatches(client);
  const caller = new Caller(endpoint);

  // Behind a gateway the results' address is on another origin, where the gateway's key must not go.
  function resultsAddress({ id, results_url: url }: Batch): string {
    const isOurs = url && URL.parse(url)?.origin === new URL(endpoint.baseUrl).origin;
    return isOurs ? url : `/v1/messages/batches/${encodeURIComponent(id)}/results`;
  }

  async function fetchResults(batchId: string, signal: AbortSignal | undefined): ReturnType<Batches['results']> {
    try {
      const found = await batches.retrieve(batchId, {}, { signal }).catch(rethrowFromSdk);
      const batch = envelope(batchSchema, found);
      if (batch.processing_status !== 'ended') return 'processing';
      const file = await client.get(resultsAddress(batch), { signal }).asResponse().catch(rethrowFromSdk);
      const lines = (await file.text()).split('\n');
      return lines.filter((line) => line.trim()).map((line) => resultOf(model, line));
    } catch (error) {
      if (error instanceof ProviderError && error.status === 404) return 'gone';
      throw error;
    }
  }

  return {
    // No signal: a batch that was accepted while we hung up would be paid for and never collected.
    async submit(given) {
      const requests = Array.from(given, ([id, request]) => ({
        custom_id: id,
        params: structuredParams(model, request),
      }));
      const create = (): Promise<Batch> =>
        batches.create({ requests }).then((body) => envelope(batchSchema, body), rethrowFromSdk);
      return (await caller.call(create, undefined)).id;
    },
    results: (batchId, signal) => caller.call(() => fetchResults(batchId, signal), signal),
  };
}
