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
  startedAt: number;
  endedAt?: number;
}

export interface TraceCollector {
  /** The OTLP/HTTP base URL that an agent which we start should export to. */
  readonly endpoint?: string;
  /** Called before the first turn is sent, so that overlapping requests are known. */
  expect(request: TraceRequest): void;
  /** Called once `endedAt` is set. Waits, within a bound, for late spans. */
  collect(request: TraceRequest, signal: AbortSignal): Promise<Trace | undefined>;
  /** Called instead of `collect` when the request ended in an error. */
  abandon(request: TraceRequest): void;
  close(): Promise<void>;
}
