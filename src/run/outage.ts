import { setTimeout as sleep } from 'node:timers/promises';
import { HttpStatusError } from '../agents/http/failures.ts';
import { InfrastructureError } from '../base/errors.ts';

const GATEWAY_STATUSES = [502, 503, 504];
const TOLERATED = 3;
const MOST_IN_A_ROW = 40;
const WAIT_STEP_MS = 250;
const LONGEST_WAIT_MS = 4000;

/**
 * Notices an agent that is down behind a gateway. Those requests may have arrived and cannot go again, so the cases
 * that are still unsent are held back instead of being spent on it.
 */
export class Outage {
  private inARow: number = 0;

  /** Takes the end of a call: its error, if it had one. */
  observe(error?: unknown): void {
    const down = error instanceof HttpStatusError && GATEWAY_STATUSES.includes(error.status);
    this.inARow = down ? this.inARow + 1 : 0;
  }

  /** Waits before the next case while it lasts, and throws once it has lasted too long. */
  async passed(halted: AbortSignal): Promise<void> {
    if (this.inARow <= TOLERATED) return;
    if (this.inARow >= MOST_IN_A_ROW) {
      const cause = `The agent's gateway failed ${this.inARow} requests in a row.`;
      throw new InfrastructureError(cause, 'Check that the agent is running behind it.');
    }
    const waitMs = Math.min(LONGEST_WAIT_MS, (this.inARow - TOLERATED) * WAIT_STEP_MS);
    await sleep(waitMs, undefined, { signal: halted }).catch(() => {});
  }
}
