import type { Span } from './spans/span.ts';

/** What a source of spans tells the collector, and asks of it. */
export interface SpanSink {
  add(spans: readonly Span[]): void;
  /** Something that the user should know, such as a refused export. */
  note(text: string): void;
  /** When the oldest request began whose spans may still be coming. Undefined where there is none. */
  awaitedSince(): number | undefined;
}

export interface SpanFeed {
  endpoint?: string;
  /** What to check when no trace comes. */
  advice: string;
  /** Hands over all that the source holds now. */
  flush?(signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}
