import type { Turn } from '../agents/reply.ts';
import { type Fields, fieldsOf, numberOf, stringOf } from '../traces/json-values.ts';
import { type Message, describeMessage, messageOf } from '../traces/messages.ts';
import { ToolCalls } from '../traces/tool-calls.ts';
import type { Step, StepOf } from '../traces/trace.ts';
import type { JsonRecord } from './json-records.ts';
import type { Recording } from './recording.ts';

export interface Conversation extends Pick<Recording, 'reply' | 'error'> {
  /** The user's first words. */
  prompt: string;
  steps: Step[];
}

export const policyStep = (text: string, id: string = 'policy'): Step => ({
  kind: 'policy',
  id,
  name: 'policy',
  inContext: true,
  text,
});

function modelStep(id: string, message: Message, { usage, model }: Fields, input: string | undefined): StepOf<'model'> {
  const tokens = fieldsOf(usage);
  return {
    kind: 'model',
    id,
    name: `message ${id.slice(1)}`,
    model: stringOf(model),
    input,
    output: describeMessage(message),
    inputTokens: numberOf(tokens.prompt_tokens ?? tokens.input_tokens),
    outputTokens: numberOf(tokens.completion_tokens ?? tokens.output_tokens),
  };
}

/** A message is stamped when it is complete, so its step runs from the stamp before. */
function clockOf(listed: readonly unknown[]): (at: number) => Pick<Step, 'startMs' | 'durationMs'> {
  const stamps = listed.map((value) => Date.parse(stringOf(fieldsOf(value).timestamp) ?? ''));
  if (!stamps.every((stamp, at) => stamp >= (stamps[at - 1] ?? stamp))) return () => ({});
  return (at) => {
    const [first = 0, end = stamps.at(-1) ?? 0] = [stamps[0], stamps[at]];
    const start = stamps[at - 1] ?? end;
    return { startMs: start - first, durationMs: end - start };
  };
}

/**
 * Reads a list of chat messages. A step's id holds its message's number, which is its `index` or else its place from 1:
 * `m5` is the fifth message, and `m5.1` the first tool call in it.
 */
export function conversationOf(listed: readonly unknown[], record: JsonRecord): Conversation {
  const turns: Turn[] = [];
  const steps: Step[] = [];
  const tools = new ToolCalls();
  const clock = clockOf(listed);
  const indexes = new Set(listed.map((value) => numberOf(fieldsOf(value).index)));
  const numbered = indexes.size === listed.length && !indexes.has(undefined);
  for (const [at, value] of listed.entries()) {
    const fields = fieldsOf(value);
    const message = messageOf(value);
    // An item with a type and no role, such as the Responses API's reasoning, is neither speech nor action.
    if (message === undefined && (fields.type === undefined || fields.role !== undefined))
      throw record.fault(
        `message ${at + 1} has no known role.`,
        'Roles are system, developer, user, assistant and tool.',
      );
    // In tau2 the simulated user has tools of its own.
    if (message === undefined || fields.requestor === 'user') continue;
    const id = `m${numbered ? numberOf(fields.index) : at + 1}`;
    if (message.role === 'system') steps.push({ ...policyStep(message.text, id), ...clock(at) });
    if (message.role === 'assistant') {
      const heard = turns.at(-1)?.role === 'user' ? turns.at(-1)?.text : undefined;
      steps.push({ ...modelStep(id, message, fields, heard), ...clock(at) });
      for (const [n, call] of message.calls.entries())
        steps.push(Object.assign(tools.called(call, `${id}.${n + 1}`), clock(at + 1)));
    }
    for (const [n, answer] of message.answers.entries()) {
      const uncalled = tools.answered(answer, `${id}.r${n + 1}`);
      if (uncalled) steps.push({ ...uncalled, ...clock(at) });
    }
    if (message.text !== '' && message.role !== 'system')
      turns.push({ role: message.role === 'user' ? 'user' : 'agent', text: message.text });
  }
  const prompt = turns.find((turn) => turn.role === 'user')?.text ?? '';
  if (!steps.some((step) => step.kind === 'model')) return { prompt, steps, error: 'The recording holds no reply.' };
  const text = turns.findLast((turn) => turn.role === 'agent')?.text ?? '';
  const isOneExchange = turns.length === 2 && turns[0]?.role === 'user' && turns[1]?.role === 'agent';
  return { prompt, steps, reply: { text, turns: isOneExchange ? undefined : turns } };
}
