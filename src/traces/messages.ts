// One reading of the chat messages of OpenAI (Chat Completions and Responses), Anthropic, Gemini, LangChain and
// OpenTelemetry's GenAI conventions.
import { type Fields, decoded, fieldsOf, isFields, listOf, stringOf } from './json-values.ts';
import { toolError } from './tool-result.ts';

export interface ToolRequest {
  callId: string | undefined;
  name: string;
  arguments: unknown;
}

export interface ToolAnswer {
  callId: string | undefined;
  name: string | undefined;
  result: unknown;
  error: string | undefined;
}

export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string;
  calls: ToolRequest[];
  answers: ToolAnswer[];
}

const ROLES = new Map<unknown, Message['role']>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['human', 'user'],
  ['assistant', 'assistant'],
  ['agent', 'assistant'],
  ['model', 'assistant'],
  ['ai', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
]);
const CALL_TYPE = /(_call|tool_use|-call)$/;
const ANSWER_TYPE = /(_call_output|tool_result|_call_response|-result)$/;
const TEXT_TYPE = /^((input_|output_)?text|refusal)$/;

function partText(part: unknown): string | undefined {
  if (!isFields(part)) return stringOf(part);
  if (part.thought === true || !TEXT_TYPE.test(stringOf(part.type) ?? 'text')) return undefined;
  return stringOf(part.text) ?? stringOf(fieldsOf(part.text).value) ?? stringOf(part.content) ?? stringOf(part.refusal);
}

export function contentText(content: unknown): string {
  return (Array.isArray(content) ? content : [content]).flatMap((part) => partText(part) ?? []).join('\n');
}

export function toolRequest(call: Fields): ToolRequest {
  const { name, toolName, arguments: given, args, input, action } = fieldsOf(call.function ?? call.custom ?? call);
  // A provider's own tools, such as `web_search_call`, are named by their type.
  const builtIn = /^(?!function|tool)(.+)_call$/.exec(stringOf(call.type) ?? '')?.[1];
  return {
    callId: stringOf(call.call_id ?? call.id ?? call.toolCallId ?? call.toolUseId),
    name: stringOf(name ?? toolName) ?? builtIn ?? 'unnamed',
    arguments: decoded(given ?? args ?? input ?? action),
  };
}

const isTextPart = (part: unknown): boolean =>
  fieldsOf(part).type === 'text' || Object.keys(fieldsOf(part)).join() === 'text';

/** A tool's result, out of the text parts that may wrap it. */
export function plainResult(given: unknown): unknown {
  return decoded(Array.isArray(given) && given.length > 0 && given.every(isTextPart) ? contentText(given) : given);
}

export function toolAnswer(answer: Fields): ToolAnswer {
  const given = answer.content ?? answer.output ?? answer.response ?? answer.result;
  const result = plainResult(given);
  const flagged = answer.is_error === true || answer.error === true || answer.status === 'error';
  return {
    callId: stringOf(
      answer.tool_call_id ?? answer.tool_use_id ?? answer.call_id ?? answer.toolCallId ?? answer.toolUseId ?? answer.id,
    ),
    name: stringOf(answer.name ?? answer.toolName),
    result,
    error: toolError(result, flagged),
  };
}

/** The tool call or result that one part of a message holds. */
export function toolTraffic(part: unknown): Pick<Message, 'calls' | 'answers'> {
  const fields = fieldsOf(part);
  const type = stringOf(fields.type) ?? '';
  const call = CALL_TYPE.test(type) ? fields : (fields.function_call ?? fields.functionCall ?? fields.toolUse);
  const answer = ANSWER_TYPE.test(type)
    ? fields
    : (fields.function_response ?? fields.functionResponse ?? fields.toolResult);
  return { calls: isFields(call) ? [toolRequest(call)] : [], answers: isFields(answer) ? [toolAnswer(answer)] : [] };
}

function withParts(role: Message['role'], fields: Fields): Message {
  const content = fields.content ?? fields.parts ?? fields.refusal;
  const traffic = [...listOf(content), fields].map(toolTraffic);
  const answers = traffic.flatMap((found) => found.answers);
  if (role === 'tool') {
    const batch = listOf(fields.tool_messages).map((inner) => toolAnswer(fieldsOf(inner)));
    const found = [...answers, ...batch];
    return { role, text: '', calls: [], answers: found.length > 0 ? found : [toolAnswer({ ...fields, content })] };
  }
  const listed = listOf(fields.tool_calls).map((call) => toolRequest(fieldsOf(call)));
  const calls = listed.length > 0 ? listed : traffic.flatMap((found) => found.calls);
  return { role, text: contentText(content), calls, answers };
}

/** Undefined where the value is no message. */
export function messageOf(value: unknown): Message | undefined {
  const outer = fieldsOf(value);
  const fields = outer.lc === undefined ? outer : fieldsOf(outer.kwargs);
  // LangChain's serialised messages may say what they are only by their class, as `AIMessage` does.
  const ofClass = /^(\w+?)Message(Chunk)?$/.exec(stringOf(listOf(outer.id).at(-1)) ?? '')?.[1];
  const role = ROLES.get(
    stringOf(fields.role ?? ofClass ?? fields.type)
      ?.trim()
      .toLowerCase(),
  );
  if (role) return withParts(role, fields.role === undefined && isFields(fields.data) ? fields.data : fields);
  // The Responses API lists calls and their outputs beside the messages.
  const { calls, answers } = toolTraffic(fields);
  if (calls.length + answers.length === 0) return undefined;
  // A provider's own tool has no separate output, so its call says how it went.
  const failed = calls.length > 0 && (Boolean(fields.error) || fields.status === 'failed');
  if (failed || fields.type === 'mcp_call')
    answers.push(toolAnswer({ ...fields, output: fields.output ?? fields.error, error: failed }));
  return { role: calls.length > 0 ? 'assistant' : 'tool', text: '', calls, answers };
}

const ENVELOPES = [
  'messages',
  'contents',
  'choices',
  'candidates',
  'generations',
  'message',
  'content',
  'output',
  'input',
  'request',
];

/** The messages in a request, a response or a plain list. */
export function messagesIn(value: unknown): Message[] {
  if (Array.isArray(value)) return value.flatMap(messagesIn);
  if (!isFields(value)) return [];
  const message = messageOf(value);
  if (message) return [message];
  for (const key of ENVELOPES) {
    const messages = messagesIn(value[key]);
    if (messages.length > 0) return messages;
  }
  return [];
}

export function describeMessage({ text, calls, answers }: Message): string {
  const called = calls.map((call) => `→ ${call.name}(${JSON.stringify(call.arguments) ?? ''})`);
  const answered = answers.map(({ result }) => (typeof result === 'string' ? result : JSON.stringify(result)));
  return [text, ...called, ...answered].filter(Boolean).join('\n');
}
