import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { InfrastructureError, codeOf, messageOf } from '../base/errors.ts';
import { safeLine } from '../base/safe-text.ts';
import { redact } from '../base/secrets.ts';
import { verbose } from '../base/verbose.ts';
import { duration } from '../base/wording.ts';
import { AdaptiveLimit } from './adaptive-limit.ts';
import type { Endpoint } from './endpoint.ts';
import { CallRefused, ProviderError, lastingFault } from './provider-error.ts';

const MOST_FAILURES = 5;
/** Faults that each cost minutes or megabytes get fewer tries. */
const COSTLY_FAULTS = new Set(['TIMEOUT', 'BODY_TOO_LARGE']);
const MOST_COSTLY_FAILURES = 2;
const LONGEST_THROTTLE_MS = 5 * 60_000;

function backoffMs(failures: number): number {
  return Math.min(30_000, 250 * 2 ** (failures - 1)) * (1 - Math.random() / 4);
}

/** Sends one model's calls: it waits out rate limits, retries what may pass, and stops on what will not. */
export class Caller {
  private readonly endpoint: Endpoint;
  private readonly limit = new AdaptiveLimit();
  private successes: number = 0;
  /** When the provider began to refuse every call for its load. */
  private throttledSince: number | undefined;
  private stopped: { error: InfrastructureError; at: number } | undefined;

  constructor(endpoint: Endpoint) {
    this.endpoint = endpoint;
  }

  /** `send` throws a `ProviderError` for an error status. Whatever else it throws counts as a passing fault. */
  async call<Result>(send: () => Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
    if (signal) setMaxListeners(0, signal);
    const calledAt = performance.now();
    let successesAtFailure = this.successes;
    for (let failures = 0, throttles = 0; ;) {
      const startedAt = await this.limit.enter(signal);
      try {
        // Calls that were waiting share the fault that stopped another. A later one tries afresh.
        if (this.stopped && this.stopped.at >= calledAt) throw this.stopped.error;
        const result = await send();
        this.successes += 1;
        this.throttledSince = undefined;
        this.limit.raise();
        return result;
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof InfrastructureError) throw error;
        verbose(`${this.endpoint.name}: ${messageOf(error)}`);
        if (error instanceof ProviderError) {
          this.throwIfFinal(error);
          if (error.asksToSlowDown) {
            this.slowDown(error, startedAt, ++throttles);
            continue;
          }
        }
        if (++failures === 1) successesAtFailure = this.successes;
        const most = COSTLY_FAULTS.has(codeOf(error) ?? '') ? MOST_COSTLY_FAILURES : MOST_FAILURES;
        if (failures >= most) throw this.successes > successesAtFailure ? this.refused(error) : this.unusable(error);
      } finally {
        this.limit.leave();
      }
      await sleep(backoffMs(failures), undefined, { signal });
    }
  }

  private throwIfFinal(error: ProviderError): void {
    const fault = lastingFault(error, this.endpoint);
    if (fault) throw this.stop(fault);
    if (error.asksToSlowDown || error.isWorthRetrying) return;
    if (error.isTooLong || this.successes > 0) throw this.refused(error);
    throw new InfrastructureError(
      `${this.endpoint.name} did not accept the request (${error.message}).`,
      'Use a model that supports JSON Schema output and, for an agent, tools.',
    );
  }

  private slowDown(error: ProviderError, startedAt: number, throttles: number): void {
    const pauseMs = Math.max(error.retryAfterMs ?? backoffMs(throttles), Math.min(1000, 10 * throttles));
    this.throttledSince ??= performance.now();
    if (performance.now() + pauseMs - this.throttledSince <= LONGEST_THROTTLE_MS) {
      this.limit.lower(startedAt, pauseMs);
      return;
    }
    this.throttledSince = undefined;
    throw this.stop(
      new InfrastructureError(
        `${this.endpoint.name} takes no calls for over ${duration(LONGEST_THROTTLE_MS)} (${error.message}).`,
        "Check the account's rate limits and the provider's status, and try again later.",
      ),
    );
  }

  private refused(error: unknown): CallRefused {
    return new CallRefused(`${this.endpoint.name} could not serve this request (${describe(error)}).`);
  }

  private unusable(error: unknown): InfrastructureError {
    const { name, baseUrl, urlVariable } = this.endpoint;
    const slow = codeOf(error) === 'TIMEOUT' ? ' If it is only slow, raise TRUSTDECK_MODEL_TIMEOUT (seconds).' : '';
    return this.stop(
      new InfrastructureError(
        `Cannot use ${name} at ${baseUrl} (${describe(error)}).`,
        `Check ${urlVariable}, the network, and that the service is up.${slow}`,
      ),
    );
  }

  private stop(error: InfrastructureError): InfrastructureError {
    this.stopped = { error, at: performance.now() };
    return error;
  }
}

function describe(error: unknown): string {
  return safeLine(redact(error instanceof SyntaxError ? 'its answer is not JSON' : messageOf(error)));
}
