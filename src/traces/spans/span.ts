import { type Fields, stringOf } from '../json-values.ts';

/** A span of any source. Ids are lower-case hex, and times are milliseconds since the epoch. */
export interface Span {
  traceId: string;
  id: string;
  parentId: string | undefined;
  name: string;
  start: number;
  end: number;
  attributes: Fields;
  error: string | undefined;
  /** The trace's id in the store that it was read from, where that differs. */
  listedAs?: string;
}

/** An id of `bytes` bytes, given in hex or base64. An empty or all-zero id is absent. */
export function hexId(value: unknown, bytes: 8 | 16): string | undefined {
  const text = stringOf(value);
  if (text === undefined) return undefined;
  const isBase64 = text.endsWith('=') && text.length === Math.ceil(bytes / 3) * 4;
  const hex = isBase64 ? Buffer.from(text, 'base64').toString('hex') : text.replace(/^(0x|tr-)/, '').toLowerCase();
  if (/^0+$/.test(hex)) return undefined;
  return /^[\da-f]+$/.test(hex) ? hex.padStart(bytes * 2, '0') : text;
}

/** Why a span failed, from its status or, where that gives no words, from the exception that it recorded. */
export function spanError(code: unknown, message: unknown, details: readonly Fields[]): string | undefined {
  if (code !== 2 && !/error$/i.test(stringOf(code) ?? '')) return undefined;
  const recorded = details.map((fields) => stringOf(fields['exception.message'] ?? fields['error.type']));
  return stringOf(message) ?? recorded.find(Boolean) ?? 'failed';
}

/** Parents before their children, and otherwise by start. Spans whose parents form a loop are cut loose from them. */
export function inTreeOrder(spans: readonly Span[]): Span[] {
  const byId = new Map(spans.map((span) => [span.id, span]));
  const children = new Map<string | undefined, Span[]>();
  for (const span of [...byId.values()].sort((a, b) => b.start - a.start)) {
    const parent = span.parentId !== undefined && byId.has(span.parentId) ? span.parentId : undefined;
    if (children.get(parent)?.push(span) === undefined) children.set(parent, [span]);
  }
  const ordered: Span[] = [];
  const waiting = children.get(undefined) ?? [];
  for (let span = waiting.pop(); span; span = waiting.pop()) {
    ordered.push(span);
    byId.delete(span.id);
    for (const child of children.get(span.id) ?? []) waiting.push(child);
  }
  return [...ordered, ...[...byId.values()].map((span) => ({ ...span, parentId: undefined }))];
}

export const startOf = (spans: readonly Span[]): number =>
  spans.reduce((first, span) => Math.min(first, span.start), Infinity);
