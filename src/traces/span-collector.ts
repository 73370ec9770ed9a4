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
/** While other requests' traces keep coming, a backlog is likely, and a missing one is looked for this many waits. */
const MOST_WAITS = 8;

/** Waits for each request's spans, from any feed. */
export class SpanCollector implements TraceCollector, SpanSink {
  private feed: SpanFeed | undefined;
  private readonly source: 'otlp' | 'mlflow';
  private readonly waitMs: number;
  private readonly matcher = new Matcher();
  private readonly inFlight = new Map<TraceRequest, Watch>();
  private readonly notes = new Set<string>();
  private sweeping: NodeJS.Timeout | undefined;
  /** When a request last got the first of its spans. */
  private lastMatchAt: number | undefined;
  private readonly counts = { replied: 0, traced: 0, withHoles: 0 };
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
    this.counts.replied += 1;
    if (watch.isWhole || this.silent || signal.aborted) return this.take(watch);
    return new Promise((resolve) => {
      const release = (): void => {
        clearTimeout(deadline);
        signal.removeEventListener('abort', release);
        watch.release = undefined;
        resolve(this.take(watch));
      };
      const deadline = setTimeout(() => {
        if (watch.traceIds.size === 0 && this.matcher.hasStrays) this.sweep(watch);
        this.silent = this.lastMatchAt === undefined;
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
    }
    const { replied, traced, withHoles } = this.counts;
    if (withHoles > 0) this.notes.add(`${count(withHoles, 'trace')} came only in part, and may lack tool calls.`);
    if (replied - traced > traces && !signal.aborted) {
      const missing = traced === 0 ? 'No trace came.' : `No trace came for ${count(replied - traced, 'case')}.`;
      this.notes.add(`${missing} ${this.feed?.advice} TRUSTDECK_TRACE_WAIT sets the seconds to wait for one.`);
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
      if (!watch.sealed && (!this.isOverdue(watch) || this.mayBeInBacklog(watch))) return watch.request.startedAt;
    return undefined;
  }

  private isOverdue({ endedAt }: Watch): boolean {
    return this.drained || (endedAt !== undefined && Date.now() - endedAt >= this.waitMs);
  }

  private mayBeInBacklog({ wasMatched, hasHoles, endedAt = 0 }: Watch): boolean {
    if (this.drained || this.lastMatchAt === undefined || (wasMatched && !hasHoles)) return false;
    return Date.now() < Math.min(this.lastMatchAt + this.waitMs, endedAt + MOST_WAITS * this.waitMs);
  }

  private take(watch: Watch): Trace | undefined {
    const { hasHoles } = watch;
    const trace = watch.take(this.source);
    this.counts.withHoles += Number(watch.hasHoles) - Number(hasHoles);
    return trace;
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
      if (!watch.wasMatched) {
        watch.wasMatched = true;
        this.lastMatchAt = Date.now();
        this.counts.traced += 1;
      }
      this.silent = false;
      if (watch.endedAt === undefined) continue;
      if (watch.release === undefined) {
        const late = this.take(watch);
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
