import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { trustdeck } from './trustdeck.js';

const WITH_A_VERDICT = [0, 3, 4];
const RESULT_OF_COMPARISON = { regression: 'fail', inconclusive: 'inconclusive', 'no-regression-found': 'pass' };

export function gate(inputs) {
  const { agent, golden, baseline: saved, repeats, 'baseline-version': baselineVersion } = inputs;
  if (!agent) throw new Error('A gate needs "agent".');
  if (saved && baselineVersion) throw new Error('Give "baseline" or "baseline-version", not both.');
  const floors = inputs.gates?.split(/[,\n]/).map((floor) => floor.trim());
  const flags = { golden, repeats, gate: floors, 'judge-model': inputs['judge-model'] };
  const evaluate = (version) => trustdeck('eval', [agent], { ...flags, 'agent-version': version }, WITH_A_VERDICT);

  // The baseline comes first: a wrong name then costs no calls, and "latest" is not the new run.
  const baseline = saved ? trustdeck('show', [saved]) : baselineVersion && evaluate(baselineVersion);
  const { path: session, verdict, finished } = evaluate(inputs['agent-version']);
  const comparison = baseline ? trustdeck('compare', [baseline.path, session], {}, WITH_A_VERDICT).verdict : undefined;
  const report = resolve(inputs['report-path'] || 'trustdeck-report.md');
  trustdeck('report', [session], { format: 'md', against: baseline?.path, out: report });

  const results = [verdict, RESULT_OF_COMPARISON[comparison], !finished && 'inconclusive'];
  const result = ['fail', 'inconclusive'].find((worst) => results.includes(worst)) ?? 'pass';
  const grounds = `The run's verdict: ${verdict}.${comparison ? ` Against the baseline: ${comparison}.` : ''}`;
  return {
    outputs: { result, report, session, comparison },
    summary: `**Gate: ${result}.** ${grounds}\n\n${readFileSync(report, 'utf8')}`,
  };
}
