import type { Trace } from './trace.ts';

export const TRACE_SOURCES = ['none', 'otlp', 'mlflow'] as const;
export type TraceSource = (typeof TRACE_SOURCES)[number];

/** All that may identify one case's trace. The runner fills it in as the conversation goes on. */
export interface TraceRequest {
  /** The 32 hex digits sent in `traceparent`, the same for every turn. */
  traceId: string;
  /** Context, message and task ids, ours and the agent's. */
  ids: string[];
  /** The text of each turn sent. */
  prompts: string[];
  /** The agent's last words, which tell apart overlapping trials of one prompt. */
  reply?: string;
  /** In milliseconds since the epoch. */
  startedAt: number;
  endedAt?: number;
}

/** The id of the caller's span. It follows from the trace's, so the agent's outermost span is known by its parent. */
export const callerSpanId = (traceId: string): string => traceId.slice(0, 16);

export const traceparentOf = (traceId: string): string => `00-${traceId}-${callerSpanId(traceId)}-01`;

export interface TraceCollector {
  /** The OTLP/HTTP base URL that an agent which we start should export to. */
  readonly endpoint?: string;
  /**
   * Called before the first turn is sent, so that overlapping requests are known. `onLate` gets the steps that come
   * after `collect` or `abandon`; `withLateSteps` joins them to the recorded trace.
   */
  expect(request: TraceRequest, onLate: (late: Trace) => void): void;
  /** Called once `endedAt` is set. Waits, within a bound, for late spans. */
  collect(request: TraceRequest, signal: AbortSignal): Promise<Trace | undefined>;
  /** Called instead of `collect` when the request ended in an error. */
  abandon(request: TraceRequest): void;
  /** Called after the last case. Waits, within a bound, for spans still on their way, and gives what the user should know. */
  drain(signal: AbortSignal): Promise<string[]>;
  close(): Promise<void>;
}
