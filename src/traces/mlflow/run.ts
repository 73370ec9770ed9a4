import * as z from 'zod';
import { redact } from '../../base/secrets.ts';
import { MlflowClient, artifactPath } from './client.ts';

// The server's limits.
const MOST_TRACES_A_LINK = 100;
const MOST_METRICS_A_BATCH = 900;
const LONGEST_KEY = 250;
const LONGEST_VALUE = 6000;

export interface Assessment {
  traceId: string;
  name: string;
  value: boolean | string;
  rationale: string;
  source: { type: 'LLM_JUDGE' | 'CODE' | 'HUMAN'; id: string };
  metadata?: Record<string, string>;
}

const runSchema = z.object({ run: z.object({ info: z.object({ run_id: z.string(), artifact_uri: z.string() }) }) });

function inGroups<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

export class MlflowRun {
  readonly id: string;
  private readonly client: MlflowClient;
  private readonly artifactUri: string;

  constructor(client: MlflowClient, id: string, artifactUri: string) {
    this.client = client;
    this.id = id;
    this.artifactUri = artifactUri;
  }

  /** Absent values are left out. */
  async log(
    params: Record<string, string | number | boolean | null | undefined>,
    metrics: Record<string, number | null | undefined>,
  ): Promise<void> {
    const given = Object.entries(params).flatMap(([key, value]) =>
      value === undefined || value === null ? [] : [{ key, value: String(value).slice(0, LONGEST_VALUE) }],
    );
    await this.post('2.0/mlflow/runs/log-batch', { run_id: this.id, params: given });
    const figures = Object.entries(metrics).flatMap(([name, value]) => {
      const key = name.replace(/[^\p{L}\p{N}_. -]|^\./gu, '_').slice(0, LONGEST_KEY);
      return typeof value === 'number' ? [{ key, value, timestamp: Date.now(), step: 0 }] : [];
    });
    for (const group of inGroups(figures, MOST_METRICS_A_BATCH))
      await this.post('2.0/mlflow/runs/log-batch', { run_id: this.id, metrics: group });
  }

  async putArtifact(name: string, text: string): Promise<void> {
    await this.client.send('PUT', artifactPath(this.artifactUri, name), redact(text));
  }

  async assess({ traceId, name, value, rationale, source, metadata }: Assessment): Promise<void> {
    const assessment = {
      trace_id: traceId,
      // The server refuses a dot in an assessment's name.
      assessment_name: name.replaceAll('.', '_'),
      source: { source_type: source.type, source_id: source.id },
      feedback: { value },
      rationale,
      metadata: { ...metadata, 'mlflow.assessment.sourceRunId': this.id },
    };
    await this.post(`3.0/mlflow/traces/${encodeURIComponent(traceId)}/assessments`, { assessment });
  }

  async linkTraces(traceIds: readonly string[]): Promise<void> {
    for (const group of inGroups(traceIds, MOST_TRACES_A_LINK))
      await this.post('2.0/mlflow/traces/link-to-run', { trace_ids: group, run_id: this.id });
  }

  async end(status: 'FINISHED' | 'FAILED'): Promise<void> {
    await this.post('2.0/mlflow/runs/update', { run_id: this.id, status, end_time: Date.now() });
  }

  private async post(path: string, body: object): Promise<void> {
    await this.client.send('POST', path, redact(JSON.stringify(body)));
  }
}

/** Makes the experiment too, where there is none. */
export async function startRun(experiment: string, name: string, startedAt: number): Promise<MlflowRun> {
  const client = new MlflowClient();
  const created = z.object({ experiment_id: z.string() });
  const experiment_id =
    (await client.experimentId(experiment)) ??
    (await client.call('2.0/mlflow/experiments/create', created, { name: experiment })).experiment_id;
  const body = { experiment_id, run_name: name, start_time: startedAt };
  const { info } = (await client.call('2.0/mlflow/runs/create', runSchema, body)).run;
  return new MlflowRun(client, info.run_id, info.artifact_uri);
}
