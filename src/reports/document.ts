// A report's prose and tables, apart from any markup. Every string here is plain text, which only a renderer escapes.

export type Inline = string | { code: string } | { strong: string };
export type Text = Inline | readonly Inline[];

export type Block =
  | { kind: 'heading'; level: 1 | 2 | 3; text: string }
  | { kind: 'paragraph'; text: Text }
  | { kind: 'list'; items: readonly Text[] }
  | { kind: 'checklist'; items: readonly { done: boolean; text: Text }[] }
  | { kind: 'table'; headings: readonly string[]; rows: readonly (readonly Text[])[] }
  | { kind: 'quote'; speaker: string; text: string }
  | { kind: 'commands'; lines: readonly string[] };

export const heading = (level: 1 | 2 | 3, text: string): Block => ({ kind: 'heading', level, text });
export const paragraph = (...text: Inline[]): Block => ({ kind: 'paragraph', text });
export const list = (items: readonly Text[]): Block => ({ kind: 'list', items });
export const quote = (speaker: string, text: string): Block => ({ kind: 'quote', speaker, text });
export const commands = (...lines: string[]): Block => ({ kind: 'commands', lines });
export const table = (headings: readonly string[], rows: readonly (readonly Text[])[]): Block => ({
  kind: 'table',
  headings,
  rows,
});

/** A heading with its blocks, or nothing where there are none. */
export function section(title: string, blocks: readonly Block[], level: 2 | 3 = 2): Block[] {
  return blocks.length > 0 ? [heading(level, title), ...blocks] : [];
}

export function inlinesOf(text: Text): readonly Inline[] {
  return typeof text === 'string' || 'code' in text || 'strong' in text ? [text] : text;
}

/** The start of a long text, with a mark where it was cut. */
export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).toWellFormed()}… [${text.length - most} more characters]` : text;
}
