// Which request a trace belongs to, where it does not carry our trace id. No rule guesses between two requests.
import type { Trace } from '../trace.ts';
import { type Clues, plainWords } from './stray-trace.ts';
import type { Watch } from './watch.ts';

/** How far the agent's clock may be from ours. */
export const CLOCK_SKEW_MS = 2000;
/** Clocks on one machine still differ by their rounding. */
const ROUNDING_MS = 2;
/** A shorter prompt, such as "hi", would turn up inside other people's. */
const SHORTEST_QUOTED_PROMPT = 12;

export interface Match {
  watch: Watch;
  by: Trace['matchedBy'];
}

export const beganDuring = (
  { start }: Clues,
  { request, endedAt = Infinity }: Watch,
  slack: number = ROUNDING_MS,
): boolean => start >= request.startedAt - slack && start <= endedAt + slack;

/** How well a request's prompts fit a trace's input: as one of its texts, else by the longest quotation. */
function promptFit({ prompt, inputs }: Clues, { prompts }: Watch): number {
  const fits = prompts.map((sent) => {
    if (inputs.includes(sent)) return Number.MAX_SAFE_INTEGER;
    const quoted =
      sent.length >= SHORTEST_QUOTED_PROMPT && [prompt ?? '', ...inputs].some((text) => text.includes(sent));
    return quoted ? sent.length : 0;
  });
  return Math.max(0, ...fits);
}

function bestFitting(clues: Clues, nearby: readonly Watch[]): Watch[] {
  const same = nearby.filter(({ prompts }) => clues.prompt !== undefined && prompts.includes(clues.prompt));
  if (same.length > 0) return same;
  const fits = nearby.map((watch) => promptFit(clues, watch));
  const best = fits.reduce((most, fit) => Math.max(most, fit), 0);
  return nearby.filter((_, at) => best > 0 && fits[at] === best);
}

function narrowed(watches: Watch[], keeps: (watch: Watch) => boolean): Watch[] {
  const kept = watches.filter(keeps);
  return kept.length > 0 ? kept : watches;
}

/** Among requests with the same prompt, as in repeated trials. */
function amongTwins(clues: Clues, twins: Watch[]): Watch | undefined {
  let left = narrowed(twins, (watch) => beganDuring(clues, watch));
  if (left.length > 1 && left.some(({ endedAt }) => endedAt === undefined)) return undefined;
  left = narrowed(left, ({ request }) => request.reply !== undefined && plainWords(request.reply) === clues.reply);
  left = narrowed(left, ({ endedAt = Infinity }) => clues.end <= endedAt + ROUNDING_MS);
  if (left.length === 1) return left[0];
  // Trials with the same words on both sides are interchangeable, so each takes one trace.
  const alike = new Set(left.map(({ request }) => JSON.stringify([request.prompts, request.reply]))).size === 1;
  return alike && !clues.bare ? left.find((watch) => watch.traceIds.size === 0) : undefined;
}

/** `nearby` are the requests that were in flight, give or take the skew, when the trace began. */
export function matchByPrompt(clues: Clues, nearby: readonly Watch[]): Match | undefined {
  const twins = bestFitting(clues, nearby);
  const watch = twins.length > 0 ? amongTwins(clues, twins) : undefined;
  // An agent that continues our trace id does not also start a trace of its own, so that one is another user's.
  const hasRoom = watch && (clues.bare || !watch.traceIds.has(watch.request.traceId));
  return hasRoom ? { watch, by: 'prompt' } : undefined;
}

/**
 * Only where one request was in flight. A bare call joins whatever else that request has. A whole trace must also be
 * the only one for a request that has none, which `isOnlyTraceOf` says.
 */
export function matchByTime(
  clues: Clues,
  nearby: readonly Watch[],
  isOnlyTraceOf: (watch: Watch) => boolean,
): Match | undefined {
  const [watch, ...others] = nearby.filter((candidate) => beganDuring(clues, candidate));
  if (!clues.telling || watch === undefined || others.length > 0) return undefined;
  const joins = clues.bare && clues.prompt === undefined;
  return joins || (watch.traceIds.size === 0 && isOnlyTraceOf(watch)) ? { watch, by: 'time' } : undefined;
}
