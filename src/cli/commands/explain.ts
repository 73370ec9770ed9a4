import type { Command } from 'commander';
import { explainRegression } from '../../analysis/explain/explain.ts';
import { describeRerun, explanationLines } from '../../analysis/explain/lines.ts';
import { CONSENT_WARNING, canExperiment, describePlan, planExplanation } from '../../analysis/explain/plan.ts';
import { knownExplanation } from '../../analysis/explain/suspected.ts';
import { findSession } from '../../session/find.ts';
import { type CommonOptions, SESSION_NAME } from '../command.ts';
import { opensScreen, printLines, printResult, tell } from '../output.ts';
import { showScreen } from '../workbench.ts';

interface ExplainFlags extends CommonOptions {
  yes?: boolean;
  dryRun?: boolean;
}

export const examples = ['explain v1 v2', 'explain v1 v2 --dry-run', 'explain release-12 latest --yes --json'];

async function explain(baselineName: string, candidateName: string, options: ExplainFlags): Promise<void> {
  const { workDir, yes, dryRun } = options;
  const baseline = findSession(workDir, baselineName);
  const candidate = findSession(workDir, candidateName);
  if (opensScreen(options) && !yes && !dryRun) {
    await showScreen(options, async (createElement) => {
      const { ExplainScreen } = await import('../../../screens/explain/explain-screen.tsx');
      return createElement(ExplainScreen, { baseline, candidate });
    });
    return printLines(explanationLines(knownExplanation(baseline, candidate)));
  }
  const plan = planExplanation(baseline, candidate);
  if (canExperiment(plan)) tell(describePlan(plan));
  if (canExperiment(plan) && plan.needsConsent && !yes)
    tell(`${CONSENT_WARNING} Nothing was sent. Add --yes to go ahead.`);
  const explanation = dryRun
    ? knownExplanation(baseline, candidate, plan)
    : await explainRegression(baseline, candidate, {
        workDir,
        plan,
        consent: yes,
        onRerun: (rerun) => tell(`  ${describeRerun(rerun)}`),
      });
  printResult(options, explanation, () => explanationLines(explanation));
}

export function define(command: Command): void {
  command
    .argument('<baseline>', `the session that was good: ${SESSION_NAME}`)
    .argument('<candidate>', 'the session that regressed')
    .option('-y, --yes', 'send tickets again, even to an agent that is not idempotent')
    .option('--dry-run', 'state the number of calls and what is known, and send nothing')
    .action(explain);
}
