// One span of a file: OTLP and Tempo, Jaeger, MLflow 2 and 3, Zipkin, or the OpenTelemetry SDKs' own JSON.
import { type Fields, fieldsOf, listOf, numberOf, stringOf } from '../json-values.ts';
import { attributesOf, eventsOf, otlpSpan } from '../otlp/read-otlp.ts';
import { withEventContent } from './events.ts';
import { type Span, hexId, spanError } from './span.ts';

function jaegerSpan(span: Fields): Partial<Span> {
  const attributes = attributesOf(span.tags);
  const references = listOf(span.references)
    .map(fieldsOf)
    .filter(({ traceID }) => traceID === undefined || traceID === span.traceID);
  const parent = references.find(({ refType }) => refType === 'CHILD_OF') ?? references[0];
  const logs = listOf(span.logs).map((log) => attributesOf(fieldsOf(log).fields));
  const start = (numberOf(span.startTime) ?? 0) / 1000;
  const code = attributes.error === true || attributes.error === 'true' ? 'error' : attributes['otel.status_code'];
  return {
    traceId: hexId(span.traceID, 16),
    id: hexId(span.spanID, 8),
    parentId: hexId(parent?.spanID ?? span.parentSpanID, 8),
    name: stringOf(span.operationName),
    start,
    end: start + (numberOf(span.duration) ?? 0) / 1000,
    attributes: withEventContent(
      attributes,
      logs.map((log) => ({ name: log.event, attributes: log })),
    ),
    error: spanError(code, attributes['otel.status_description'], [...logs, attributes]),
  };
}

/** Python's SDK keeps ids as integers. */
function integerOrHexId(value: unknown, bytes: 8 | 16): string | undefined {
  const text = stringOf(value) ?? '';
  return hexId(/^\d+$/.test(text) && text.length !== bytes * 2 ? BigInt(text).toString(16) : value, bytes);
}

/** An ISO date, or a count since 1970 whose unit shows in its size. */
function epochMs(value: unknown): number | undefined {
  const count = numberOf(value);
  if (count === undefined) {
    const text = stringOf(value) ?? '';
    return numberOf(Date.parse(text) + Number(`0.${/\.\d{3}(\d+)/.exec(text)?.[1] ?? 0}`));
  }
  return count > 1e17 ? count / 1e6 : count > 1e14 ? count / 1e3 : count > 1e11 ? count : count * 1e3;
}

/** Phoenix writes the attribute `tool.name` as `{"tool": {"name": …}}`. Each level is kept under its dotted name. */
function dotted(key: string, value: unknown): [string, unknown][] {
  const inner = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return [[key, value], ...inner.flatMap(([name, held]) => dotted(`${key}.${name}`, held))];
}

const NESTED_NAMES = new Set(['openinference', 'gen_ai', 'input', 'output', 'llm', 'tool', 'retrieval', 'reranker']);

function withDottedNames(attributes: Fields): Fields {
  const nested = Object.entries(attributes).filter(([key]) => NESTED_NAMES.has(key));
  return { ...Object.fromEntries(nested.flatMap(([key, value]) => dotted(key, value))), ...attributes };
}

function listedSpan(span: Fields): Partial<Span> {
  const ids = { ...span, ...fieldsOf(span.context) };
  const parent = fieldsOf(span.parent ?? span.parentSpanContext);
  const status = fieldsOf(span.status);
  const attributes = withDottedNames(attributesOf(span.attributes ?? span.tags));
  // Phoenix lifts this attribute out of the rest.
  if (/^(TOOL|LLM|RETRIEVER|RERANKER)$/.test(stringOf(span.span_kind) ?? ''))
    attributes['openinference.span.kind'] ??= span.span_kind;
  const events = eventsOf(span.events);
  const start = epochMs(span.start_time ?? span.startTime ?? span.timestamp) ?? 0;
  // Zipkin has no status: any `error` tag, even an empty one, marks a failure.
  const tagged = 'error' in fieldsOf(span.tags) && String(attributes.error) !== 'false' ? 'error' : undefined;
  const code =
    status.status_code ?? status.code ?? span.status_code ?? attributes['otel.status_code'] ?? span.status ?? tagged;
  return {
    traceId: integerOrHexId(ids.trace_id ?? ids.traceId, 16),
    id: integerOrHexId(ids.span_id ?? ids.spanId ?? ids.id, 8),
    parentId: integerOrHexId(
      parent.span_id ?? parent.spanId ?? span.parent_id ?? span.parent_span_id ?? span.parentId ?? span.parentSpanId,
      8,
    ),
    name: stringOf(span.name),
    start,
    end: epochMs(span.end_time ?? span.endTime) ?? start + (numberOf(span.duration) ?? 0) / 1000,
    attributes: withEventContent(attributes, events),
    error: spanError(code, status.description ?? status.message ?? span.status_message ?? attributes.error, [
      ...events.map((event) => event.attributes),
      attributes,
    ]),
  };
}

export function isSpan(value: unknown): boolean {
  const span = fieldsOf(value);
  const hasIds =
    ['spanId', 'spanID', 'span_id'].some((key) => key in span || key in fieldsOf(span.context)) ||
    ('traceId' in span && 'id' in span);
  const hasOwnKey = ['startTimeUnixNano', 'start_time_unix_nano', 'operationName', 'spanID'].some((key) => key in span);
  // Zipkin leaves out a name that it does not know.
  const isZipkins = 'traceId' in span && 'timestamp' in span && ('tags' in span || 'localEndpoint' in span);
  return hasOwnKey || (hasIds && ('name' in span || isZipkins));
}

/** Undefined where it lacks an id. */
export function exportedSpan(value: unknown): Span | undefined {
  const fields = fieldsOf(value);
  if ('startTimeUnixNano' in fields || 'start_time_unix_nano' in fields) return otlpSpan(fields);
  const {
    traceId,
    id,
    parentId,
    name = 'unnamed',
    start = 0,
    end = start,
    attributes = {},
    error,
  } = 'spanID' in fields ? jaegerSpan(fields) : listedSpan(fields);
  return traceId && id ? { traceId, id, parentId, name, start, end, attributes, error } : undefined;
}
