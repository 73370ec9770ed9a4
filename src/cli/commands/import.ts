import type { Command } from 'commander';
import { importFile } from '../../imports/import-file.ts';
import { carryLabels } from '../../session/labels/carry.ts';
import type { CommonOptions } from '../command.ts';
import { presentSession } from '../present.ts';

export const examples = ['import replies.csv --run-label v1', 'import tau-results.json', 'import traces.json --json'];

export function define(command: Command): void {
  command
    .argument(
      '<file>',
      'recorded replies, tau-bench or tau2 results, message logs, exported traces or a TrustBench run',
    )
    .option('--run-label <label>', 'a name for the session')
    .action((file: string, options: CommonOptions & { runLabel?: string }) => {
      const session = importFile(file, { workDir: options.workDir, label: options.runLabel });
      carryLabels(session, options.workDir);
      return presentSession(session, options);
    });
}
