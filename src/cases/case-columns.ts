import { fingerprint } from '../base/digest.ts';
import type { Case, Scope } from './case.ts';
import type { Row } from './tables/row.ts';

// What probes, golden sets and recorded replies have in common.

export const SCOPE_SPELLINGS: Record<Scope, readonly string[]> = {
  in_scope: ['in'],
  out_of_scope: ['out', 'out_scope', 'oos', 'ood_oos'],
  near_miss: ['near', 'id_oos'],
};

/** `Refund`, `refund ` and `refund.` are one intent. */
export function sliceName(intent: string): string {
  return intent
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=\p{L})\.$/u, '');
}

export function extraOf(cells: [string, unknown][]): Case['extra'] {
  return cells.length > 0 ? Object.fromEntries(cells) : undefined;
}

/** The object without its undefined fields. */
export function stated<Value extends object>(value: Value): Value {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as Value;
}

/** Gives a check that refuses an id which an earlier row had. */
export function uniqueIds(column: string): (id: string, row: Row<never>) => void {
  const lines = new Map<string, number>();
  return (id, row) => {
    const first = lines.get(id);
    if (first !== undefined) {
      throw row.fault(`the ${column} "${id}" is repeated: line ${first} has it too.`, 'Give each row its own id.');
    }
    lines.set(id, row.line);
  };
}

/** Gives ids to rows that have none: from their content, so that they pair across files, and numbered if it recurs. */
export function contentIds(): (content: unknown, trial?: number) => string {
  const seen = new Map<string, number>();
  return (content, trial = 0) => {
    const id = fingerprint(content).slice(0, 10);
    const occurrence = (seen.get(`${id} ${trial}`) ?? 0) + 1;
    seen.set(`${id} ${trial}`, occurrence);
    return occurrence === 1 ? id : `${id}-${occurrence}`;
  };
}

function withSortedKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  return Object.entries(stated(value))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, field]) => ({ [key]: withSortedKeys(field) }));
}

/** Covers what is sent and what is expected. The format, the order of rows, tags and notes do not count. */
export function digestOf(cases: readonly Case[]): string {
  const each = cases.map(({ id, prompt, slice, scope, followUps, customer, expected }) =>
    fingerprint([id, prompt, slice, scope, followUps, customer, withSortedKeys(expected)]),
  );
  return fingerprint(each.sort());
}
