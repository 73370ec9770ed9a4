import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { InfrastructureError, InputError, codeOf, messageOf } from '../../base/errors.ts';
import { httpFetch } from '../../base/http.ts';
import { registerSecret } from '../../base/secrets.ts';
import { decoded, fieldsOf, isFields, stringOf } from '../json-values.ts';

const TIMEOUT_MS = 30_000;
const RETRY_AFTER_MS = [250, 1000];
/** After these the server has not acted, so even a write may go again. */
const BUSY = new Set([429, 503]);

export class MlflowError extends InfrastructureError {
  status: number | undefined;
  unreachable: boolean = false;
}

const ADVICE = 'Check MLFLOW_TRACKING_URI, and that the server runs MLflow 3.';
const AUTH_ADVICE = 'Set MLFLOW_TRACKING_TOKEN, or MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD.';

/** The API path of a file in an artifact folder. */
export function artifactPath(folderUri: string, name: string): string {
  const folder = /^mlflow-artifacts:(?:\/\/[^/]*)?\/(.+)|\/mlflow-artifacts\/artifacts\/(.+)/.exec(folderUri);
  if (folder) return `2.0/mlflow-artifacts/artifacts/${folder[1] ?? folder[2]}/${name}`;
  throw new MlflowError(
    "The experiment's artifacts are not stored through the tracking server.",
    'Start the server with --serve-artifacts, and name a new experiment with --experiment.',
  );
}

/** As in MLflow's own client, a user name and password come before a token. */
function authorizationFor(url: URL): string | undefined {
  const {
    MLFLOW_TRACKING_USERNAME: user,
    MLFLOW_TRACKING_PASSWORD: password,
    MLFLOW_TRACKING_TOKEN: token,
  } = process.env;
  const inUrl = url.username && decodeURIComponent(`${url.username}:${url.password}`);
  const login = user && password ? `${user}:${password}` : inUrl;
  if (!login) return token ? `Bearer ${token}` : undefined;
  const encoded = Buffer.from(login).toString('base64');
  for (const secret of [encoded, url.password]) registerSecret(secret);
  return `Basic ${encoded}`;
}

/** In protobuf's JSON a null field is an absent one. Spans are left as they are, since a null there may be data. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isFields(value)) return value;
  const stated = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(stated.map(([key, field]) => [key, key === 'spans' ? field : withoutNulls(field)]));
}

/** The tracking server at `MLFLOW_TRACKING_URI`, over its REST API. */
export class MlflowClient {
  readonly address: string;
  private readonly authorization: string | undefined;

  constructor() {
    const uri = process.env.MLFLOW_TRACKING_URI?.trim() ?? '';
    if (!/^https?:\/\//i.test(uri) || !URL.canParse(uri)) {
      throw new InputError(
        `MLFLOW_TRACKING_URI is ${uri ? 'not an http or https address' : 'not set'}.`,
        'Set it to a tracking server, such as http://localhost:5000. "mlflow server" serves a local store.',
      );
    }
    const url = new URL(uri);
    this.address = `${url.origin}${url.pathname.replace(/\/+$/, '')}`;
    this.authorization = authorizationFor(url);
  }

  /** A GET, or a POST where there is a `body`. `path` follows `/api/`. */
  async call<Answer>(path: string, schema: z.ZodType<Answer>, body?: object, signal?: AbortSignal): Promise<Answer> {
    const text = await this.send(body ? 'POST' : 'GET', path, body && JSON.stringify(body), signal);
    const answer = schema.safeParse(withoutNulls(decoded(text)));
    if (answer.success) return answer.data;
    throw new MlflowError(`${this.address} did not answer as MLflow does.`, ADVICE);
  }

  async send(method: string, path: string, body?: string, signal?: AbortSignal): Promise<string> {
    for (let attempt = 0; ; attempt += 1) {
      const { status, text } = await this.exchange(method, path, body, signal);
      if (status < 300) return text;
      const pause = BUSY.has(status) ? RETRY_AFTER_MS[attempt] : undefined;
      if (pause === undefined) {
        const said = stringOf(fieldsOf(decoded(text)).message)?.slice(0, 200);
        const cause = `MLflow at ${this.address} answered ${status}${said ? `: ${said}` : '.'}`;
        throw Object.assign(new MlflowError(cause, status === 401 || status === 403 ? AUTH_ADVICE : ADVICE), {
          status,
        });
      }
      await sleep(pause, undefined, { signal });
    }
  }

  /** Undefined where there is no such experiment. */
  async experimentId(name: string, signal?: AbortSignal): Promise<string | undefined> {
    const path = `2.0/mlflow/experiments/get-by-name?experiment_name=${encodeURIComponent(name)}`;
    const schema = z.object({ experiment: z.object({ experiment_id: z.string() }) });
    try {
      return (await this.call(path, schema, undefined, signal)).experiment.experiment_id;
    } catch (error) {
      if (error instanceof MlflowError && error.status === 404) return undefined;
      throw error;
    }
  }

  private async exchange(
    method: string,
    path: string,
    body?: string,
    signal?: AbortSignal,
  ): Promise<{ status: number; text: string }> {
    try {
      const response = await httpFetch(`${this.address}/api/${path}`, {
        method,
        body,
        headers: {
          'content-type': 'application/json',
          ...(this.authorization && { authorization: this.authorization }),
        },
        signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
      });
      return { status: response.status, text: await response.text() };
    } catch (error) {
      const cause = codeOf(error instanceof Error && error.cause) ?? messageOf(error);
      throw Object.assign(new MlflowError(`Cannot reach MLflow at ${this.address}: ${cause}.`, ADVICE), {
        unreachable: true,
      });
    }
  }
}
