import { setTimeout as sleep } from 'node:timers/promises';

/** How many calls may be in flight: any number at first, half as many when the provider pushes back, then more again. */
export class AdaptiveLimit {
  private limit: number = Infinity;
  private active: number = 0;
  private pausedUntil: number = 0;
  private loweredAt: number = -1;
  private readonly waiting: (() => void)[] = [];

  /** Takes a place, which `leave` must give back. Gives the time at which the call may start. */
  async enter(signal: AbortSignal | undefined): Promise<number> {
    if (this.active + 1 <= this.limit) this.active += 1;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      while (performance.now() < this.pausedUntil)
        await sleep(Math.max(0, this.pausedUntil - performance.now()), 0, { signal });
      signal?.throwIfAborted();
    } catch (error) {
      this.leave();
      throw error;
    }
    return performance.now();
  }

  leave(): void {
    this.active -= 1;
    while (this.waiting.length > 0 && this.active + 1 <= this.limit) {
      this.active += 1;
      this.waiting.shift()?.();
    }
  }

  raise(): void {
    this.limit += 1 / this.limit;
  }

  /** Calls that were already in flight at the last lowering say nothing new, so a burst of refusals halves it once. */
  lower(startedAt: number, pauseMs: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + pauseMs);
    if (startedAt <= this.loweredAt) return;
    this.loweredAt = performance.now();
    this.limit = Math.max(1, Math.min(this.limit, this.active) / 2);
  }
}
