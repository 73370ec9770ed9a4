import type { Span } from '../spans/span.ts';
import { stepsOfSpans } from '../spans/steps-of-spans.ts';
import { CLOCK_SKEW_MS, type Match, beganDuring, matchByPrompt, matchByTime } from './match.ts';
import { type Clues, StrayTrace } from './stray-trace.ts';
import type { Watch } from './watch.ts';

// These bound the memory of a long run. A trace that is let go unmatched is still counted, with its tools.
const REMEMBER_MS = 120_000;
const MOST_WATCHES = 20_000;
const KEEP_STRAY_MS = 30_000;
const MOST_STRAYS = 5000;
const MOST_TOOL_NAMES = 20;

/** Gives each span to the request that caused it. */
export class Matcher {
  /** In the order sent. */
  readonly watches = new Set<Watch>();
  /** Traces of an agent at work that began during the run, and that no request could claim. */
  readonly unmatched = { traces: 0, tools: new Set<string>() };
  private readonly owners = new Map<string, Watch>();
  /** Null for an id that several requests share. */
  private readonly byId = new Map<string, Watch | null>();
  private readonly strays = new Map<string, StrayTrace>();
  private firstSentAt: number = Infinity;

  watch(watch: Watch): void {
    this.firstSentAt = Math.min(this.firstSentAt, watch.request.startedAt);
    this.watches.add(watch);
    this.owners.set(watch.request.traceId, watch);
    this.learnIds(watch);
    this.forgetOldWatches();
  }

  learnIds(watch: Watch): void {
    for (const id of watch.request.ids)
      this.byId.set(id, this.byId.has(id) && this.byId.get(id) !== watch ? null : watch);
  }

  /** Gives the requests that gained spans. */
  add(spans: readonly Span[]): Set<Watch> {
    const gained = new Set<Watch>();
    for (const span of spans) {
      const owner = this.owners.get(span.traceId);
      if (owner) gained.add(owner);
      else if (!this.strays.has(span.traceId)) this.strays.set(span.traceId, new StrayTrace());
      (owner ?? this.strays.get(span.traceId))?.add(span);
    }
    return gained;
  }

  get hasStrays(): boolean {
    return this.strays.size > 0;
  }

  /** Tries each stray trace again, and gives the requests that gained spans. `isOverdue` says that one's wait is over. */
  placeStrays(isOverdue: (watch: Watch) => boolean): Set<Watch> {
    const gained = new Set<Watch>();
    const watches = [...this.watches];
    for (const [traceId, stray] of [...this.strays].sort(([, a], [, b]) => a.clues.start - b.clues.start)) {
      const { clues } = stray;
      const nearby = clues.telling ? watches.filter((watch) => beganDuring(clues, watch, CLOCK_SKEW_MS)) : [];
      const match = this.matchOf(stray, nearby, isOverdue);
      if (match) {
        for (const span of stray.spans) match.watch.add(span, match.by);
        this.owners.set(traceId, match.watch);
        this.strays.delete(traceId);
        gained.add(match.watch);
      } else if (
        this.strays.size > MOST_STRAYS ||
        (Date.now() - stray.lastArrival > KEEP_STRAY_MS && nearby.every(isOverdue))
      ) {
        this.giveUp(traceId, stray);
      }
    }
    return gained;
  }

  giveUpStrays(): void {
    for (const [traceId, stray] of this.strays) this.giveUp(traceId, stray);
  }

  private matchOf(stray: StrayTrace, nearby: Watch[], isOverdue: (watch: Watch) => boolean): Match | undefined {
    const { clues } = stray;
    const byId = this.matchById(clues);
    // Until its outermost span comes, a trace's input may be a part of the prompt, or an example that quotes another.
    if (byId || !(clues.rooted || nearby.every(isOverdue))) return byId;
    const isOnlyTraceOf = (watch: Watch): boolean =>
      isOverdue(watch) &&
      ![...this.strays.values()].some(
        (other) => other !== stray && other.clues.telling && !other.clues.bare && beganDuring(other.clues, watch),
      );
    return matchByPrompt(clues, nearby) ?? matchByTime(clues, nearby, isOnlyTraceOf);
  }

  private matchById({ ids, telling }: Clues): Match | undefined {
    const [watch, ...others] = new Set([...ids].flatMap((id) => this.byId.get(id) ?? []));
    return watch && telling && others.length === 0 ? { watch, by: 'context-id' } : undefined;
  }

  private giveUp(traceId: string, { clues, spans }: StrayTrace): void {
    this.strays.delete(traceId);
    if (!clues.telling || clues.start < this.firstSentAt) return;
    this.unmatched.traces += 1;
    for (const { kind, name } of stepsOfSpans(spans))
      if (kind === 'tool' && this.unmatched.tools.size < MOST_TOOL_NAMES) this.unmatched.tools.add(name);
  }

  private forgetOldWatches(): void {
    for (const watch of this.watches) {
      if (watch.endedAt === undefined || watch.release) continue;
      if (this.watches.size <= MOST_WATCHES && Date.now() - watch.endedAt < REMEMBER_MS) return;
      this.watches.delete(watch);
      for (const id of [watch.request.traceId, ...watch.traceIds])
        if (this.owners.get(id) === watch) this.owners.delete(id);
      for (const id of watch.request.ids) if (this.byId.get(id) === watch) this.byId.delete(id);
    }
  }
}
