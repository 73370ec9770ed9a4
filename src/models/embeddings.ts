import * as z from 'zod';
import { envelope } from './answers.ts';
import { Caller } from './caller.ts';
import { endpointOf } from './endpoint.ts';
import { checkModelName } from './names.ts';
import { postJson } from './post-json.ts';

/** Gemini takes at most 100 texts a call. */
const TEXTS_A_CALL = 64;

export interface Embedder {
  readonly name: string;
  /** One vector for each text, in order. */
  embed(texts: readonly string[], signal?: AbortSignal): Promise<number[][]>;
}

// Gemini leaves out an index of 0.
const answerSchema = z.object({
  data: z.array(z.object({ index: z.number().default(0), embedding: z.array(z.number()) })),
});

/**
 * The embedding model that goes with a chat model, or the one that TRUSTDECK_EMBEDDING_MODEL names. Only Gemini has one
 * by default: Anthropic has no embeddings, and a local chat server seldom serves them.
 */
export function openEmbedder(chatModel: string): Embedder | undefined {
  const usual = checkModelName(chatModel) === 'gemini' ? 'gemini-embedding-001' : undefined;
  const name = process.env.TRUSTDECK_EMBEDDING_MODEL || usual;
  if (name === undefined) return undefined;
  const endpoint = endpointOf(name);
  const caller = new Caller(endpoint);

  async function embedSome(input: readonly string[], signal: AbortSignal | undefined): Promise<number[][]> {
    const answer = await postJson(endpoint, '/embeddings', { model: endpoint.modelId, input }, signal);
    const { data } = envelope(answerSchema, answer);
    if (data.length !== input.length) throw new Error(`it gave ${data.length} vectors for ${input.length} texts`);
    return data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding);
  }

  return {
    name,
    async embed(texts, signal) {
      const vectors: number[][] = [];
      for (let from = 0; from < texts.length; from += TEXTS_A_CALL) {
        vectors.push(...(await caller.call(() => embedSome(texts.slice(from, from + TEXTS_A_CALL), signal), signal)));
      }
      return vectors;
    },
  };
}
