import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { type Audit, auditLabel, logDraws, loggedDraws, nextDraws } from '../../analysis/calibration/audit.ts';
import { blindSheet } from '../../analysis/calibration/export-labels.ts';
import { rowOfCase } from '../../analysis/calibration/find-case.ts';
import { labelNamed } from '../../analysis/calibration/label-table.ts';
import { auditMetrics, metricInHand, metricNamed, populationOf } from '../../analysis/calibration/population.ts';
import { calibrationOf } from '../../analysis/calibration/calibrate.ts';
import { markName, progressText, unfinishedText } from '../../analysis/calibration/wording.ts';
import { InputError } from '../../base/errors.ts';
import { annotatorName } from '../../base/preferences.ts';
import { count } from '../../base/wording.ts';
import { findSession } from '../../session/find.ts';
import { labelBy } from '../../session/labels/new-label.ts';
import { reviewLabel } from '../../session/labels/review.ts';
import { Scorer } from '../../session/scorer.ts';
import type { Session } from '../../session/session.ts';
import { SESSION_NAME, integerBetween } from '../command.ts';
import { type SheetOptions, deliverSheet, formatOption } from '../label-sheets.ts';
import { opensScreen, printLines, printResult, tell } from '../output.ts';
import { showScreen } from '../workbench.ts';

const DRAWS = 10;

interface Options extends SheetOptions {
  metric?: string;
  annotator?: string;
  secondOpinion?: boolean;
  draw?: number;
  case?: string;
  trial?: number;
  label?: string;
  remove?: boolean;
  mode: 'audit' | 'review';
  note?: string;
}

export const examples: string[] = [
  'label latest --metric groundedness',
  'label latest --metric tone --draw 30 --out sheet.csv',
  'label latest --metric tone --case refund-02 --label warm --mode audit',
  'label latest --metric policy --case refund-02 --label fail --note "Refunded crypto"',
];

function auditOf(session: Session, { metric, annotator, secondOpinion, case: caseId }: Options): Audit {
  const metrics = auditMetrics(session.state);
  if (metric === undefined && caseId !== undefined && metrics.length > 1) {
    throw new InputError('a label needs its metric.', `Give --metric, one of: ${metrics.join(', ')}.`);
  }
  return {
    metric: metric === undefined ? metricInHand(session.state) : metricNamed(metric, metrics),
    annotator: annotator?.trim() || annotatorName(),
    secondOpinion,
  };
}

async function drawCases(session: Session, audit: Audit, options: Options): Promise<void> {
  if (options.out !== undefined && existsSync(options.out)) {
    throw new InputError(
      `${options.out} exists, and may hold labels.`,
      'Import it and remove it, or choose another name.',
    );
  }
  const draws = nextDraws(session, audit, options.draw ?? DRAWS);
  logDraws(session, audit.metric, draws);
  await deliverSheet(blindSheet(session, audit, draws), options, 'case');
  tell(
    draws.length === 0
      ? `No case is left to draw for ${audit.metric}.`
      : `Drew ${count(draws.length, 'case')} for ${audit.metric}. Fill in "label" and give the rows to "labels import", or record each with --case, --label and --mode audit.`,
  );
  const unfinished = unfinishedText(populationOf(session.state, audit.metric));
  if (unfinished) tell(unfinished);
}

/** The screen leaves nothing behind on the terminal, so this says where the audit stands. */
function partingLines(session: Session, name: string, workDir: string): string[] {
  const metric = metricInHand(session.state);
  const measured = calibrationOf([session], metric, { workDir });
  if (measured.labels.audit === 0) return [];
  return [
    `${metric}: ${measured.labels.audit} labelled, ${progressText(measured)}.`,
    `Read the figures with "trustdeck calibrate ${name}".`,
  ];
}

function recordLabel(session: Session, audit: Audit, options: Options): void {
  if (options.case === undefined || (options.label === undefined && !options.remove)) {
    throw new InputError('one label needs --case, and --label or --remove.', 'Add --help to see an example.');
  }
  const { metric, annotator } = audit;
  const { mode, note } = options;
  const row = rowOfCase(session.state, options.case, options.trial);
  const label = options.label === undefined ? null : labelNamed(options.label, metric);
  if (mode === 'review') reviewLabel(session, row, metric, label, note, annotator);
  else {
    const earlier = labelBy(row, { metric, annotator, mode });
    const draw = earlier ? { ...earlier, row } : loggedDraws(session)(row, metric);
    if (draw === undefined) {
      throw new InputError(
        `the case "${row.caseId}" was not drawn for ${metric}, and a chosen case cannot measure the judge.`,
        'Draw cases with --draw, or leave out --mode audit to correct this one.',
      );
    }
    auditLabel(session, audit, draw, label, note);
  }
  const verdict = markName(new Scorer(session.state).judged(row)[metric]) ?? null;
  printResult(options, { caseId: row.caseId, trial: row.trial, metric, label, annotator, mode, verdict }, () => [
    `${row.caseId}, ${metric}: ${mode} label ${label ?? 'removed'}. The judge's verdict: ${verdict ?? 'none'}.`,
  ]);
}

export function define(command: Command): void {
  const drawing = ['draw', 'out', 'format', 'secondOpinion'];
  command
    .argument('<session>', SESSION_NAME)
    .option('--metric <name>', "by default, the one audited last, or the session's first")
    .option('--annotator <name>', 'whose labels these are; by default TRUSTDECK_ANNOTATOR, or your user name')
    .option('--second-opinion', 'draw cases that others have labelled, to measure how far people agree')
    .option('--draw <n>', `print the next n cases, blind (${DRAWS} without a terminal)`, integerBetween(1, 10_000))
    .option('--out <file>', 'write the drawn cases to this file')
    .addOption(formatOption())
    .addOption(new Option('--case <id>', 'record one label, on this case').conflicts(drawing))
    .option('--trial <n>', 'which of its repeats', integerBetween(0, 1_000_000))
    .addOption(
      new Option('--label <label>', 'pass, fail, a level of tone, a behaviour, or skipped').conflicts('remove'),
    )
    .option('--remove', 'take your label back')
    .addOption(
      new Option('--mode <mode>', 'audit for a drawn case, review to correct any')
        .choices(['audit', 'review'])
        .default('review'),
    )
    .option('--note <text>', 'why')
    .action(async (name: string, options: Options) => {
      const session = findSession(options.workDir, name);
      const audit = auditOf(session, options);
      if ((options.case ?? options.label ?? options.remove ?? options.note) !== undefined)
        return recordLabel(session, audit, options);
      if (!opensScreen(options) || (options.draw ?? options.out ?? options.format) !== undefined)
        return drawCases(session, audit, options);
      await showScreen(options, async (h) =>
        h((await import('../../../screens/audit/audit-screen.tsx')).AuditScreen, { session, ...audit }),
      );
      session.refresh();
      printLines(partingLines(session, name, options.workDir));
    });
}
