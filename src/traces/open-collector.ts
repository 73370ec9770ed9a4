import { InputError } from '../base/errors.ts';
import type { TraceCollector, TraceSource } from './collector.ts';
import { SpanCollector } from './span-collector.ts';

/** OpenTelemetry's exporters send a batch every 5 seconds. */
const USUAL_WAIT_SECONDS = 7;
const LONGEST_WAIT_SECONDS = 100;

export interface CollectorOptions {
  source: TraceSource;
  /** 4318 unless given. With 0 any free port is taken, for an agent that is told the endpoint as it starts. */
  otlpPort?: number;
  experiment: string;
}

function waitMs(): number {
  const seconds = Number(process.env.TRUSTDECK_TRACE_WAIT || USUAL_WAIT_SECONDS);
  if (seconds >= 0 && seconds <= LONGEST_WAIT_SECONDS) return seconds * 1000;
  throw new InputError(
    'TRUSTDECK_TRACE_WAIT is not a usable wait.',
    `Give seconds, from 0 to ${LONGEST_WAIT_SECONDS}.`,
  );
}

export async function openTraceCollector({
  source,
  otlpPort,
  experiment,
}: CollectorOptions): Promise<TraceCollector | undefined> {
  if (source === 'none') return undefined;
  return new SpanCollector(source, waitMs()).open(async (sink) =>
    source === 'otlp'
      ? (await import('./otlp/receiver.ts')).openOtlpReceiver(sink, otlpPort)
      : (await import('./mlflow/poller.ts')).openMlflowPoller(sink, experiment),
  );
}
