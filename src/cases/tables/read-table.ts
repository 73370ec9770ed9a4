import { InputError } from '../../base/errors.ts';
import { type Layout, type TableShape, knownNames, layoutOf } from './columns.ts';
import { delimitedRows, findHeader } from './delimited-rows.ts';
import { jsonRows } from './json-rows.ts';
import { Row, isBlank } from './row.ts';
import { type RawRow, faultAt, tableFormat } from './source.ts';
import { yamlRows } from './yaml-rows.ts';

const ROW_LIMIT = 1_000_000;
const NESTING_LIMIT = 50;

function rawRows<Column extends string>(path: string, shape: TableShape<Column>): Iterable<RawRow> {
  const format = tableFormat(path);
  if (format === 'json') return jsonRows(path);
  if (format === 'yaml') return yamlRows(path);
  const header = findHeader(path, knownNames(shape));
  if (!header) return [];
  layoutOf(shape, header.names, path, header.line);
  return delimitedRows(path, header);
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeper(inner, levels - 1));
}

/** The rows of a JSONL, JSON, YAML, CSV or TSV file, one at a time. Blank rows are skipped. There may be none. */
export function* tableRows<Column extends string>(path: string, shape: TableShape<Column>): Generator<Row<Column>> {
  const layouts = new Map<string, Layout<Column>>();
  let rows = 0;
  for (const raw of rawRows(path, shape)) {
    if (raw.values.every(isBlank)) continue;
    if (++rows > ROW_LIMIT) throw new InputError(`${path} has over a million rows.`, 'Split it into smaller files.');
    if (nestsDeeper(raw.values, NESTING_LIMIT)) {
      throw faultAt(path, raw.line, `this row is nested over ${NESTING_LIMIT} levels deep.`, 'Flatten it.');
    }
    const signature = raw.names.join('\n');
    const layout = layouts.get(signature) ?? layoutOf(shape, raw.names, path, raw.line);
    layouts.set(signature, layout);
    yield new Row(path, raw, layout);
  }
}

/** `tableRows`, refusing a table with no rows. */
export function* readTable<Column extends string>(path: string, shape: TableShape<Column>): Generator<Row<Column>> {
  let empty = true;
  for (const row of tableRows(path, shape)) {
    empty = false;
    yield row;
  }
  if (empty) throw new InputError(`${path} holds no ${shape.rows}.`, `Add rows with ${shape.required.join(', ')}.`);
}
