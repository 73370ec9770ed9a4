import { extname } from 'node:path';
import { Option } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import type { LabelSheet } from '../analysis/calibration/export-labels.ts';
import { InputError, codeOf } from '../base/errors.ts';
import { redact } from '../base/secrets.ts';
import { safeText } from '../base/safe-text.ts';
import { count } from '../base/wording.ts';
import { csvText } from '../cases/tables/write-csv.ts';
import type { CommonOptions } from './command.ts';
import { jsonLine, printChunks, printResult } from './output.ts';

const FORMATS = ['jsonl', 'json', 'csv'] as const;

export interface SheetOptions extends CommonOptions {
  out?: string;
  format?: (typeof FORMATS)[number];
}

export const formatOption = (): Option =>
  new Option('--format <format>', 'by default, that of --out, or jsonl').choices(FORMATS);

function textOf({ columns, rows }: LabelSheet, format: SheetOptions['format']): string {
  if (format === 'json') return jsonLine(rows);
  if (format !== 'csv') return rows.map(jsonLine).join('');
  const safe = (cell: LabelSheet['rows'][number][string]): typeof cell =>
    typeof cell === 'string' ? redact(safeText(cell)) : cell;
  return csvText(
    columns,
    rows.map((row) => columns.map((column) => safe(row[column]))),
  );
}

/** Writes rows to --out, or else prints them. `noun` is what a row is called. */
export async function deliverSheet(sheet: LabelSheet, options: SheetOptions, noun: string): Promise<void> {
  const { out, format, json } = options;
  if (out === undefined) return printChunks([textOf(sheet, json ? 'json' : format)]);
  const named = FORMATS.find((name) => extname(out).toLowerCase() === `.${name}`);
  if ((format ?? named) === undefined) {
    throw new InputError(
      `${out} is not named as a format that labels are written in.`,
      'End its name in .jsonl, .json or .csv.',
    );
  }
  try {
    await writeFileAtomic(out, textOf(sheet, format ?? named));
  } catch (error) {
    throw new InputError(
      `Cannot write ${out} (${codeOf(error)}).`,
      'Check that its folder exists and can be written to.',
    );
  }
  printResult(options, { path: out, rows: sheet.rows.length }, () => [
    `Wrote ${count(sheet.rows.length, noun)} to ${out}.`,
  ]);
}
