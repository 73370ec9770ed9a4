// The rules by which the real APIs refuse a request. Each check throws the message that a 400 would carry.

export class BadRequest extends Error {}

function must(condition, message) {
  if (!condition) throw new BadRequest(message);
}

function onlyFields(object, allowed, place = '') {
  for (const field of Object.keys(object)) {
    must(allowed.includes(field), `${place}${field}: Extra inputs are not permitted`);
  }
}

function* subschemas(schema) {
  yield schema;
  const children = [schema.properties, schema.$defs, schema.anyOf].flatMap((group) => Object.values(group ?? {}));
  for (const child of [...children, ...(schema.items ? [schema.items] : [])]) yield* subschemas(child);
}

const NAME = /^[\w-]{1,64}$/;
const UNSUPPORTED_BY_ANTHROPIC = ['minimum', 'maximum', 'minLength', 'maxLength', 'maxItems'];

export const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

function checkAnthropicTurn(message, before, at) {
  must(['user', 'assistant'].includes(message.role), `messages.${at}.role: Input should be 'user' or 'assistant'`);
  onlyFields(message, ['role', 'content'], `messages.${at}.`);
  const blocks = blocksOf(message);
  must(blocks?.length > 0, `messages.${at}: all messages must have non-empty content`);
  for (const { type, text } of blocks) {
    must(type !== 'text' || text.trim() !== '', 'messages: text content blocks must be non-empty');
    must(type !== 'text' || text.isWellFormed(), 'The request body is not valid JSON: no low surrogate in string');
    must(type !== 'tool_use' || message.role === 'assistant', '`tool_use` blocks can only be in `assistant` messages');
    must(type !== 'tool_result' || message.role === 'user', '`tool_result` blocks can only be in `user` messages');
  }
  const asked = (before ? blocksOf(before) : []).filter(({ type }) => type === 'tool_use').map(({ id }) => id);
  const leading = blocks.slice(0, asked.length).map((block) => block.tool_use_id);
  must(
    asked.every((id) => leading.includes(id)),
    `messages.${at}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after`,
  );
  must(
    blocks.slice(asked.length).every(({ type }) => type !== 'tool_result'),
    `messages.${at}: unexpected \`tool_use_id\` found in \`tool_result\` blocks`,
  );
}

export function checkAnthropicRequest(body) {
  onlyFields(body, ['model', 'max_tokens', 'system', 'messages', 'tools', 'tool_choice', 'output_config']);
  must(Number.isInteger(body.max_tokens) && body.max_tokens > 0, 'max_tokens: Field required');
  must(body.messages?.length > 0, 'messages: at least one message is required');
  body.messages.forEach((message, at) => checkAnthropicTurn(message, body.messages[at - 1], at));
  must(body.messages.at(-1).role === 'user', 'The conversation must end with a user message.');
  for (const tool of body.tools ?? []) {
    onlyFields(tool, ['name', 'description', 'input_schema', 'cache_control', 'strict'], 'tools.');
    must(NAME.test(tool.name), 'tools.name: String should match pattern');
    must(tool.input_schema?.type === 'object', "tools.input_schema.type: Input should be 'object'");
  }
  const format = body.output_config?.format;
  if (format === undefined) return;
  onlyFields(format, ['type', 'schema'], 'output_config.format.');
  must(format.type === 'json_schema', "output_config.format.type: Input should be 'json_schema'");
  for (const schema of subschemas(format.schema)) {
    must(schema.type !== 'object' || schema.additionalProperties === false, "'additionalProperties' must be false");
    for (const keyword of UNSUPPORTED_BY_ANTHROPIC) must(!(keyword in schema), `'${keyword}' is not supported`);
  }
}

export function checkBatchRequest({ requests }) {
  must(requests?.length > 0 && requests.length <= 100_000, 'requests: a batch holds 1 to 100,000 requests');
  must(new Set(requests.map((request) => request.custom_id)).size === requests.length, 'custom_id must be unique');
  for (const { custom_id, params } of requests) {
    must(NAME.test(custom_id), 'custom_id: String should match pattern');
    checkAnthropicRequest(params);
  }
}

export function checkOpenAiRequest(body) {
  const limits = ['max_tokens', 'max_completion_tokens'];
  onlyFields(body, ['model', 'messages', 'temperature', 'tools', 'tool_choice', 'response_format', ...limits]);
  must(body.messages?.length > 0, "'messages' must not be empty");
  must(body.tools === undefined || body.tools.length > 0, "Invalid 'tools': empty array");
  for (const tool of body.tools ?? []) must(tool.type === 'function' && NAME.test(tool.function?.name), 'Invalid tool');
  let unanswered = new Set();
  for (const message of [...body.messages, { role: 'user', content: '' }]) {
    if (message.role === 'tool') {
      must(unanswered.delete(message.tool_call_id), "A 'tool' message must answer a preceding message's 'tool_calls'");
      continue;
    }
    must(['system', 'user', 'assistant'].includes(message.role), `Invalid role: ${message.role}`);
    must(typeof message.content === 'string' || message.tool_calls, "Invalid value for 'content'");
    must(unanswered.size === 0, "A message with 'tool_calls' must be followed by a 'tool' message for each");
    unanswered = new Set(message.tool_calls?.map(({ id }) => id));
  }
  const format = body.response_format?.json_schema;
  if (!format?.strict) return;
  must(NAME.test(format.name) && format.schema.type === 'object', "The schema must be named, and of type 'object'");
  for (const { type, properties, required, additionalProperties } of subschemas(format.schema)) {
    if (type !== 'object') continue;
    must(additionalProperties === false, "'additionalProperties' is required to be supplied and to be false");
    for (const key of Object.keys(properties ?? {})) must(required?.includes(key), `'required' must include '${key}'`);
  }
}
