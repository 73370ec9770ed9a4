import type { Usage } from './model.ts';

/** List prices in dollars a million tokens. A model that is not here has no cost shown, not a guessed one. */
const PRICES = new Map<string, readonly [input: number, output: number, cacheRead?: number]>([
  ['claude-haiku-4-5', [1, 5]],
  ['claude-sonnet-4-6', [3, 15]],
  ['claude-sonnet-5', [2, 10]],
  ['claude-sonnet-5-5', [2, 10]],
  ['claude-opus-4-5', [5, 25]],
  ['claude-opus-4-6', [5, 25]],
  ['claude-opus-4-7', [5, 25]],
  ['claude-opus-4-8', [5, 25]],
  ['claude-opus-5', [5, 25]],
  ['claude-opus-5-5', [4, 20, 0.2]],
  ['claude-fable-5', [10, 50]],
  ['claude-fable-5-1', [10, 50, 0.25]],
  ['gemini-2.5-flash-lite', [0.1, 0.4]],
  ['gemini-3.7-flash', [1.5, 7.5]],
  ['gemini-3.8-flash', [1.5, 7.5]],
]);
const CACHE_READ_SHARE = 0.1;
const CACHE_WRITE_SHARE = 1.25;
const BATCH_SHARE = 0.5;

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0 };

interface Tokens {
  /** Without those read from or written to the provider's cache. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite?: number;
  batched?: boolean;
}

export function usageOf(model: string, { input, output, cacheRead, cacheWrite = 0, batched }: Tokens): Usage {
  const usage: Usage = { inputTokens: input + cacheRead + cacheWrite, outputTokens: output };
  const price = PRICES.get(model.replace(/-\d{8}$/, ''));
  if (price === undefined) return usage;
  const [perInput, perOutput, perCacheRead = perInput * CACHE_READ_SHARE] = price;
  const listed = (input + cacheWrite * CACHE_WRITE_SHARE) * perInput + cacheRead * perCacheRead + output * perOutput;
  usage.dollars = (listed * (batched ? BATCH_SHARE : 1)) / 1e6;
  return usage;
}
