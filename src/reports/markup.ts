import { safeText } from '../base/safe-text.ts';

/** HTML or XML that is already safe. Only the `markup` tag and our own static files make it. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'number') return String(content);
  if (typeof content !== 'string') return content ? content.map(sourceOf).join('') : '';
  // XML 1.0 forbids U+FFFE and U+FFFF even as references.
  return safeText(content).replace(/[&<>"'\ufffe\uffff]/g, (sign) => ENTITIES[sign] ?? '\ufffd');
}

/** A template in which every value is escaped, unless it is itself markup. Lists are joined, and nothing is nothing. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((source, part, at) => source + sourceOf(values[at - 1]) + part));
}
