import { setTimeout as sleep } from 'node:timers/promises';
import { count } from '../base/wording.ts';
import type { TraceCollector, TraceRequest } from './collector.ts';
import type { SpanFeed, SpanSink } from './feed.ts';
import { Matcher } from './matching/matcher.ts';
import { Watch } from './matching/watch.ts';
import type { Span } from './spans/span.ts';
import type { Trace } from './trace.ts';

/** Stray traces are tried again this often, as requests end and their ids become known. */
const SWEEP_MS = 100;
const MOST_NOTES = 10;

/** Waits for each request's spans, from any feed. */
export class SpanCollector implements TraceCollector, SpanSink {
  private feed: SpanFeed | undefined;
  private readonly source: 'otlp' | 'mlflow';
  private readonly waitMs: number;
  private readonly matcher = new Matcher();
  private readonly inFlight = new Map<TraceRequest, Watch>();
  private readonly notes = new Set<string>();
  private sweeping: NodeJS.Timeout | undefined;
  private everMatched: boolean = false;
  /** A whole wait has passed, and no request has had a span. Cases stop waiting until one has. */
  private silent: boolean = false;
  private drained: boolean = false;

  /** `waitMs` is how long after a reply its spans are waited for. */
  constructor(source: 'otlp' | 'mlflow', waitMs: number) {
    this.source = source;
    this.waitMs = waitMs;
  }

  async open(openFeed: (sink: SpanSink) => Promise<SpanFeed>): Promise<this> {
    this.feed = await openFeed(this);
    return this;
  }

  get endpoint(): string | undefined {
    return this.feed?.endpoint;
  }

  expect(request: TraceRequest, onLate: (late: Trace) => void): void {
    const watch = new Watch(request, onLate);
    this.inFlight.set(request, watch);
    this.matcher.watch(watch);
  }

  async collect(request: TraceRequest, signal: AbortSignal): Promise<Trace | undefined> {
    const watch = this.end(request);
    if (watch === undefined) return undefined;
    if (watch.isWhole || this.silent || signal.aborted) return watch.take(this.source);
    return new Promise((resolve) => {
      const release = (): void => {
        clearTimeout(deadline);
        signal.removeEventListener('abort', release);
        watch.release = undefined;
        resolve(watch.take(this.source));
      };
      const deadline = setTimeout(() => {
        if (watch.traceIds.size === 0 && this.matcher.hasStrays) this.sweep(watch);
        this.silent = !this.everMatched;
        watch.release?.();
      }, this.waitMs);
      signal.addEventListener('abort', release);
      watch.release = release;
    });
  }

  abandon(request: TraceRequest): void {
    const watch = this.end(request);
    if (watch) this.deliver([watch]);
  }

  async drain(signal: AbortSignal): Promise<string[]> {
    while (!signal.aborted && this.awaitedSince() !== undefined) await sleep(SWEEP_MS);
    await this.feed?.flush?.(signal);
    this.drained = true;
    this.sweep();
    this.matcher.giveUpStrays();
    const { traces, tools } = this.matcher.unmatched;
    if (traces > 0) {
      const called = tools.size > 0 ? ` Tools called there: ${[...tools].join(', ')}.` : '';
      const advice =
        'If they belong to this run, have the agent continue the traceparent header, or use --concurrency 1.';
      this.notes.add(`${count(traces, 'trace')} could not be matched to a case.${called} ${advice}`);
    } else if (!this.everMatched && !signal.aborted && this.matcher.watches.size > 0) {
      this.notes.add(`No trace came. ${this.feed?.advice}`);
    }
    return [...this.notes];
  }

  async close(): Promise<void> {
    await this.feed?.close();
    clearTimeout(this.sweeping);
    for (const watch of this.matcher.watches) watch.release?.();
  }

  add(spans: readonly Span[]): void {
    this.deliver(this.matcher.add(spans));
    this.sweepSoon();
  }

  note(text: string): void {
    if (this.notes.size < MOST_NOTES) this.notes.add(text);
  }

  awaitedSince(): number | undefined {
    for (const watch of this.matcher.watches)
      if (!watch.sealed && !this.isOverdue(watch)) return watch.request.startedAt;
    return undefined;
  }

  private isOverdue({ endedAt }: Watch): boolean {
    return this.drained || (endedAt !== undefined && Date.now() - endedAt >= this.waitMs);
  }

  private end(request: TraceRequest): Watch | undefined {
    const watch = this.inFlight.get(request);
    if (watch === undefined) return undefined;
    this.inFlight.delete(request);
    watch.endedAt = request.endedAt ?? Date.now();
    this.matcher.learnIds(watch);
    return watch;
  }

  private deliver(watches: Iterable<Watch>): void {
    for (const watch of watches) {
      if (watch.traceIds.size === 0) continue;
      this.everMatched = true;
      this.silent = false;
      if (watch.endedAt === undefined) continue;
      if (watch.release === undefined) {
        const late = watch.take(this.source);
        if (late) watch.onLate(late);
      } else if (watch.isWhole) watch.release();
    }
  }

  private sweep(due?: Watch): void {
    this.deliver(this.matcher.placeStrays((watch) => watch === due || this.isOverdue(watch)));
  }

  private sweepSoon(): void {
    if (this.sweeping !== undefined || !this.matcher.hasStrays) return;
    this.sweeping = setTimeout(() => {
      this.sweeping = undefined;
      this.sweep();
      this.sweepSoon();
    }, SWEEP_MS);
  }
}
