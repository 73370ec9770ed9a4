import { type Fields, fieldsOf, isFields, listOf, stringOf } from './json-values.ts';
import { type Message, toolAnswer, toolRequest, toolTraffic } from './messages.ts';
import { ToolCalls } from './tool-calls.ts';
import type { Step } from './trace.ts';

/** An A2A data part, as plain JSON. */
export interface DataPart {
  data: unknown;
  metadata?: unknown;
}

// ADK marks a part with `adk_type`, and kagent with `kagent_type`.
const markOf = (metadata: unknown): unknown =>
  Object.entries(fieldsOf(metadata)).find(([key]) => /(^|_)type$/.test(key))?.[1];

function trafficOf(data: Fields, mark: unknown): Pick<Message, 'calls' | 'answers'> {
  const named = stringOf(data.name) !== undefined;
  if (mark === 'function_response' || (named && 'response' in data && 'id' in data))
    return { calls: [], answers: [toolAnswer(data)] };
  if (mark === 'function_call' || (named && isFields(data.args))) return { calls: [toolRequest(data)], answers: [] };
  if (mark === 'executable_code')
    return { calls: [{ callId: undefined, name: 'code_execution', arguments: data }], answers: [] };
  const listed = listOf(data.tool_calls).map((call) => toolRequest(fieldsOf(call)));
  if (listed.length > 0) return { calls: listed, answers: [] };
  return data.role === 'tool' ? { calls: [], answers: [toolAnswer(data)] } : toolTraffic(data);
}

/** The tool calls among a reply's data parts. A call that comes twice, in a status update and in the history, counts once. */
export function inBandSteps(dataParts: readonly DataPart[]): Step[] {
  const steps: Step[] = [];
  const tools = new ToolCalls();
  const seen = new Set<string>();
  const isNew = (kind: string, { callId, name }: { callId?: string; name?: string }): boolean =>
    callId === undefined || seen.size < seen.add(`${kind} ${callId} ${name}`).size;
  const nextId = (): string => `in-band-${steps.length}`;
  for (const { data, metadata } of dataParts) {
    const { calls, answers } = trafficOf(fieldsOf(data), markOf(metadata));
    for (const call of calls) if (isNew('call', call)) steps.push(tools.called(call, nextId()));
    for (const answer of answers) {
      const uncalled = isNew('answer', answer) && tools.answered(answer, nextId());
      if (uncalled) steps.push(uncalled);
    }
  }
  return steps;
}
