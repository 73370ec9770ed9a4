import {
  type Attributes,
  type Context,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  defaultTextMapGetter,
  trace,
} from '@opentelemetry/api';
import { W3CTraceContextPropagator, hrTime } from '@opentelemetry/core';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { messageOf } from '../base/errors.ts';

export interface RetrievedDocument {
  id: string;
  title: string;
  score: number;
  text: string;
}

/** A tool's answer. A refusal has `ok: false` and a `reason`. */
export type ToolResult = { ok?: boolean; reason?: string } & Record<string, unknown>;

interface ModelStep {
  output: string;
  usage?: { inputTokens: number; outputTokens: number };
}

type Work<Value> = () => Value | Promise<Value>;

/** Records the steps of one turn as spans, under OpenTelemetry's GenAI conventions and OpenInference's. */
export class TurnTrace {
  private readonly tracer: Tracer;
  private readonly parent: Context;

  constructor(tracer: Tracer, parent: Context) {
    this.tracer = tracer;
    this.parent = parent;
  }

  /** Runs a whole turn. Its steps go on the trace that `work` is given. */
  agent(
    name: string,
    conversationId: string,
    input: string,
    work: (steps: TurnTrace) => Promise<string>,
  ): Promise<string> {
    const attributes = {
      ...operation('invoke_agent', 'AGENT'),
      'gen_ai.agent.name': name,
      'gen_ai.conversation.id': conversationId,
      'session.id': conversationId,
      // No span follows this one, so a collector need not wait for more.
      'trustdeck.trace.complete': true,
      'input.value': input,
    };
    return this.span(`invoke_agent ${name}`, attributes, work, (reply) => ({ 'output.value': reply }), SpanKind.SERVER);
  }

  retrieval(query: string, work: Work<RetrievedDocument[]>): Promise<RetrievedDocument[]> {
    const attributes = { ...operation('retrieval', 'RETRIEVER'), 'input.value': query };
    return this.span('retrieval', attributes, work, (documents) =>
      Object.fromEntries(
        documents.flatMap(({ id, title, score, text }, index) =>
          Object.entries({ id, score, content: text, metadata: JSON.stringify({ title }) }).map(([key, value]) => [
            `retrieval.documents.${index}.document.${key}`,
            value,
          ]),
        ),
      ),
    );
  }

  /** Says which policy the model was shown, if any. Neither convention has a name for this. */
  policy(text: string | undefined): void {
    const attributes = {
      'openinference.span.kind': 'GUARDRAIL',
      'trustdeck.policy.in_context': text !== undefined,
      'trustdeck.policy.text': text,
    };
    this.tracer.startSpan('policy', { attributes, startTime: hrTime() }, this.parent).end(hrTime());
  }

  model<Step extends ModelStep>(name: string, input: string, work: Work<Step>): Promise<Step> {
    const attributes = { ...operation('chat', 'LLM'), 'gen_ai.request.model': name, 'input.value': input };
    return this.span(`chat ${name}`, attributes, work, ({ output, usage }) => ({
      'output.value': output,
      'gen_ai.usage.input_tokens': usage?.inputTokens,
      'gen_ai.usage.output_tokens': usage?.outputTokens,
    }));
  }

  tool<Result extends ToolResult>(name: string, args: unknown, work: Work<Result>): Promise<Result> {
    const attributes = {
      ...operation('execute_tool', 'TOOL'),
      'gen_ai.tool.name': name,
      'gen_ai.tool.call.arguments': JSON.stringify(args),
    };
    return this.span(`execute_tool ${name}`, attributes, work, (result) => ({
      'gen_ai.tool.call.result': JSON.stringify(result),
      'error.type': result.ok === false ? (result.reason ?? 'refused') : undefined,
    }));
  }

  private async span<Value>(
    name: string,
    attributes: Attributes,
    work: (steps: TurnTrace) => Value | Promise<Value>,
    describe: (value: Value) => Attributes,
    kind: SpanKind = SpanKind.INTERNAL,
  ): Promise<Value> {
    // The SDK's own start times are whole milliseconds, too coarse to keep quick steps in order.
    const span = this.tracer.startSpan(name, { kind, attributes, startTime: hrTime() }, this.parent);
    try {
      const value = await work(new TurnTrace(this.tracer, trace.setSpan(this.parent, span)));
      const outcome = describe(value);
      const failure = outcome['error.type'];
      span.setAttributes(outcome);
      if (typeof failure === 'string') span.setStatus({ code: SpanStatusCode.ERROR, message: failure });
      return value;
    } catch (error) {
      span.setStatus({ code: SpanStatusCode.ERROR, message: messageOf(error) });
      throw error;
    } finally {
      span.end(hrTime());
    }
  }
}

function operation(name: string, kind: string): Attributes {
  return { 'gen_ai.operation.name': name, 'openinference.span.kind': kind };
}

export interface Telemetry {
  /** Continues the trace that a request's `traceparent` header names, or begins one. */
  traceFor(headers: unknown): TurnTrace;
  /** Sends what is still waiting. */
  close(): Promise<void>;
}

/** Exports over OTLP/HTTP where the standard variables name an endpoint, and nowhere otherwise. */
export function openTelemetry(serviceName: string): Telemetry {
  const wanted = process.env.OTEL_EXPORTER_OTLP_ENDPOINT || process.env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT;
  // The usual five seconds between batches would keep each ticket waiting for its trace.
  const batching = { scheduledDelayMillis: 1, maxQueueSize: 16_384 };
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ 'service.name': serviceName }),
    spanProcessors: wanted ? [new BatchSpanProcessor(new OTLPTraceExporter(), batching)] : [],
  });
  const tracer = provider.getTracer('trustdeck-examples');
  const propagator = new W3CTraceContextPropagator();
  return {
    traceFor: (headers) => new TurnTrace(tracer, propagator.extract(ROOT_CONTEXT, headers, defaultTextMapGetter)),
    close: () => provider.shutdown(),
  };
}
