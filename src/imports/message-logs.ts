// Logs of OpenAI- and Anthropic-style messages: a conversation a record, or a message a record.
import { UNSLICED } from '../cases/case.ts';
import { contentIds, sliceName } from '../cases/case-columns.ts';
import { statedError } from '../cases/recorded.ts';
import { type Fields, fieldsOf, isFields, listOf, numberOf, stringOf } from '../traces/json-values.ts';
import { contentText, messageOf } from '../traces/messages.ts';
import { conversationOf, policyStep } from './conversation.ts';
import type { JsonRecord } from './json-records.ts';
import type { RecordFormat, Recording } from './recording.ts';

const requestOf = (log: Fields): Fields => fieldsOf(log.request ?? log.body ?? log.params ?? log);

function askedOf(log: Fields): unknown[] {
  const { messages, contents, conversation, input } = requestOf(log);
  const isResponsesCall = typeof input === 'string' && answeredOf(log).some((item) => isFields(item) && 'type' in item);
  if (isResponsesCall) return [{ role: 'user', content: input }];
  // Gemini takes a turn with no role to be the user's.
  const turns = listOf(contents).map((turn) =>
    'parts' in fieldsOf(turn) ? { role: 'user', ...fieldsOf(turn) } : turn,
  );
  return listOf(messages ?? (contents ? turns : undefined) ?? conversation ?? input);
}

/** The messages of the response, where the log keeps it beside the request. */
function answeredOf(log: Fields): unknown[] {
  const given = log.response ?? log.reply ?? log.completion ?? log.output;
  if (typeof given === 'string') return [{ role: 'assistant', content: given }];
  if (Array.isArray(given)) return given;
  const response = fieldsOf(fieldsOf(given).body ?? given ?? log);
  const { choices, candidates, output, usage, model } = response;
  const { message = response, content } = fieldsOf(listOf(choices ?? candidates)[0]);
  const answer = fieldsOf(content ?? message);
  return Array.isArray(output) ? output : 'role' in answer ? [{ usage, model, ...answer }] : [];
}

function errorOf({ error, response }: Fields): string | undefined {
  return statedError(error ?? fieldsOf(fieldsOf(response).body ?? response).error);
}

function recordingOf(
  log: Fields,
  listed: unknown[],
  record: JsonRecord,
  idFor: (content: unknown) => string,
): Recording {
  const { prompt, steps, ...said } = conversationOf(listed, record);
  const { system, instructions, systemInstruction, system_instruction } = requestOf(log);
  const given = system ?? instructions ?? systemInstruction ?? system_instruction;
  const policy = contentText(fieldsOf(given).parts ?? given);
  const id =
    stringOf(log.case_id ?? log.id ?? log.conversation_id ?? log.session_id ?? log.custom_id) ??
    idFor(prompt.normalize());
  const trial = numberOf(log.trial);
  return {
    case: { id, prompt, slice: sliceName(stringOf(log.intent ?? fieldsOf(log.metadata).intent) ?? UNSLICED) },
    trial: trial !== undefined && Number.isSafeInteger(trial) && trial >= 0 ? trial : undefined,
    steps: policy ? [policyStep(policy), ...steps] : steps,
    ...said,
  };
}

function* conversations(records: Iterable<JsonRecord>): Generator<Recording> {
  const idFor = contentIds();
  for (const record of records) {
    const log = fieldsOf(record.value);
    const listed = [...askedOf(log), ...answeredOf(log)];
    const recording = recordingOf(log, listed, record, idFor);
    // The agent's words in an earlier turn are no reply to a call that failed.
    const last = messageOf(listed.at(-1));
    const error = last?.role === 'assistant' && last.text !== '' ? undefined : errorOf(log);
    yield error === undefined ? recording : { ...recording, reply: undefined, error };
  }
}

export const CONVERSATIONS: RecordFormat = {
  noun: 'a conversation',
  recognises(value) {
    const log = fieldsOf(value);
    if ('prompt' in log && 'reply' in log) return false;
    return Array.isArray(log.messages) || askedOf(log).some((message) => messageOf(message) !== undefined);
  },
  read: (records) => ({ trials: conversations(records()) }),
};

const unwrapped = (value: unknown): Fields =>
  isFields(fieldsOf(value).message) ? fieldsOf(fieldsOf(value).message) : fieldsOf(value);

/** Messages belong together when they stand in one list, and name the same conversation or none. */
function* gathered(records: Iterable<JsonRecord>): Generator<Recording> {
  const idFor = contentIds();
  const open = new Map<string | undefined, { first: JsonRecord; listed: unknown[] }>();
  function* finish(): Generator<Recording> {
    for (const [id, { first, listed }] of open) yield recordingOf({ id }, listed, first, idFor);
    open.clear();
  }
  let list: unknown;
  for (const record of records) {
    if (record.list !== list) yield* finish();
    list = record.list;
    const { conversation_id, session_id, sessionId, thread_id } = fieldsOf(record.value);
    const id = stringOf(conversation_id ?? session_id ?? sessionId ?? thread_id);
    const message = unwrapped(record.value);
    if (open.get(id)?.listed.push(message) === undefined) open.set(id, { first: record, listed: [message] });
  }
  yield* finish();
}

export const MESSAGES: RecordFormat = {
  noun: 'a chat message',
  recognises(value) {
    const fields = unwrapped(value);
    const message = messageOf(fields);
    if (message === undefined) return fields.type === 'reasoning' && 'summary' in fields;
    // LangChain keeps a message's fields one level down.
    const hasBody =
      'parts' in fields || [fields, fields.data, fields.kwargs].some((held) => 'content' in fieldsOf(held));
    return hasBody || message.calls.length + message.answers.length > 0;
  },
  read: (records) => ({ trials: gathered(records()) }),
};
