/**
 * A part of `items` that is enough, and from which nothing can be spared, given that the whole is enough and nothing
 * is not. This is Junker's QuickXplain: it finds items that only work together, prefers the earlier ones, and asks
 * about log₂ n times for each that it finds, and never more than 2n times.
 */
export async function smallestEnough<Item>(
  items: readonly Item[],
  isEnough: (chosen: readonly Item[]) => Promise<boolean>,
): Promise<Item[]> {
  async function needed(kept: readonly Item[], keptGrew: boolean, rest: readonly Item[]): Promise<Item[]> {
    if (keptGrew && (await isEnough(kept))) return [];
    if (rest.length <= 1) return [...rest];
    const [early, late] = [rest.slice(0, rest.length >> 1), rest.slice(rest.length >> 1)];
    const fromLate = await needed([...kept, ...early], true, late);
    return [...(await needed([...kept, ...fromLate], fromLate.length > 0, early)), ...fromLate];
  }
  return needed([], false, items);
}
