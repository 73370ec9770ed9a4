import { type Command, Option } from 'commander';
import { exportedLabels } from '../../analysis/calibration/export-labels.ts';
import { importLabels } from '../../analysis/calibration/import-labels.ts';
import type { ImportDefaults } from '../../analysis/calibration/label-table.ts';
import { count } from '../../base/wording.ts';
import { findSession } from '../../session/find.ts';
import type { CommonOptions } from '../command.ts';
import { type SheetOptions, deliverSheet, formatOption } from '../label-sheets.ts';
import { printResult, tell } from '../output.ts';

const SESSION = 'an id, a run label, a path or "latest"';

export const examples: string[] = [
  'labels import latest labels.csv --mode audit',
  'labels export latest --out labels.csv',
];

function importFile(name: string, file: string, options: CommonOptions & ImportDefaults): void {
  const outcome = importLabels(findSession(options.workDir, name), file, options);
  const { imported, audit, review, unchanged, warnings } = outcome;
  for (const warning of warnings) tell(warning);
  printResult(options, outcome, () => [
    `Imported ${count(imported, 'label')} (${audit} audit, ${review} review)${unchanged > 0 ? `; ${unchanged} already there` : ''}.`,
    ...(audit > 0 ? [`Measure the judge with "trustdeck calibrate ${name}".`] : []),
    ...(audit === 0 && review > 0
      ? [
          'Review labels correct their own cases. To measure the judge, labels given blind, to every case or a random sample, need --mode audit.',
        ]
      : []),
  ]);
}

export function define(command: Command): void {
  command
    .command('import')
    .description('add a table of labels to a session: all of them or, if a row is bad, none')
    .argument('<session>', SESSION)
    .argument('<file>', 'CSV, TSV, JSONL, JSON or YAML with case_id, metric, label and annotator')
    .addOption(
      new Option('--mode <mode>', 'for rows with no mode; audit labels are blind and random, and measure the judge')
        .choices(['audit', 'review'])
        .default('review'),
    )
    .option('--annotator <name>', 'for rows with no annotator')
    .option('--metric <name>', 'for rows with no metric')
    .addHelpText('after', `\nExample:\n  trustdeck ${examples[0]}`)
    .action(importFile);
  command
    .command('export')
    .description("write a session's labels in the form that import reads")
    .argument('<session>', SESSION)
    .option('--out <file>', 'write this file instead of printing')
    .addOption(formatOption())
    .addHelpText('after', `\nExample:\n  trustdeck ${examples[1]}`)
    .action((name: string, options: SheetOptions) =>
      deliverSheet(exportedLabels(findSession(options.workDir, name)), options, 'label'),
    );
}
