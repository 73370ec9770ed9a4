import { resolve } from 'node:path';
import type { Command } from 'commander';
import { calibrate } from '../../analysis/calibration/calibrate.ts';
import { calibrationLines } from '../../analysis/calibration/lines.ts';
import { annotatorsOf, chosenMetric, metricsOf } from '../../analysis/calibration/population.ts';
import { InputError } from '../../base/errors.ts';
import { findSessionDir } from '../../session/find.ts';
import { Session } from '../../session/session.ts';
import { type CommonOptions, repeatable } from '../command.ts';
import { opensScreen, printResult } from '../output.ts';
import { showScreen } from '../workbench.ts';

interface Options extends CommonOptions {
  metric?: string[];
  annotator?: string;
}

export const examples: string[] = ['calibrate latest', 'calibrate v1 v2 --metric groundedness --json'];

function checkAnnotator(sessions: readonly Session[], annotator: string): void {
  const names = annotatorsOf(sessions);
  if (names.includes(annotator)) return;
  throw new InputError(
    `there is no label by "${annotator}".`,
    `The annotators are: ${names.join(', ') || 'none yet'}.`,
  );
}

export function define(command: Command): void {
  command
    .argument('<session...>', 'an id, a run label, a path or "latest"; several are pooled')
    .option('--metric <name>', 'only this metric; may be repeated', repeatable)
    .option('--annotator <name>', "hold the judge to this annotator's labels, not the majority's")
    .action(async (names: string[], options: Options) => {
      const dirs = new Set(names.map((name) => resolve(findSessionDir(options.workDir, name))));
      const sessions = Array.from(dirs, (dir) => new Session(dir));
      if (options.annotator !== undefined) checkAnnotator(sessions, options.annotator);
      const known = sessions.flatMap(({ state }) => metricsOf(state));
      const choice = {
        workDir: options.workDir,
        annotator: options.annotator,
        metrics: options.metric?.map((typed) => chosenMetric(typed, known)),
      };
      if (opensScreen(options)) {
        return showScreen(options, async (h) => {
          const { CalibrationScreen } = await import('../../../screens/calibration/calibration-screen.tsx');
          return h(CalibrationScreen, { sessions, annotator: choice.annotator, metrics: choice.metrics });
        });
      }
      const calibration = calibrate(sessions, choice);
      printResult(options, calibration, () => calibrationLines(calibration));
    });
}
