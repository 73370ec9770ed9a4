import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { pythonWith } from '../support/tools.ts';

/** The `bin` folder of a Python environment with MLflow, the A2A SDK and OpenTelemetry's own exporter. */
export const tracingPython = () =>
  pythonWith('tracing', [
    'mlflow==3.19.0',
    'a2a-sdk[http-server]==1.4.1',
    'uvicorn',
    'opentelemetry-sdk',
    'opentelemetry-exporter-otlp-proto-http',
  ]);

/** With these, MLflow speaks to nothing but its own server. */
export const MLFLOW_OFFLINE = {
  MLFLOW_DISABLE_TELEMETRY: 'true',
  DO_NOT_TRACK: 'true',
  MLFLOW_MODEL_CATALOG_URI: '',
  MLFLOW_SERVER_ENABLE_JOB_EXECUTION: 'false',
};

/** Starts a server, waits until `url` answers, and gives the function that ends it with its workers. */
export async function startServer(command, args, url, { cwd, env }) {
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, detached: true });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  const stop = () => child.exitCode === null && process.kill(-Number(child.pid), 'SIGKILL');
  const deadline = Date.now() + 300_000;
  while (!(await fetch(url).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || Date.now() > deadline) {
      stop();
      throw new Error(`${command} did not start:\n${log}`);
    }
    await sleep(250);
  }
  return stop;
}
