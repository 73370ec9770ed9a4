import { Option } from 'commander';
import type { LabelSheet } from '../analysis/calibration/export-labels.ts';
import { SHEET_FORMATS, type SheetFormat, sheetText, writeSheet } from '../analysis/calibration/sheet-files.ts';
import { count } from '../base/wording.ts';
import type { CommonOptions } from './command.ts';
import { printChunks, printResult } from './output.ts';

export interface SheetOptions extends CommonOptions {
  out?: string;
  format?: SheetFormat;
}

export const formatOption = (): Option =>
  new Option('--format <format>', 'by default, that of --out, or jsonl').choices(SHEET_FORMATS);

/** Writes rows to --out, or else prints them. `noun` is what a row is called. */
export async function deliverSheet(sheet: LabelSheet, options: SheetOptions, noun: string): Promise<void> {
  const { out, format, json } = options;
  if (out === undefined) return printChunks([sheetText(sheet, json ? 'json' : (format ?? 'jsonl'))]);
  writeSheet(sheet, out, format);
  const rows = sheet.rows.length;
  printResult(options, { path: out, rows }, () => [`Wrote ${count(rows, noun)} to ${out}.`]);
}
