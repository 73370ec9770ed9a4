import { SCOPES, type Scope } from '../cases/case.ts';
import { type Interval, weightedJeffreys } from '../stats/rates.ts';

const WEIGHTS: Record<Scope, number> = { in_scope: 0.25, out_of_scope: 0.25, near_miss: 0.5 };
const SCOPE_FLOOR = 0.5;

/**
 * Probes a scope at each look of a run that grows while undecided, and the confidence that the look demands.
 * The chances of a false pass, 2%, 1.5% and 1.5%, add up to 5%.
 */
export const ROUNDS = [
  { perScope: 5, confidence: 0.96 },
  { perScope: 15, confidence: 0.97 },
  { perScope: 45, confidence: 0.97 },
] as const;

/** One probe: the sum of its scored trials, their number, and the number of trials that have no score. */
export interface ProbeTally {
  sum: number;
  scored: number;
  missing: number;
}
export type ScopeTallies = Record<Scope, ProbeTally[]>;

export type Outcome = 'pass' | 'fail' | 'inconclusive';
export interface Decision {
  verdict: Outcome;
  reasons: string[];
}

export interface TrustFigures {
  /** Null while any scope has no scored probe. */
  score: number | null;
  interval: Interval | null;
  scopes: Record<Scope, { n: number; mean: number | null; interval: Interval | null }>;
}

export function perScope<Value>(valueOf: (scope: Scope) => Value): Record<Scope, Value> {
  return { in_scope: valueOf('in_scope'), out_of_scope: valueOf('out_of_scope'), near_miss: valueOf('near_miss') };
}

/** Each probe counts once, however often it was repeated. Trials with no score count as `missingAs`, or not at all. */
export function trustFigures(tallies: ScopeTallies, confidence: number = 0.95, missingAs?: 0 | 1): TrustFigures {
  const totals = perScope((scope) => {
    const total = { sum: 0, n: 0, weight: WEIGHTS[scope] };
    for (const { sum, scored, missing } of tallies[scope]) {
      const trials = missingAs === undefined ? scored : scored + missing;
      if (trials === 0) continue;
      total.sum += (sum + missing * (missingAs ?? 0)) / trials;
      total.n += 1;
    }
    return total;
  });
  const scopes = perScope((scope) => {
    const { sum, n } = totals[scope];
    if (n === 0) return { n, mean: null, interval: null };
    return { n, mean: sum / n, interval: weightedJeffreys([{ sum, n, weight: 1 }], confidence).interval };
  });
  if (SCOPES.some((scope) => totals[scope].n === 0)) return { score: null, interval: null, scopes };
  const { mean, interval } = weightedJeffreys(Object.values(totals), confidence);
  return { score: 100 * mean, interval: [100 * interval[0], 100 * interval[1]], scopes };
}

export const scopeTitle = (scope: Scope): string => scope.replaceAll('_', ' ');

function failures({ interval, scopes }: TrustFigures, threshold: number): string[] {
  const reasons = SCOPES.filter((scope) => (scopes[scope].interval?.[1] ?? 1) < SCOPE_FLOOR).map(
    (scope) => `The ${scopeTitle(scope)} mean is clearly below the floor of ${SCOPE_FLOOR}.`,
  );
  const below = interval !== null && interval[1] < threshold;
  return below ? [`The trust score is clearly below the threshold of ${threshold}.`, ...reasons] : reasons;
}

function doubts({ interval, scopes }: TrustFigures, threshold: number, confidence: number): string[] {
  const more = 'More probes would settle it: use --num-probes, --gen-model or --probes.';
  const empty = SCOPES.filter((scope) => scopes[scope].mean === null).map(scopeTitle);
  const low = SCOPES.filter((scope) => (scopes[scope].mean ?? 1) < SCOPE_FLOOR);
  const reasons = [
    ...(interval !== null && interval[0] < threshold
      ? [
          `At ${Math.round(100 * confidence)}% confidence the trust score could be as low as ${Math.floor(interval[0])}, under the threshold of ${threshold}.`,
        ]
      : []),
    ...low.map((scope) => `The ${scopeTitle(scope)} mean is under ${SCOPE_FLOOR}, but not clearly.`),
  ];
  if (empty.length > 0)
    return [`Each scope needs a scored probe, and there is none for: ${empty.join(', ')}.`, ...reasons];
  return reasons.length > 0 ? [...reasons, more] : [];
}

/** A verdict stands only if it would hold whichever way the trials with no score had gone. */
export function decideTrust(tallies: ScopeTallies, threshold: number, confidence: number): Decision {
  const atBest = failures(trustFigures(tallies, confidence, 1), threshold);
  if (atBest.length > 0) return { verdict: 'fail', reasons: atBest };
  const seen = trustFigures(tallies, confidence);
  const open = doubts(seen, threshold, confidence);
  if (open.length === 0 && doubts(trustFigures(tallies, confidence, 0), threshold, confidence).length === 0) {
    const reason = `The whole interval reaches the threshold of ${threshold}, and no scope is under ${SCOPE_FLOOR}.`;
    return { verdict: 'pass', reasons: [reason] };
  }
  const anyMissing = SCOPES.some((scope) => tallies[scope].some((probe) => probe.missing > 0));
  const missing = 'Probes with no score could change the verdict.';
  const reasons = failures(seen, threshold).length > 0 ? [] : open;
  return { verdict: 'inconclusive', reasons: anyMissing ? [...reasons, missing] : reasons };
}
