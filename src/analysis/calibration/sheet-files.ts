import { extname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError, codeOf, messageOf } from '../../base/errors.ts';
import { jsonLine } from '../../base/json-line.ts';
import { safeText } from '../../base/safe-text.ts';
import { redact } from '../../base/secrets.ts';
import { type CsvCell, csvText } from '../../cases/tables/write-csv.ts';
import type { LabelSheet } from './export-labels.ts';

export const SHEET_FORMATS = ['jsonl', 'json', 'csv'] as const;
export type SheetFormat = (typeof SHEET_FORMATS)[number];

const safeCell = (cell: CsvCell): CsvCell => (typeof cell === 'string' ? redact(safeText(cell)) : cell);

export function sheetText({ columns, rows }: LabelSheet, format: SheetFormat): string {
  if (format === 'csv')
    return csvText(
      columns,
      rows.map((row) => columns.map((column) => safeCell(row[column]))),
    );
  return format === 'json' ? jsonLine(rows) : rows.map(jsonLine).join('');
}

/** Writes the rows in the format that the file's name gives, unless another is asked for. */
export function writeSheet(sheet: LabelSheet, path: string, asked?: SheetFormat): void {
  const format = asked ?? SHEET_FORMATS.find((name) => extname(path).toLowerCase() === `.${name}`);
  if (format === undefined) {
    throw new InputError(
      `${path} is not named as a format that labels are written in.`,
      'End its name in .jsonl, .json or .csv.',
    );
  }
  try {
    writeFileAtomic.sync(path, sheetText(sheet, format));
  } catch (error) {
    throw new InputError(
      `Cannot write ${path} (${codeOf(error) ?? messageOf(error)}).`,
      'Check that its folder exists and can be written to.',
    );
  }
}
