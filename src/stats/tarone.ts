/**
 * Tarone's screen. Given the least p-value that each test could reach, it gives the smallest k for which at most k
 * tests could reach `alpha / k`. Testing at that level holds the family-wise error at `alpha`.
 */
export function taroneDivisor(leastPs: readonly number[], alpha: number): number {
  const sorted = leastPs.filter((p) => p <= alpha).sort((a, b) => a - b);
  let divisor = 1;
  while ((sorted[divisor] ?? 1) <= alpha / divisor) divisor += 1;
  return divisor;
}
