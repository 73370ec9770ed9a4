import { fieldsOf, isFields, textOf } from '../json-values.ts';
import { messagesIn } from '../messages.ts';
import { inputOf, kindOf, outputOf } from './attributes.ts';
import type { Span } from './span.ts';

const QUESTION_KEYS = [
  'prompt',
  'query',
  'question',
  'input',
  'user_input',
  'message',
  'user_message',
  'text',
  'ticket',
  'task',
  'request',
];
const ANSWER_KEYS = ['output', 'answer', 'response', 'reply', 'result', 'final_output', 'text', 'content'];

function wordsIn(value: unknown, role: 'user' | 'assistant', keys: readonly string[]): string | undefined {
  if (typeof value === 'string') return value || undefined;
  const said = messagesIn(value).findLast((message) => message.role === role && message.text !== '');
  if (said || !isFields(value)) return said?.text;
  const only = Object.keys(value).length === 1 ? Object.values(value) : [];
  return [...keys.map((key) => value[key]), ...only].map((inner) => wordsIn(inner, role, keys)).find(Boolean);
}

/** The user's last words in a span's input. */
export const askedIn = (input: unknown): string | undefined => wordsIn(input, 'user', QUESTION_KEYS);

const speaks = (span: Span): boolean => ['framework', 'model'].includes(kindOf(span));

const hasContent = (value: unknown): boolean =>
  value !== undefined && !(isFields(value) && Object.keys(value).length === 0);

/** The inputs of the agent and its models, outermost first. `spans` are in tree order. */
export function* inputsOf(spans: readonly Span[]): Generator {
  for (const span of spans) {
    const input = speaks(span) ? inputOf(span) : undefined;
    if (hasContent(input)) yield input;
  }
}

/** What the user asked, as the outermost span that knows has it. */
export function promptOf(spans: readonly Span[]): string | undefined {
  for (const input of inputsOf(spans)) {
    const asked = askedIn(input);
    if (asked !== undefined) return asked;
  }
  return undefined;
}

/** What the agent answered: the output of the span that ended last among those that have one. */
export function replyOf(spans: readonly Span[]): string | undefined {
  for (const span of spans.filter(speaks).sort((a, b) => b.end - a.end)) {
    const output = outputOf(span);
    const words = wordsIn(output, 'assistant', ANSWER_KEYS);
    if (words !== undefined) return words;
    const isStructuredAnswer = span.parentId === undefined && hasContent(output) && !('messages' in fieldsOf(output));
    if (isStructuredAnswer && messagesIn(output).length === 0) return textOf(output);
  }
  return undefined;
}
