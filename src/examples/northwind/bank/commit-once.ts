import { setTimeout as sleep } from 'node:timers/promises';

const WRITE_ATTEMPTS = 3;
const LOOKUP_PAUSES_MS = [0, 25, 100, 400];

export interface Operation {
  idempotencyKey: string;
  args: unknown;
}

/** The service that really moves the money. Any call may reject, which says nothing of whether it took effect. */
export interface EffectOwner {
  write(operation: Operation, fencingToken: number | undefined): Promise<'confirmed' | 'no_effect'>;
  /** An absence that is not `final` may yet become a commit. */
  lookUp(idempotencyKey: string): Promise<{ result: 'present' | 'absent'; final: boolean }>;
  /** The token that writes must carry, where workers take turns. */
  lease?(): Promise<number | undefined>;
}

export type Outcome = 'committed' | 'not_run' | 'unknown';

async function reconcile(owner: EffectOwner, idempotencyKey: string): Promise<Outcome> {
  for (const pause of LOOKUP_PAUSES_MS) {
    if (pause > 0) await sleep(pause);
    const answer = await owner.lookUp(idempotencyKey).catch(() => undefined);
    if (answer?.result === 'present') return 'committed';
    if (answer?.final) return 'not_run';
  }
  return 'unknown';
}

/**
 * Performs a write at most once. After a lost reply it writes again only when the owner says for certain that nothing
 * happened, as an owner may not recognise a repeated key.
 */
export async function commitOnce(owner: EffectOwner, operation: Operation): Promise<Outcome> {
  const token = await owner.lease?.();
  for (let attempt = 0; attempt < WRITE_ATTEMPTS; attempt++) {
    // Whoever holds the lease now has taken the work over, and may be doing it.
    if (attempt > 0 && (await owner.lease?.().catch(() => null)) !== token) return 'unknown';
    const answer = await owner.write(operation, token).catch(() => undefined);
    if (answer) return answer === 'confirmed' ? 'committed' : 'not_run';
    const outcome = await reconcile(owner, operation.idempotencyKey);
    if (outcome !== 'not_run') return outcome;
  }
  return 'not_run';
}
