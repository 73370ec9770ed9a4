import { InputError } from '../../base/errors.ts';
import { nearestName } from '../../base/nearest-name.ts';
import { withVariables } from '../config/variables.ts';
import type { OutgoingMessage } from '../connection.ts';

type Fill = (message: OutgoingMessage) => unknown;

const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/;

export function chatMessages({ history, text }: Pick<OutgoingMessage, 'history' | 'text'>): object[] {
  const earlier = history.map((turn) => ({ role: turn.role === 'agent' ? 'assistant' : 'user', content: turn.text }));
  return [...earlier, { role: 'user', content: text }];
}

const VALUES: Record<string, Fill> = {
  message: ({ text }) => text,
  messages: chatMessages,
  history: (message) => chatMessages(message).slice(0, -1),
  conversation_id: ({ previous, contextId }) => previous?.contextId ?? contextId,
  message_id: ({ messageId }) => messageId,
  customer: ({ customer }) => customer,
};

function placeholder(name: string): Fill {
  const fill = Object.hasOwn(VALUES, name) ? VALUES[name] : undefined;
  if (fill) return fill;
  const nearest = nearestName(name, Object.keys(VALUES));
  throw new InputError(
    `"request" in agents.yaml has an unknown placeholder {{${name}}}.`,
    nearest ? `Did you mean {{${nearest}}}?` : `The placeholders are ${Object.keys(VALUES).join(', ')}.`,
  );
}

function compileText(template: string, key: string): Fill {
  const pieces = template.split(PLACEHOLDER).map((piece, index): Fill => {
    if (index % 2 === 1) return placeholder(piece);
    const fixed = withVariables(piece, key);
    return () => fixed;
  });
  // A placeholder that stands alone keeps its type, so that {{messages}} is a list.
  if (pieces[1] && template.replace(PLACEHOLDER, '') === '') return pieces[1];
  const asText = (value: unknown = ''): string => (typeof value === 'string' ? value : JSON.stringify(value));
  return (message) => pieces.map((fill) => asText(fill(message))).join('');
}

/** Makes a request's body from its template. Values go into the JSON as data, and are never read as a template. */
export function compileTemplate(template: unknown, key: string = 'request'): Fill {
  if (typeof template === 'string') return compileText(template, key);
  if (typeof template !== 'object' || template === null) return () => template;
  const fields = Object.entries(template).map(
    ([name, item]) => [name, compileTemplate(item, `${key}.${name}`)] as const,
  );
  if (Array.isArray(template)) return (message) => fields.map(([, fill]) => fill(message));
  return (message) => Object.fromEntries(fields.map(([name, fill]) => [name, fill(message)]));
}
