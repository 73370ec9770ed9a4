import { resolve } from 'node:path';
import type { Command } from 'commander';
import { calibrate } from '../../analysis/calibration/calibrate.ts';
import { calibrationLines } from '../../analysis/calibration/lines.ts';
import { annotatorsOf, chosenMetric, metricsOf } from '../../analysis/calibration/population.ts';
import { InputError } from '../../base/errors.ts';
import { findSessionDir } from '../../session/find.ts';
import { Session } from '../../session/session.ts';
import { type CommonOptions, SESSION_NAME, repeatable } from '../command.ts';
import { opensScreen, printResult } from '../output.ts';
import { showScreen } from '../workbench.ts';

interface Options extends CommonOptions {
  metric?: string[];
  annotator?: string;
  judge?: string;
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

/** The id that a judge's id or model names. A model means its latest rubric. */
function judgeNamed(sessions: readonly Session[], name: string): string {
  const judges = sessions.flatMap(({ state }) => Array.from(state.judges.values(), ({ info }) => info));
  const found = judges.findLast(({ id, model }) => id === name || model === name);
  if (found) return found.id;
  const ids = [...new Set(judges.map(({ id }) => id))].join(', ') || 'none yet';
  throw new InputError(`"${name}" has judged nothing here.`, `The judges are: ${ids}. Add one with "trustdeck judge".`);
}

export function define(command: Command): void {
  command
    .argument('<session...>', `${SESSION_NAME}; several are pooled`)
    .option('--metric <name>', 'only this metric; may be repeated', repeatable)
    .option('--annotator <name>', "hold the judge to this annotator's labels, not the majority's")
    .option('--judge <name>', 'detail this judge, by model or id, not the latest')
    .action(async (names: string[], options: Options) => {
      const dirs = new Set(names.map((name) => resolve(findSessionDir(options.workDir, name))));
      const sessions = Array.from(dirs, (dir) => new Session(dir));
      if (options.annotator !== undefined) checkAnnotator(sessions, options.annotator);
      const known = sessions.flatMap(({ state }) => metricsOf(state));
      const choice = {
        workDir: options.workDir,
        annotator: options.annotator,
        judge: options.judge && judgeNamed(sessions, options.judge),
        metrics: options.metric?.map((typed) => chosenMetric(typed, known)),
      };
      if (opensScreen(options)) {
        return showScreen(options, async (h) => {
          const { CalibrationScreen } = await import('../../../screens/calibration/calibration-screen.tsx');
          return h(CalibrationScreen, { sessions, ...choice });
        });
      }
      const calibration = calibrate(sessions, choice);
      printResult(options, calibration, () => calibrationLines(calibration));
    });
}
