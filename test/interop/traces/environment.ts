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
