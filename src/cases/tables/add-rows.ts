import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { extname } from 'node:path';
import { isNode, parseAllDocuments, stringify } from 'yaml';
import { type TableShape, knownNames, layoutOf, nameKey } from './columns.ts';
import { findHeader } from './delimited-rows.ts';
import { jsonLayout } from './json-rows.ts';
import { tableFormat } from './source.ts';
import { csvLine } from './write-csv.ts';
import { rowList } from './yaml-rows.ts';

export type NewRow = Record<string, unknown>;

/** A table's text, which is empty where there is no file yet, and the line break that it uses. */
interface Table {
  path: string;
  text: string;
  newline: string;
}

/** Adds `lines` at `offset`, on a line of their own. */
function withLines({ text, newline }: Table, lines: string, offset: number = text.length): string {
  const before = text.slice(0, offset);
  const gap = /(^\ufeff?|[\r\n])$/.test(before.slice(-2)) ? '' : newline;
  return before + gap + lines.replaceAll('\n', newline) + text.slice(offset);
}

/** Adds items to a bracketed list: after its last item if it has one, else after its opening bracket. */
function withItems(table: Table, rows: readonly NewRow[], start: number, lastEnd: number | undefined): string {
  const offset = lastEnd ?? start + 1;
  const items = rows.map((row) => `${table.newline}  ${JSON.stringify(row)}`).join(',');
  return `${table.text.slice(0, offset)}${lastEnd === undefined ? '' : ','}${items}${table.text.slice(offset)}`;
}

function addToJson(table: Table, rows: readonly NewRow[]): string {
  const isNew = table.text.trim() === '';
  if (isNew && extname(table.path).toLowerCase() === '.json')
    return withLines(table, `${JSON.stringify(rows, null, 2)}\n`);
  const layout = isNew ? undefined : jsonLayout(table.path);
  const tree = layout?.kind === 'list' ? parseTree(table.text.replace(/^\ufeff/, ' ')) : undefined;
  const list = tree && findNodeAtLocation(tree, layout?.key ? [layout.key] : []);
  if (!list) return withLines(table, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  const last = list.children?.at(-1);
  return withItems(table, rows, list.offset, last && last.offset + last.length);
}

function addToYaml(table: Table, rows: readonly NewRow[]): string {
  const yaml = (value: unknown): string => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
  const document = parseAllDocuments(table.text).at(-1);
  const list = document && rowList(document);
  if (!list?.range) return withLines(table, document ? rows.map((row) => `---\n${yaml(row)}`).join('') : yaml(rows));
  const [start, end] = list.range;
  const last = list.items.at(-1);
  if (list.flow) return withItems(table, rows, start, isNode(last) ? last.range?.[1] : undefined);
  const indent = / *$/.exec(table.text.slice(0, start).slice(-80))?.[0] ?? '';
  return withLines(table, yaml(rows).replace(/^(?=.)/gm, indent), end);
}

function cellOf(value: unknown): string | number | boolean | undefined {
  if (['string', 'number', 'boolean', 'undefined'].includes(typeof value)) return value as string;
  const isPlainList = Array.isArray(value) && value.every((item) => typeof item === 'string' && !/[|[{]/.test(item));
  return isPlainList ? value.join('|') : JSON.stringify(value);
}

/** Columns that the header lacks are added to its end. The rows above simply have nothing in them. */
function addToDelimited<Column extends string>(
  table: Table,
  shape: TableShape<Column>,
  rows: readonly NewRow[],
): string {
  const { path, text, newline } = table;
  const header = text.trim() === '' ? undefined : findHeader(path, knownNames(shape));
  const delimiter = header?.delimiter ?? (extname(path).toLowerCase() === '.tsv' ? '\t' : ',');
  const keys = header?.names.map(nameKey) ?? [];
  const known = header ? layoutOf(shape, header.names, path, header.line).positions : [];
  for (const [column, position] of known) keys[position] = nameKey(column);

  const headings = new Map(rows.flatMap((row) => Object.keys(row).map((name) => [nameKey(name), name])));
  const added = [...headings].filter(([key]) => !keys.includes(key));
  keys.push(...added.map(([key]) => key));
  const newHeadings = csvLine(
    added.map(([, name]) => name),
    delimiter,
    '',
  );
  const body = rows.map((row) => {
    const cells = new Map(Object.entries(row).map(([name, value]) => [nameKey(name), cellOf(value)]));
    return csvLine(
      keys.map((key) => cells.get(key)),
      delimiter,
      '\n',
    );
  });
  if (!header) return (text === '' ? '\ufeff' : '') + withLines(table, `${newHeadings}\n${body.join('')}`);

  const headerEnd = [...text.matchAll(/\r\n?|\n/g)][header.line - 1]?.index ?? text.length;
  const widened = text.slice(0, headerEnd) + (added.length > 0 ? delimiter + newHeadings : '') + text.slice(headerEnd);
  return withLines({ path, text: widened, newline }, body.join(''));
}

/** The text of the table at `path` with more rows, in its own format. Text is only ever inserted. */
export function withRows<Column extends string>(
  path: string,
  text: string,
  shape: TableShape<Column>,
  rows: readonly NewRow[],
): string {
  const table = { path, text, newline: /\r\n?|\n/.exec(text)?.[0] ?? '\n' };
  const format = tableFormat(path);
  if (format === 'json') return addToJson(table, rows);
  return format === 'yaml' ? addToYaml(table, rows) : addToDelimited(table, shape, rows);
}
