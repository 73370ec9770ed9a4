import type { AgentEntry } from '../../agents/registry.ts';
import { messageOf } from '../../base/errors.ts';
import { MlflowClient } from '../../traces/mlflow/client.ts';
import { openTraceCollector } from '../../traces/open-collector.ts';
import { type Check, type Finding, check } from './check.ts';

export interface TraceOptions {
  otlpPort?: number;
  experiment: string;
}

async function tryOtlp(options: TraceOptions, needed: boolean): Promise<Finding> {
  try {
    const collector = await openTraceCollector({ source: 'otlp', ...options });
    await collector?.close();
    return { status: 'ok', detail: `can receive at ${collector?.endpoint}` };
  } catch (error) {
    if (needed) throw error;
    return { status: 'note', detail: messageOf(error), advice: 'No agent here needs that port.' };
  }
}

async function tryMlflow(experiment: string): Promise<Finding> {
  const client = new MlflowClient();
  if (await client.experimentId(experiment))
    return { status: 'ok', detail: `${client.address} has the experiment "${experiment}"` };
  return {
    status: 'note',
    detail: `${client.address} answers, and has no experiment "${experiment}"`,
    advice: "Name the experiment that the agent's traces go to with --experiment.",
  };
}

export function checkTraces(agents: readonly AgentEntry[], options: TraceOptions): Promise<Check>[] {
  // An agent that we start is told of a free port, so only the others need the usual one.
  const needsPort = options.otlpPort !== undefined || agents.some(({ traces, start }) => traces === 'otlp' && !start);
  const usesMlflow = Boolean(process.env.MLFLOW_TRACKING_URI) || agents.some(({ traces }) => traces === 'mlflow');
  const unused: Finding = { status: 'ok', detail: 'not in use (MLFLOW_TRACKING_URI is not set)' };
  return [
    check('traces', 'otlp', () => tryOtlp(options, needsPort)),
    check('traces', 'mlflow', async () => (usesMlflow ? tryMlflow(options.experiment) : unused)),
  ];
}
