import Papa from 'papaparse';
import { InputError } from '../../base/errors.ts';
import { type RawRow, checkRowLength, faultAt, opening, textChunks, textLines } from './source.ts';
import { withoutFormulaGuard } from './write-csv.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const TITLE_LINES = 30;

export interface Header {
  line: number;
  delimiter: string;
  names: string[];
}

interface Cells {
  line: number;
  cells: string[];
}

/** The header is the line, and the separator, that give the most known columns. Whatever is above it is a title. */
export function findHeader(path: string, isKnown: (name: string) => boolean): Header | undefined {
  let best: Header | undefined;
  let bestRank = 0;
  for (const [index, text] of opening(path).split('\n', TITLE_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      const names = Papa.parse<string[]>(text, { delimiter }).data[0] ?? [];
      const known = names.filter(isKnown).length;
      const rank = known * 1000 + (known === 0 && best ? 0 : names.filter((name) => name.trim()).length);
      if (rank > bestRank && (rank < 1000 || known > Math.floor(bestRank / 1000) || best?.line === index + 1)) {
        best = { line: index + 1, delimiter, names };
        bestRank = rank;
      }
    }
  }
  return best;
}

export function* delimitedRows(path: string, header: Header): Generator<RawRow> {
  const { names } = header;
  const rows = isLineByLine(path, header) ? tabbedCells(path, header) : quotedCells(path, header);
  for (const { line, cells } of rows) {
    if (cells.every((cell, index) => cell === names[index]) && cells.length === names.length) continue;
    if (cells.slice(names.length).some((cell) => cell.trim())) {
      const cause = `this row has ${cells.length} cells, but the header has ${names.length}.`;
      throw faultAt(path, line, cause, `Put text that holds ${JSON.stringify(header.delimiter)} in double quotes.`);
    }
    yield { line, names, values: cells.map(withoutFormulaGuard) };
  }
}

/** Plain TSV has no quoting, so a quote there must not swallow the rows that follow. */
function isLineByLine(path: string, header: Header): boolean {
  if (header.delimiter !== '\t') return false;
  for (const { line, text } of textLines(path)) {
    if (line > header.line && text.trim() && text.split('\t').length !== header.names.length) return false;
  }
  const line = spanningRow(path, header);
  if (line === undefined) return true;
  const cause = 'a quote opens here and closes on a later line, so these lines may be one row or several.';
  throw faultAt(path, line, cause, 'Save the table as CSV or JSONL, where quotes have one meaning.');
}

/** The line of the first row that spans several, where the file is also well formed if its quotes are quoting. */
function spanningRow(path: string, header: Header): number | undefined {
  let first: number | undefined;
  try {
    for (const { line, cells } of quotedCells(path, header)) {
      if (cells.length > 1 && cells.length !== header.names.length) return undefined;
      if (cells.some((cell) => cell.includes('\n'))) first ??= line;
    }
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  return first;
}

function* tabbedCells(path: string, header: Header): Generator<Cells> {
  const unquoted = (cell: string): string =>
    /^".*"$/s.test(cell) && !cell.slice(1, -1).replaceAll('""', '').includes('"')
      ? cell.slice(1, -1).replaceAll('""', '"')
      : cell;
  for (const { line, text } of textLines(path)) {
    if (line > header.line) yield { line, cells: text.split('\t').map(unquoted) };
  }
}

function* quotedCells(path: string, header: Header): Generator<Cells> {
  const parser = new Papa.Parser({ delimiter: header.delimiter, newline: '\n' });
  let line = 1;
  let pending = '';

  function* take(more: boolean): Generator<Cells> {
    const { data, errors, meta } = parser.parse(pending, 0, more) as Papa.ParseResult<string[]>;
    for (const [index, cells] of data.entries()) {
      if (errors.some((error) => error.row === index)) {
        const advice = 'Put the whole cell in double quotes, and double each quote inside it.';
        throw faultAt(path, line, 'a cell starts with a quote but does not end with one.', advice);
      }
      yield { line, cells };
      line += cells.reduce((lines, cell) => lines + (cell.match(/\n/g)?.length ?? 0), 1);
    }
    pending = pending.slice(meta.cursor);
    checkRowLength(path, line, pending.length);
  }

  for (const chunk of textChunks(path)) {
    pending += chunk;
    for (; line <= header.line && pending.includes('\n'); line++) pending = pending.slice(pending.indexOf('\n') + 1);
    if (line > header.line) yield* take(true);
  }
  if (line > header.line) yield* take(false);
}
