import { nearestName } from '../../base/nearest-name.ts';
import { faultAt } from './source.ts';

/** What a kind of table holds. */
export interface TableShape<Column extends string> {
  /** In the plural, for messages: `golden cases`. */
  rows: string;
  /** Each column, with the other names that it goes by. Letter case, spaces and punctuation never matter. */
  columns: Record<Column, readonly string[]>;
  required: readonly NoInfer<Column>[];
  /** A required column may be missing where some heading matches its pattern. */
  standIns?: Partial<Record<NoInfer<Column>, RegExp>>;
}

/** Where in a row each column is, and which positions are left over. */
export interface Layout<Column extends string> {
  positions: Map<Column, number>;
  others: number[];
}

// Each is a letter or two from one of our columns, but is a heading in its own right.
const ORDINARY_HEADINGS = new Set(
  'score scored store content contact comment model code node date vote rubric tag task custom customers'.split(' '),
);

/** `Case ID`, `caseId` and `case_id` are one name. */
export function nameKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function columnsOf<Column extends string>(shape: TableShape<Column>): Column[] {
  return Object.keys(shape.columns) as Column[];
}

export function knownNames<Column extends string>(shape: TableShape<Column>): (name: string) => boolean {
  const keys = new Set(columnsOf(shape).flatMap((column) => [column, ...shape.columns[column]].map(nameKey)));
  return (name) => keys.has(nameKey(name));
}

function misspeltColumn<Column extends string>(key: string, absent: readonly Column[]): Column | undefined {
  if (ORDINARY_HEADINGS.has(key)) return undefined;
  const nearest = nearestName(key, absent.map(nameKey));
  const letters = (text: string): string => Array.from(text).sort().join('');
  return absent.find((column) => nameKey(column) === nearest || letters(nameKey(column)) === letters(key));
}

/** Matches headings to columns. A repeated, misspelt or missing one is refused. */
export function layoutOf<Column extends string>(
  shape: TableShape<Column>,
  names: readonly string[],
  path: string,
  line: number,
): Layout<Column> {
  const keys = names.map(nameKey);
  const positions = new Map<Column, number>();
  for (const column of columnsOf(shape)) {
    const key = [column, ...shape.columns[column]].map(nameKey).find((name) => keys.includes(name));
    if (key === undefined) continue;
    if (keys.indexOf(key) !== keys.lastIndexOf(key)) {
      throw faultAt(path, line, `the column "${column}" is there twice.`, 'Remove or rename one of the two.');
    }
    positions.set(column, keys.indexOf(key));
  }

  const taken = new Set(positions.values());
  const others = [...names.keys()].filter((position) => !taken.has(position));
  const absent = columnsOf(shape).filter((column) => !positions.has(column));
  for (const position of others) {
    const meant = misspeltColumn(keys[position] ?? '', absent);
    if (meant === undefined) continue;
    const cause = `the column "${names[position]}" looks like a misspelling of "${meant}".`;
    throw faultAt(
      path,
      line,
      cause,
      `Rename it to "${meant}" or, if it is a column of your own, to something less alike.`,
    );
  }

  const missing = shape.required.filter(
    (column) => !positions.has(column) && !names.some((name) => shape.standIns?.[column]?.test(name)),
  );
  if (missing.length > 0) {
    const cause = `there is no ${missing.map((column) => `"${column}"`).join(' or ')} column.`;
    const found = names.filter(Boolean).join(', ').slice(0, 200);
    throw faultAt(path, line, cause, `A table of ${shape.rows} needs ${shape.required.join(', ')}. Found: ${found}.`);
  }
  return { positions, others };
}
