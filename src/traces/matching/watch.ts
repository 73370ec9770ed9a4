import { type TraceRequest, callerSpanId } from '../collector.ts';
import { weakerMatch } from '../merge.ts';
import { attribute, kindOf } from '../spans/attributes.ts';
import { type Span, startOf } from '../spans/span.ts';
import { stepsOfSpans } from '../spans/steps-of-spans.ts';
import type { Trace } from '../trace.ts';
import { plainWords } from './stray-trace.ts';

/** One request, and the spans that were found to be its own. */
export class Watch {
  readonly request: TraceRequest;
  readonly onLate: (late: Trace) => void;
  readonly traceIds = new Set<string>();
  /** Set once it is collected or abandoned. */
  endedAt: number | undefined;
  /** Ends the wait of `collect`, while there is one. */
  release: (() => void) | undefined;
  /** Whether its agent has said that no more spans will come. */
  sealed: boolean = false;
  wasMatched: boolean = false;
  private hadWhole: boolean = false;
  /** Whether a call came without the span around it, so that other calls may be missing too. */
  hasHoles: boolean = false;
  private spans: Span[] = [];
  private matchedBy: Trace['matchedBy'] = 'trace-id';
  private origin: number | undefined;
  private plainPrompts: string[] = [];

  constructor(request: TraceRequest, onLate: (late: Trace) => void) {
    this.request = request;
    this.onLate = onLate;
  }

  /** The prompts sent so far, in the form in which they are compared. */
  get prompts(): string[] {
    const { prompts } = this.request;
    if (this.plainPrompts.length !== prompts.length) this.plainPrompts = prompts.map(plainWords);
    return this.plainPrompts;
  }

  add(span: Span, matchedBy: Trace['matchedBy'] = this.matchedBy): void {
    this.spans.push(span);
    this.traceIds.add(span.traceId);
    this.matchedBy = weakerMatch(this.matchedBy, matchedBy);
  }

  /** Whether each turn's outermost span has come, and every other span's parent. Children end, and so leave, first. */
  get isWhole(): boolean {
    const caller = callerSpanId(this.request.traceId);
    const { outermost } = this;
    const turns = Math.max(1, this.request.prompts.length);
    return outermost.length >= turns && outermost.every(({ parentId = caller }) => parentId === caller);
  }

  private get outermost(): Span[] {
    const ids = new Set(this.spans.map((span) => span.id));
    return this.spans.filter(({ parentId }) => parentId === undefined || !ids.has(parentId));
  }

  /** The steps that came since the last call. Their spans are let go. */
  take(source: Trace['source']): Trace | undefined {
    const { spans, matchedBy } = this;
    if (spans.length === 0) return undefined;
    const { isWhole } = this;
    this.hadWhole ||= isWhole;
    this.hasHoles = !this.hadWhole && this.outermost.some((span) => span.parentId && kindOf(span) !== 'framework');
    this.sealed ||= isWhole && spans.some((span) => attribute(span, 'trustdeck.trace.complete') === true);
    this.spans = [];
    this.origin ??= startOf(spans);
    return { id: spans[0]?.listedAs ?? spans[0]?.traceId, source, matchedBy, steps: stepsOfSpans(spans, this.origin) };
  }
}
