import Papa from 'papaparse';

// Apostrophes that are already there count, so that taking one off always gives back the text.
const FORMULA = /^'*\s*[=+\-@\t\r]/;

export type CsvCell = string | number | boolean | null | undefined;

/** One row with its line break. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function csvLine(cells: readonly CsvCell[], delimiter: string = ',', newline: string = '\r\n'): string {
  // A spreadsheet may split on another separator than ours, which would start a new cell inside this one.
  const quotes = (cell: unknown): boolean => typeof cell === 'string' && /[,;\t]/.test(cell);
  return Papa.unparse([[...cells]], { delimiter, quotes, escapeFormulae: FORMULA }) + newline;
}

/** A whole table. It starts with a byte-order mark, without which Excel misreads UTF-8. */
export function csvText(header: readonly string[], rows: Iterable<readonly CsvCell[]>): string {
  return `\ufeff${csvLine(header)}${Array.from(rows, (row) => csvLine(row)).join('')}`;
}

export function withoutFormulaGuard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
