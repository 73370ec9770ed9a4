// Before version 1.37, OpenTelemetry's GenAI conventions put a span's messages in its events, and some SDKs still do.
import { type Fields, decoded, isFields, stringOf } from '../json-values.ts';

export interface SpanEvent {
  name: unknown;
  attributes: Fields;
}

const MESSAGE_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/;

function messageOfEvent(role: string, attributes: Fields): Fields {
  const body = decoded(attributes['gen_ai.event.content']);
  const fields = isFields(body) ? body : attributes;
  const said = decoded(fields.message ?? fields.content);
  if (isFields(said) && ('content' in said || 'tool_calls' in said)) return { role, ...said };
  // Only a list is a message's parts. Other JSON is its text.
  const content = Array.isArray(said) ? said : (fields.message ?? fields.content);
  return { role, id: fields.id, content, tool_calls: decoded(fields.tool_calls) };
}

/** A span's attributes, with the content that its events hold. Its own come first. */
export function withEventContent(attributes: Fields, events: readonly SpanEvent[]): Fields {
  const genAi = events.filter(({ name }) => stringOf(name)?.startsWith('gen_ai.'));
  if (genAi.length === 0) return attributes;
  const given = genAi.flatMap((event) => {
    const role = MESSAGE_EVENT.exec(stringOf(event.name) ?? '')?.[1];
    return role ? [messageOfEvent(role, event.attributes)] : [];
  });
  const chosen = genAi.flatMap((event) =>
    event.name === 'gen_ai.choice' ? [messageOfEvent('assistant', event.attributes)] : [],
  );
  const content =
    attributes['gen_ai.operation.name'] === 'execute_tool'
      ? { 'gen_ai.tool.call.arguments': given[0]?.content, 'gen_ai.tool.call.result': chosen[0]?.content }
      : { 'gen_ai.input.messages': given[0] && given, 'gen_ai.output.messages': chosen[0] && chosen };
  const stated = genAi
    .flatMap((event) => Object.entries(event.attributes))
    .filter(([key]) => key.startsWith('gen_ai.'));
  return { ...content, ...Object.fromEntries(stated), ...attributes };
}
