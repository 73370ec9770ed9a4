import type { Command } from 'commander';
import { compareSessions } from '../../analysis/compare/compare.ts';
import { EXIT_CODES } from '../../analysis/compare/comparison.ts';
import { comparisonLines } from '../../analysis/compare/lines.ts';
import { findSession } from '../../session/find.ts';
import type { CommonOptions } from '../command.ts';
import { printResult } from '../output.ts';

export const examples = ['compare v1 v2', 'compare release-12 latest --json'];

export function define(command: Command): void {
  command
    .argument('<baseline>', 'the earlier session: an id, a run label, a path or "latest"')
    .argument('<candidate>', 'the session to test against it')
    .action((baselineName: string, candidateName: string, options: CommonOptions) => {
      const baseline = findSession(options.workDir, baselineName);
      const candidate = findSession(options.workDir, candidateName);
      const comparison = compareSessions(baseline, candidate);
      printResult(options, comparison, () => comparisonLines(comparison));
      process.exitCode = EXIT_CODES[comparison.verdict];
    });
}
