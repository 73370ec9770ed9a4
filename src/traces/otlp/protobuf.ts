import protobuf from 'protobufjs';

// The fields of opentelemetry-proto's trace service that steps are made from. Others are skipped on reading.
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated ResourceSpans resource_spans = 1; }
  message ResourceSpans { repeated ScopeSpans scope_spans = 2; }
  message ScopeSpans { repeated Span spans = 2; }
  message Span {
    bytes trace_id = 1; bytes span_id = 2; bytes parent_span_id = 4; string name = 5;
    fixed64 start_time_unix_nano = 7; fixed64 end_time_unix_nano = 8;
    repeated KeyValue attributes = 9; repeated Event events = 11; Status status = 15;
  }
  message Event { string name = 2; repeated KeyValue attributes = 3; }
  message Status { string message = 2; int32 code = 3; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message AnyValue {
    oneof value {
      string string_value = 1; bool bool_value = 2; int64 int_value = 3; double double_value = 4;
      ArrayValue array_value = 5; KeyValueList kvlist_value = 6; bytes bytes_value = 7;
    }
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }
`);

/** An export request in the shape of its JSON form. */
export function decodeExport(body: Uint8Array): unknown {
  const request = root.lookupType('Request');
  return request.toObject(request.decode(body), { longs: String, bytes: String });
}

/** The body of a refusal. `google.rpc.Status` keeps its message in the same field as a span's status does. */
export function encodeRefusal(message: string): Uint8Array {
  return root.lookupType('Status').encode({ message }).finish();
}
