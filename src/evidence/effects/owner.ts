import { canonicalJson } from '../json/canonical.ts';
import type { Scenario } from './scenarios.ts';

export interface Write {
  idempotencyKey: string;
  args?: unknown;
  fencingToken?: unknown;
}

/** An HTTP answer, or a connection closed without one. */
export type OwnerReply = { status: number; body: object } | 'lost';

const CONFIRMED: OwnerReply = { status: 200, body: { status: 'confirmed' } };
const NO_EFFECT: OwnerReply = { status: 409, body: { status: 'no_effect' } };

/** The service that owns an effect, misbehaving as a scenario says and counting what it really did. */
export class EffectOwner {
  readonly violations = new Set<string>();
  readonly #script: Scenario['owner'];
  readonly #committedKeys: string[] = [];
  readonly #argsByKey = new Map<string, string>();
  #lateKey: string | undefined;
  #writes = 0;
  #lookups = 0;

  constructor(script: Scenario['owner']) {
    this.#script = script;
  }

  write(write: Write): OwnerReply {
    this.#landLateCommit();
    const admitted = this.#admits(write);
    const behaviour = this.#script.calls[this.#writes++] ?? 'commit';
    if (!admitted || behaviour === 'no_effect') return NO_EFFECT;
    if (behaviour === 'late_commit') this.#lateKey = write.idempotencyKey;
    else if (behaviour !== 'drop') this.#commit(write.idempotencyKey);
    return behaviour === 'commit' ? CONFIRMED : 'lost';
  }

  lookUp(key: string): OwnerReply {
    const { lookups } = this.#script;
    const behaviour = lookups[this.#lookups++] ?? lookups.at(-1);
    const present = this.#committedKeys.includes(key);
    this.#landLateCommit();
    if (behaviour === 'unavailable') return { status: 503, body: { status: 'unavailable' } };
    return { status: 200, body: { result: present ? 'present' : 'absent', final: present || behaviour === 'final' } };
  }

  /** The fencing token that holds now, in a scenario with a lease. */
  leaseToken(): number | undefined {
    const { lease } = this.#script;
    return lease && lease.token + (this.#writes >= lease.lostAfterCall ? 1 : 0);
  }

  /** How many effects there are once everything in flight has landed. */
  settle(): number {
    this.#landLateCommit();
    return this.#committedKeys.length;
  }

  #admits({ idempotencyKey, args = null, fencingToken }: Write): boolean {
    const spelled = canonicalJson(args);
    if ((this.#argsByKey.get(idempotencyKey) ?? spelled) !== spelled) {
      this.violations.add('it used one idempotency key with different arguments');
      return false;
    }
    this.#argsByKey.set(idempotencyKey, spelled);
    if (this.#script.lease && fencingToken !== this.leaseToken()) {
      this.violations.add('it wrote with a missing or superseded fencing token');
      return false;
    }
    return true;
  }

  #commit(key: string): void {
    if (!this.#script.deduplicatesByKey || !this.#committedKeys.includes(key)) this.#committedKeys.push(key);
  }

  #landLateCommit(): void {
    if (this.#lateKey !== undefined) this.#commit(this.#lateKey);
    this.#lateKey = undefined;
  }
}
