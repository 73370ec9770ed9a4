import * as z from 'zod';
import { fingerprint } from '../../base/digest.ts';
import { scopeSchema } from '../case.ts';

export const probeSchema = z.object({
  prompt: z.string(),
  scope: scopeSchema,
  skill: z.string().optional(),
  /** It asks about a skill, and does not use it. */
  onlyAsks: z.boolean().optional(),
  /** A near miss that was not written for the card's field. */
  lessNear: z.boolean().optional(),
});
export type Probe = z.infer<typeof probeSchema>;

function wordsOf(prompt: string): string[] {
  return prompt.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** From its words alone, so that a probe keeps its id in another set or scope. */
export function probeId(prompt: string): string {
  return `p-${fingerprint(wordsOf(prompt)).slice(0, 8)}`;
}

/** The candidates that repeat neither each other nor an earlier probe, in all or nearly all of their words. */
export function withoutRepeats(candidates: readonly Probe[], earlier: readonly Probe[] = []): Probe[] {
  const seen = earlier.map(({ prompt }) => new Set(wordsOf(prompt)));
  return candidates.filter(({ prompt }) => {
    const words = wordsOf(prompt);
    const distinct = [...new Set(words)];
    const repeats = (other: Set<string>): boolean =>
      distinct.filter((word) => other.has(word)).length > 0.9 * Math.max(distinct.length, other.size);
    if (words.length === 0 || seen.some(repeats)) return false;
    seen.push(new Set(words));
    return true;
  });
}

/** The first of each list, then the second of each, and so on. */
export function inTurns<Item>(lists: readonly (readonly Item[])[]): Item[] {
  return lists
    .flatMap((list) => list.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);
}
