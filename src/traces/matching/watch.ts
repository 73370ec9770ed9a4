import { type TraceRequest, callerSpanId } from '../collector.ts';
import { weakerMatch } from '../merge.ts';
import { attribute } from '../spans/attributes.ts';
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
    const ids = new Set(this.spans.map((span) => span.id));
    const outermost = this.spans.filter(({ parentId }) => parentId === undefined || !ids.has(parentId));
    const turns = Math.max(1, this.request.prompts.length);
    return outermost.length >= turns && outermost.every(({ parentId = caller }) => parentId === caller);
  }

  /** The steps that came since the last call. Their spans are let go. */
  take(source: Trace['source']): Trace | undefined {
    const { spans, matchedBy } = this;
    if (spans.length === 0) return undefined;
    this.sealed ||= this.isWhole && spans.some((span) => attribute(span, 'trustdeck.trace.complete') === true);
    this.spans = [];
    this.origin ??= startOf(spans);
    const [id] = this.traceIds;
    return { id, source, matchedBy, steps: stepsOfSpans(spans, this.origin) };
  }
}
