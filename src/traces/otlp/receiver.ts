import { once } from 'node:events';
import { type IncomingMessage, type ServerResponse, createServer } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { InfrastructureError, codeOf, messageOf } from '../../base/errors.ts';
import type { SpanFeed, SpanSink } from '../feed.ts';
import { MOST_NESTING, fieldsOf, listOf, nestsTooDeep } from '../json-values.ts';
import { decodeExport, encodeRefusal } from './protobuf.ts';
import { resourceSpans } from './read-otlp.ts';

/** Where OTLP/HTTP exporters send unless told otherwise. */
const STANDARD_PORT = 4318;
const MOST_BODY_MIB = 64;
const MOST_BODY_BYTES = MOST_BODY_MIB * 2 ** 20;
const JSON_TYPE = 'application/json';
const PROTOBUF_TYPE = 'application/x-protobuf';

class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const tooLarge = (): Refusal => new Refusal(413, `its body is over the limit of ${MOST_BODY_MIB} MiB`);

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const encoding = request.headers['content-encoding']?.toLowerCase() ?? 'identity';
  if (encoding !== 'gzip' && encoding !== 'identity') throw new Refusal(415, 'only gzip compression is read');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MOST_BODY_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  const body = Buffer.concat(chunks);
  try {
    return encoding === 'gzip' ? gunzipSync(body, { maxOutputLength: MOST_BODY_BYTES }) : body;
  } catch (error) {
    throw codeOf(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : error;
  }
}

async function receive(request: IncomingMessage, type: string | undefined, sink: SpanSink): Promise<void> {
  // Browsers name the page's origin. No web page may plant spans, whatever name it reaches loopback by.
  if (request.headers.origin !== undefined) throw new Refusal(403, 'it came from a web page');
  if (type !== JSON_TYPE && type !== PROTOBUF_TYPE) throw new Refusal(415, `send ${PROTOBUF_TYPE} or ${JSON_TYPE}`);
  const body = await bodyOf(request);
  const exported: unknown = type === JSON_TYPE ? JSON.parse(body.toString()) : decodeExport(body);
  if (nestsTooDeep(exported)) throw new Refusal(400, `it nests deeper than ${MOST_NESTING} levels`);
  const { resourceSpans: resources, resource_spans } = fieldsOf(exported);
  const spans = listOf(resources ?? resource_spans).flatMap(resourceSpans);
  if (spans.includes(undefined)) sink.note('The OTLP receiver passed over spans that have no trace id or span id.');
  sink.add(spans.filter((span) => span !== undefined));
}

async function answer(request: IncomingMessage, response: ServerResponse, sink: SpanSink): Promise<void> {
  const type = request.headers['content-type']?.split(';')[0]?.trim().toLowerCase();
  const reply = (status: number, message?: string): void => {
    request.resume();
    response.writeHead(status, { 'content-type': type === PROTOBUF_TYPE ? type : JSON_TYPE });
    response.end(type === PROTOBUF_TYPE ? message && encodeRefusal(message) : JSON.stringify({ message }));
  };
  const signal = /^\/+v1\/(traces|metrics|logs)\/?(\?|$)/.exec(request.url ?? '')?.[1];
  if (signal === undefined && request.method === 'POST')
    sink.note("The OTLP receiver refused an export to another path. The exporter's address must end in /v1/traces.");
  if (signal === undefined) return reply(404, 'Send traces to /v1/traces.');
  if (request.method !== 'POST') return reply(405, 'Use POST.');
  try {
    // One variable points all of an agent's exporters here. Refusing the other two would fill its log with errors.
    if (signal === 'traces') await receive(request, type, sink);
    reply(200);
  } catch (error) {
    const cause =
      error instanceof Refusal ? error.message : `it is not valid OTLP (${codeOf(error) ?? 'unreadable body'})`;
    sink.note(`The OTLP receiver refused an export, so traces may lack steps: ${cause}.`);
    reply(error instanceof Refusal ? error.status : 400, `Refused: ${cause}.`);
  }
}

/** Listens on loopback. Port 0 takes any free one. */
export async function openOtlpReceiver(sink: SpanSink, port: number = STANDARD_PORT): Promise<SpanFeed> {
  const server = createServer((request, response) => void answer(request, response, sink));
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new InfrastructureError(
      `Cannot receive traces on port ${port}: ${cause}.`,
      "Choose another with --otlp-port, and point the agent's OTEL_EXPORTER_OTLP_ENDPOINT at it.",
    );
  }
  const address = server.address();
  const endpoint = `http://127.0.0.1:${typeof address === 'object' ? address?.port : port}`;
  return {
    endpoint,
    advice: `Start the agent with OTEL_EXPORTER_OTLP_ENDPOINT=${endpoint} and an OTLP/HTTP exporter; gRPC is not received.`,
    close: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
