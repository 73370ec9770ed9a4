import { type Command, Option } from 'commander';
import { type Promotion, promoteLabel, rubricReader, withdrawExample } from '../../analysis/calibration/examples.ts';
import { exportedLabels } from '../../analysis/calibration/export-labels.ts';
import { rowOfCase } from '../../analysis/calibration/find-case.ts';
import { importLabels, importedText } from '../../analysis/calibration/import-labels.ts';
import type { ImportDefaults } from '../../analysis/calibration/label-table.ts';
import { chosenMetric, metricsOf } from '../../analysis/calibration/population.ts';
import { findSession } from '../../session/find.ts';
import { type CommonOptions, SESSION_NAME, integerBetween } from '../command.ts';
import { type SheetOptions, deliverSheet, formatOption } from '../label-sheets.ts';
import { printResult, tell } from '../output.ts';

export const examples: string[] = [
  'labels import latest labels.csv --mode audit',
  'labels export latest --out labels.csv',
  'labels promote latest --case refund-02 --metric groundedness --note "The tool refused"',
];

function importFile(name: string, file: string, options: CommonOptions & ImportDefaults): void {
  const outcome = importLabels(findSession(options.workDir, name), file, options);
  const { audit, review, warnings } = outcome;
  for (const warning of warnings) tell(warning);
  printResult(options, outcome, () => [
    importedText(outcome),
    ...(audit > 0 ? [`Measure the judge with "trustdeck calibrate ${name}".`] : []),
    ...(audit === 0 && review > 0
      ? [
          'Review labels correct their own cases. To measure the judge, labels given blind, to every case or a random sample, need --mode audit.',
        ]
      : []),
  ]);
}

type PromoteOptions = CommonOptions & Promotion & { case: string; trial?: number; remove?: boolean };

function promote(name: string, options: PromoteOptions): void {
  const session = findSession(options.workDir, name);
  const row = rowOfCase(session.state, options.case, options.trial);
  const metric = chosenMetric(options.metric, metricsOf(session.state));
  if (options.remove) {
    withdrawExample(row, options.workDir, metric);
    return printResult(options, { removed: true }, () => [`${row.caseId} is no longer an example for ${metric}.`]);
  }
  const path = promoteLabel(session, row, options.workDir, { ...options, metric });
  printResult(options, { path }, () => [
    `Saved the example as ${path}. Its label no longer counts towards kappa; --remove undoes this.`,
    `Try the changed rubric with "trustdeck judge ${name} --judge-model ${rubricReader(session) ?? 'MODEL'}".`,
  ]);
}

export function define(command: Command): void {
  command
    .command('import')
    .description('add a table of labels to a session: all of them or, if a row is bad, none')
    .argument('<session>', SESSION_NAME)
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
    .argument('<session>', SESSION_NAME)
    .option('--out <file>', 'write this file instead of printing')
    .addOption(formatOption())
    .addHelpText('after', `\nExample:\n  trustdeck ${examples[1]}`)
    .action((name: string, options: SheetOptions) =>
      deliverSheet(exportedLabels(findSession(options.workDir, name)), options, 'label'),
    );
  command
    .command('promote')
    .description("make a labelled reply, with its note, an example in the judge's rubric")
    .argument('<session>', SESSION_NAME)
    .requiredOption('--case <id>', 'the labelled case')
    .requiredOption('--metric <name>', 'whose rubric')
    .option('--trial <n>', 'which of its repeats', integerBetween(0, 1_000_000))
    .option('--annotator <name>', 'whose label; by default, the latest')
    .option('--note <text>', "why; by default, the label's own note")
    .option('--remove', 'take it out of the rubric again')
    .addHelpText('after', `\nExample:\n  trustdeck ${examples[2]}`)
    .action(promote);
}
