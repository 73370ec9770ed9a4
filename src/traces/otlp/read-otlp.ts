// OTLP as JSON. The same reader takes its camelCase and snake_case spellings, and ids in hex or base64.
import { type Fields, fieldsOf, isFields, listOf, numberOf, stringOf } from '../json-values.ts';
import { type SpanEvent, withEventContent } from '../spans/events.ts';
import { type Span, hexId, spanError } from '../spans/span.ts';

function plainValue(value: unknown): unknown {
  if (!isFields(value)) return value;
  const list = value.arrayValue ?? value.array_value;
  if (list) return listOf(fieldsOf(list).values).map(plainValue);
  const pairs = value.kvlistValue ?? value.kvlist_value;
  if (pairs) return attributesOf(fieldsOf(pairs).values);
  const integer = value.intValue ?? value.int_value;
  if (integer !== undefined) return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
  return Object.values(value)[0] ?? null;
}

/** Attributes as a plain object, from a list of key-value pairs or from such an object. */
export function attributesOf(given: unknown): Fields {
  if (isFields(given)) return given;
  return Object.fromEntries(
    listOf(given)
      .map(fieldsOf)
      .map(({ key, value }) => [stringOf(key), plainValue(value)]),
  );
}

export const eventsOf = (given: unknown): SpanEvent[] =>
  listOf(given)
    .map(fieldsOf)
    .map(({ name, attributes }) => ({ name, attributes: attributesOf(attributes) }));

const NANOSECONDS_A_MS = 1e6;

/** Undefined where the span lacks an id. */
export function otlpSpan(value: unknown): Span | undefined {
  const span = fieldsOf(value);
  const [traceId, id] = [hexId(span.traceId ?? span.trace_id, 16), hexId(span.spanId ?? span.span_id, 8)];
  if (traceId === undefined || id === undefined) return undefined;
  const start = (numberOf(span.startTimeUnixNano ?? span.start_time_unix_nano) ?? 0) / NANOSECONDS_A_MS;
  const end = (numberOf(span.endTimeUnixNano ?? span.end_time_unix_nano) ?? 0) / NANOSECONDS_A_MS;
  const attributes = attributesOf(span.attributes);
  const events = eventsOf(span.events);
  const { code, message } = fieldsOf(span.status);
  return {
    traceId,
    id,
    parentId: hexId(span.parentSpanId ?? span.parent_span_id, 8),
    name: stringOf(span.name) ?? 'unnamed',
    start,
    end: Math.max(start, end),
    attributes: withEventContent(attributes, events),
    error: spanError(code, message, [...events.map((event) => event.attributes), attributes]),
  };
}

/** The spans of one `ResourceSpans`, with undefined for each that lacks an id. */
export function resourceSpans(value: unknown): (Span | undefined)[] {
  const { scopeSpans, scope_spans, instrumentationLibrarySpans } = fieldsOf(value);
  return listOf(scopeSpans ?? scope_spans ?? instrumentationLibrarySpans).flatMap((scope) =>
    listOf(fieldsOf(scope).spans).map(otlpSpan),
  );
}
