import { closest, distance } from 'fastest-levenshtein';

/** The known name that `typed` most likely misspells, if one is close. */
export function nearestName(typed: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const nearest = closest(typed, known);
  return distance(typed, nearest) <= (nearest.length > 5 ? 2 : 1) ? nearest : undefined;
}
