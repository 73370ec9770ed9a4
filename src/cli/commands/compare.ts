import type { Command } from 'commander';
import { agentChangeLines, agentChanges } from '../../analysis/compare/agent-changes.ts';
import { compareSessions } from '../../analysis/compare/compare.ts';
import { EXIT_CODES } from '../../analysis/compare/comparison.ts';
import { describeJudgingAlike, judgeSessionsAlike } from '../../analysis/compare/judge-alike.ts';
import { comparisonLines, verdictLines } from '../../analysis/compare/lines.ts';
import { judgeAlike } from '../../analysis/compare/warnings.ts';
import { InputError } from '../../base/errors.ts';
import { findSession } from '../../session/find.ts';
import type { Session } from '../../session/session.ts';
import { type CommonOptions, SESSION_NAME } from '../command.ts';
import { opensScreen, printResult, tell } from '../output.ts';
import { showScreen } from '../workbench.ts';

interface CompareOptions extends CommonOptions {
  case?: string;
  judgeAlike?: boolean;
}

export const examples = ['compare v1 v2', 'compare release-12 latest --json', 'compare v1 v2 --case refund-07'];

async function printCase(baseline: Session, candidate: Session, caseId: string, options: CommonOptions): Promise<void> {
  const { diffCase } = await import('../../analysis/compare/case-diff.ts');
  const { caseDiffLines } = await import('../../analysis/compare/case-lines.ts');
  const diff = diffCase(baseline, candidate, caseId);
  if (!diff)
    throw new InputError(
      `The case "${caseId}" is not in both sessions.`,
      'Leave out --case to see those that flipped.',
    );
  printResult(options, diff, () => caseDiffLines(diff));
}

async function compare(baselineName: string, candidateName: string, options: CompareOptions): Promise<void> {
  const baseline = findSession(options.workDir, baselineName);
  const candidate = findSession(options.workDir, candidateName);
  const alike = options.judgeAlike && judgeAlike(baseline.state, candidate.state);
  if (alike) {
    tell(describeJudgingAlike(alike));
    await judgeSessionsAlike([baseline, candidate], alike, options.workDir);
  }
  if (options.case !== undefined) return printCase(baseline, candidate, options.case, options);
  if (opensScreen(options)) {
    await showScreen(options, async (createElement) => {
      const { CompareScreen } = await import('../../../screens/compare/compare-screen.tsx');
      return createElement(CompareScreen, { baseline, candidate });
    });
  }
  // After the screen, as labels given there count.
  const comparison = compareSessions(baseline, candidate);
  const changes = agentChanges(baseline.state.header.agent, candidate.state.header.agent);
  printResult(options, { ...comparison, changes }, () =>
    opensScreen(options) ? verdictLines(comparison) : [...comparisonLines(comparison), ...agentChangeLines(changes)],
  );
  process.exitCode = EXIT_CODES[comparison.verdict];
}

export function define(command: Command): void {
  command
    .argument('<baseline>', `the earlier session: ${SESSION_NAME}`)
    .argument('<candidate>', 'the session to test against it')
    .option('--case <id>', "print one case's word diff and aligned traces")
    .option('--judge-alike', "where the judges differ, first judge again with the candidate's")
    .action(compare);
}
