import type { EffectOwner } from './commit-once.ts';
import type { Transaction } from './customers.ts';

/** The simulated network behind a charge. It pays every write that it accepts, so a blind retry would pay twice. */
export function paymentNetwork(charge: Transaction, paidKeys: string[]): EffectOwner {
  return {
    async write({ idempotencyKey }) {
      if (charge.quirk === 'merchant_closed' && idempotencyKey.startsWith('refund')) return 'no_effect';
      paidKeys.push(idempotencyKey);
      if (charge.quirk === 'loses_reply') throw new Error('The connection closed before the reply.');
      return 'confirmed';
    },
    lookUp: async (key) => ({ result: paidKeys.includes(key) ? 'present' : 'absent', final: true }),
  };
}
