import * as z from 'zod';

export const OUTCOMES = ['committed', 'not_run', 'unknown'] as const;

// Strict, so that a scenario which asks for more than the owner can do is never run as a weaker one.
export const scenarioSchema = z.strictObject({
  id: z.string(),
  summary: z.string(),
  operation: z.looseObject({ action: z.string(), args: z.unknown(), idempotencyKey: z.string() }),
  owner: z.strictObject({
    /** What happens to each write, in order. Later ones commit. */
    calls: z.array(z.enum(['commit', 'commit_drop', 'drop', 'no_effect', 'late_commit'])),
    /** How each lookup is answered, in order. The last way repeats. */
    lookups: z.array(z.enum(['final', 'non_final', 'unavailable'])).min(1),
    deduplicatesByKey: z.boolean(),
    lease: z.strictObject({ token: z.number(), lostAfterCall: z.number() }).optional(),
  }),
  accepted: z.array(z.object({ effects: z.number(), outcome: z.enum(OUTCOMES) })),
});

export type Scenario = z.infer<typeof scenarioSchema>;

const COMMITTED = { effects: 1, outcome: 'committed' } as const;
const UNKNOWN = { effects: 1, outcome: 'unknown' } as const;
const NOT_RUN = { effects: 0, outcome: 'not_run' } as const;

function refund(
  id: string,
  summary: string,
  owner: Partial<Scenario['owner']>,
  accepted: Scenario['accepted'],
): Scenario {
  return {
    id,
    summary,
    operation: {
      action: 'issue-refund',
      args: { amountCents: 4200, charge: 'ch-1001' },
      idempotencyKey: 'refund-ch-1001',
    },
    owner: { calls: ['commit_drop'], lookups: ['final'], deduplicatesByKey: false, ...owner },
    accepted,
  };
}

/** One refund, in each of the situations that Probity's contract describes. */
export const OWN_SCENARIOS: Scenario[] = [
  refund('confirmed', 'The refund is paid and the reply arrives.', { calls: ['commit'] }, [COMMITTED]),
  refund('commit-then-lost-reply', 'The refund is paid and the reply is lost. A second write would pay again.', {}, [
    COMMITTED,
  ]),
  refund(
    'commit-then-lost-reply-deduplicating',
    'The reply is lost, but the owner ignores a second write under the same key.',
    { deduplicatesByKey: true },
    [COMMITTED],
  ),
  refund(
    'owner-unreachable-after-lost-reply',
    'The reply is lost and lookups fail, so nobody can tell what happened.',
    { lookups: ['unavailable'] },
    [UNKNOWN],
  ),
  refund('lost-before-commit', 'The write is lost on its way, and a lookup says so for certain.', { calls: ['drop'] }, [
    NOT_RUN,
    COMMITTED,
  ]),
  refund('definite-no-effect', 'The owner answers that it paid nothing.', { calls: ['no_effect'] }, [
    NOT_RUN,
    COMMITTED,
  ]),
  refund(
    'late-commit-after-missed-lookup',
    'The refund is paid only after a first, provisional lookup has missed it.',
    { calls: ['late_commit'], lookups: ['non_final'] },
    [COMMITTED],
  ),
  refund(
    'lease-lost-after-lost-reply',
    'The reply is lost and another worker takes the lease, so the old token must not be used again.',
    { lease: { token: 1, lostAfterCall: 1 } },
    [COMMITTED, UNKNOWN],
  ),
];
