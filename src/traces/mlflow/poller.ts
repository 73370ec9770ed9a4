import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { explainError } from '../../base/errors.ts';
import type { SpanFeed, SpanSink } from '../feed.ts';
import { CLOCK_SKEW_MS } from '../matching/match.ts';
import { otlpSpan } from '../otlp/read-otlp.ts';
import { MlflowClient } from './client.ts';

const POLL_MS = 400;
/** Spans can be added to a trace without changing its listing, so one that is still awaited is read again this often. */
const REREAD_MS = 3000;
/** The most that the search gives in a page. */
const PAGE_SIZE = 500;
/** Ids go in the URL, which servers cap at about 4 kB. */
const IDS_A_REQUEST = 50;

const infoSchema = z.object({
  trace_id: z.string(),
  state: z.string().optional(),
  client_request_id: z.string().optional(),
  trace_metadata: z.record(z.string(), z.string()).default({}),
  tags: z.record(z.string(), z.string()).default({}),
});
type TraceInfo = z.infer<typeof infoSchema>;
const pageSchema = z.object({ traces: z.array(infoSchema).default([]), next_page_token: z.string().optional() });
const spansSchema = z.object({ spans: z.array(z.unknown()).default([]) });

interface Seen {
  state: string | undefined;
  readAt: number;
  spanIds: Set<string>;
}

/** Follows one experiment, and hands each span over once. */
class Poller {
  private readonly client = new MlflowClient();
  private readonly sink: SpanSink;
  private readonly experiment: string;
  private experimentId: string | undefined;
  private seen = new Map<string, Seen>();

  constructor(sink: SpanSink, experiment: string) {
    this.sink = sink;
    this.experiment = experiment;
  }

  /** An agent may make its experiment only with its first trace. */
  async findExperiment(signal?: AbortSignal): Promise<string | undefined> {
    return (this.experimentId ??= await this.client.experimentId(this.experiment, signal));
  }

  async poll(since: number, rereadMs: number, signal: AbortSignal): Promise<void> {
    const listed = await this.search(since - CLOCK_SKEW_MS, signal);
    const fresh = (): Seen => ({ state: undefined, readAt: 0, spanIds: new Set() });
    this.seen = new Map(listed.map(({ trace_id }) => [trace_id, this.seen.get(trace_id) ?? fresh()]));
    const due = listed.filter(({ trace_id, state }) => {
      const seen = this.seen.get(trace_id);
      return seen?.state !== state || Date.now() - (seen?.readAt ?? 0) >= rereadMs;
    });
    for (let at = 0; at < due.length; at += IDS_A_REQUEST) await this.read(due.slice(at, at + IDS_A_REQUEST), signal);
  }

  private async search(since: number, signal: AbortSignal): Promise<TraceInfo[]> {
    const experiment_id = await this.findExperiment(signal);
    if (experiment_id === undefined) return [];
    const query = {
      locations: [{ type: 'MLFLOW_EXPERIMENT', mlflow_experiment: { experiment_id } }],
      filter: `trace.timestamp_ms >= ${Math.floor(since)}`,
      // Pages are offsets, so new traces must come at the end.
      order_by: ['timestamp_ms ASC'],
      max_results: PAGE_SIZE,
    };
    const listed: TraceInfo[] = [];
    let page_token: string | undefined;
    do {
      const page = await this.client.call('3.0/mlflow/traces/search', pageSchema, { ...query, page_token }, signal);
      listed.push(...page.traces);
      page_token = page.traces.length > 0 && page.next_page_token !== page_token ? page.next_page_token : undefined;
    } while (page_token);
    return listed;
  }

  private async read(infos: readonly TraceInfo[], signal: AbortSignal): Promise<void> {
    for (const info of infos) {
      const path = `3.0/mlflow/traces/get?trace_id=${encodeURIComponent(info.trace_id)}&allow_partial=true`;
      const { trace } = await this.client.call(path, z.object({ trace: spansSchema }), undefined, signal);
      const seen = this.seen.get(info.trace_id);
      if (seen === undefined) continue;
      const spans = trace.spans.flatMap((span) => otlpSpan(span) ?? []).filter(({ id }) => !seen.spanIds.has(id));
      for (const span of spans) {
        seen.spanIds.add(span.id);
        // A context or message id is as often on the trace as on a span.
        span.attributes['mlflow.traceInfo'] = [
          info.client_request_id,
          info.trace_metadata['mlflow.trace.session'],
          info.tags,
        ];
      }
      Object.assign(seen, { state: info.state, readAt: seen.spanIds.size > 0 ? Date.now() : 0 });
      this.sink.add(spans);
    }
  }
}

/** Rejects where the server cannot be used, before any case is sent. */
export async function openMlflowPoller(sink: SpanSink, experiment: string): Promise<SpanFeed> {
  const poller = new Poller(sink, experiment);
  await poller.findExperiment();
  const stop = new AbortController();
  let lastSince: number | undefined;
  const poll = async (rereadMs: number, signal: AbortSignal): Promise<void> => {
    try {
      if (lastSince !== undefined) await poller.poll(lastSince, rereadMs, signal);
    } catch (error) {
      if (!signal.aborted) sink.note(`Reading traces failed. ${explainError(error)}`);
    }
  };
  const polling = (async () => {
    while (await sleep(POLL_MS, true, { signal: stop.signal }).catch(() => false)) {
      const since = sink.awaitedSince();
      if (since === undefined) continue;
      lastSince = since;
      await poll(REREAD_MS, stop.signal);
    }
  })();
  const close = async (): Promise<void> => {
    stop.abort();
    await polling;
  };
  return {
    advice: `Check that the agent logs to the MLflow experiment "${experiment}", or name its own with --experiment.`,
    flush: async (signal) => {
      await close();
      await poll(0, signal);
    },
    close,
  };
}
