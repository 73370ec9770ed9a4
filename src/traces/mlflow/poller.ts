import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { explainError } from '../../base/errors.ts';
import type { SpanFeed, SpanSink } from '../feed.ts';
import { CLOCK_SKEW_MS } from '../matching/match.ts';
import { exportedSpan } from '../spans/exported-span.ts';
import { MlflowClient, MlflowError, artifactPath } from './client.ts';

const POLL_MS = 400;
/** Spans can join a trace without changing its listing, so it is read again this often, until twice nothing is new. */
const REREAD_MS = 3000;
const MOST_IDLE_READS = 2;
const FORGET_MS = 300_000;
/** The most that the search gives in a page. */
const PAGE_SIZE = 500;
/** Ids go in the URL, which servers cap at about 4 kB. */
const IDS_A_REQUEST = 50;

const infoSchema = z.object({
  trace_id: z.string(),
  state: z.string().optional(),
  execution_duration: z.string().optional(),
  client_request_id: z.string().optional(),
  trace_metadata: z.record(z.string(), z.string()).default({}),
  tags: z.record(z.string(), z.string()).default({}),
});
type TraceInfo = z.infer<typeof infoSchema>;
const pageSchema = z.object({ traces: z.array(infoSchema).default([]), next_page_token: z.string().optional() });
const spansSchema = z.object({ spans: z.array(z.unknown()).default([]) });
const batchSchema = z.object({ traces: z.array(spansSchema.extend({ trace_info: infoSchema })).default([]) });

const listingOf = ({ state, execution_duration, tags }: TraceInfo): string =>
  [state, execution_duration, tags['mlflow.trace.spansLocation']].join();

/** Older clients keep a trace's spans in a file. Asking the database for one of those fails the whole request. */
const isInDatabase = ({ tags }: TraceInfo): boolean => tags['mlflow.trace.spansLocation'] === 'TRACKING_STORE';

const readingFailed = (error: unknown): string => `Reading traces failed. ${explainError(error)}`;

interface Seen {
  listing: string | undefined;
  readAt: number;
  idleReads: number;
  spanIds: Set<string>;
}

/** Follows one experiment, and hands each span over once. */
class Poller {
  private readonly client = new MlflowClient();
  private readonly sink: SpanSink;
  private readonly experiment: string;
  private experimentId: string | undefined;
  private readonly seen = new Map<string, Seen>();

  constructor(sink: SpanSink, experiment: string) {
    this.sink = sink;
    this.experiment = experiment;
  }

  /** An agent may make its experiment only with its first trace. */
  async findExperiment(signal?: AbortSignal): Promise<string | undefined> {
    return (this.experimentId ??= await this.client.experimentId(this.experiment, signal));
  }

  /** The `last` poll reads every trace again. */
  async poll(since: number, last: boolean, signal: AbortSignal): Promise<void> {
    const listed = await this.search(since - CLOCK_SKEW_MS, signal);
    const fresh = (): Seen => ({ listing: undefined, readAt: 0, idleReads: 0, spanIds: new Set() });
    for (const info of listed) if (!this.seen.has(info.trace_id)) this.seen.set(info.trace_id, fresh());
    for (const [id, { readAt }] of this.seen) if (readAt > 0 && readAt < since - FORGET_MS) this.seen.delete(id);
    const due = listed.filter((info) => {
      const { listing, readAt, idleReads } = this.seen.get(info.trace_id) ?? fresh();
      return last || listing !== listingOf(info) || (idleReads < MOST_IDLE_READS && Date.now() - readAt >= REREAD_MS);
    });
    const stored = due.filter(isInDatabase);
    for (let at = 0; at < stored.length; at += IDS_A_REQUEST)
      await this.readStored(stored.slice(at, at + IDS_A_REQUEST), signal);
    for (const info of due) if (!isInDatabase(info)) await this.readAlone(info, signal);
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

  private async readStored(infos: readonly TraceInfo[], signal: AbortSignal): Promise<void> {
    const ids = infos.map(({ trace_id }) => `trace_ids=${encodeURIComponent(trace_id)}`).join('&');
    const { traces } = await this.client.call(`3.0/mlflow/traces/batchGet?${ids}`, batchSchema, undefined, signal);
    // A trace whose spans are still being written is left out, and so stays due.
    for (const { trace_info: info, spans } of traces) this.handOver(info, spans);
  }

  /** A trace that names no file can only be in the database. */
  private async readAlone(info: TraceInfo, signal: AbortSignal): Promise<void> {
    try {
      const folder = info.tags['mlflow.artifactLocation'];
      if (folder === undefined) return await this.readStored([info], signal);
      const path = artifactPath(folder, 'traces.json');
      this.handOver(info, (await this.client.call(path, spansSchema, undefined, signal)).spans);
    } catch (error) {
      if (!(error instanceof MlflowError) || signal.aborted) throw error;
      // The file follows the listing. One trace that cannot be read must not keep the others back.
      if (error.status !== 404 && info.state !== 'IN_PROGRESS') this.sink.note(readingFailed(error));
      this.handOver(info, []);
    }
  }

  private handOver(info: TraceInfo, given: readonly unknown[]): void {
    const seen = this.seen.get(info.trace_id);
    if (seen === undefined) return;
    const spans = given.flatMap((span) => exportedSpan(span) ?? []).filter(({ id }) => !seen.spanIds.has(id));
    for (const span of spans) {
      seen.spanIds.add(span.id);
      span.listedAs = info.trace_id;
      // A context or message id is as often on the trace as on a span.
      const session = info.trace_metadata['mlflow.trace.session'];
      span.attributes['mlflow.traceInfo'] = [info.client_request_id, session, info.tags];
    }
    const isIdle = spans.length === 0 && seen.spanIds.size > 0;
    Object.assign(seen, { listing: listingOf(info), readAt: Date.now(), idleReads: isIdle ? seen.idleReads + 1 : 0 });
    this.sink.add(spans);
  }
}

/** Rejects where the server cannot be used, before any case is sent. */
export async function openMlflowPoller(sink: SpanSink, experiment: string): Promise<SpanFeed> {
  const poller = new Poller(sink, experiment);
  await poller.findExperiment();
  const stop = new AbortController();
  let lastSince: number | undefined;
  const poll = async (last: boolean, signal: AbortSignal): Promise<void> => {
    try {
      if (lastSince !== undefined) await poller.poll(lastSince, last, signal);
    } catch (error) {
      if (!signal.aborted) sink.note(readingFailed(error));
    }
  };
  const polling = (async () => {
    while (await sleep(POLL_MS, true, { signal: stop.signal }).catch(() => false)) {
      const since = sink.awaitedSince();
      if (since === undefined) continue;
      lastSince = since;
      await poll(false, stop.signal);
    }
  })();
  const close = async (): Promise<void> => {
    stop.abort();
    await polling;
  };
  return {
    advice:
      `Check that the agent logs to the MLflow experiment "${experiment}", or name its own with --experiment. ` +
      'An agent that continues the traceparent header needs MLFLOW_USE_BATCH_SPAN_PROCESSOR=false, or MLflow drops its spans.',
    flush: async (signal) => {
      await close();
      await poll(true, signal);
    },
    close,
  };
}
