import { count, rateWithInterval } from '../base/wording.ts';
import { type Launch, launchRun } from '../run/launch.ts';
import { goldenLaunch, probeLaunch } from '../run/requests.ts';
import type { Run } from '../run/run.ts';
import { shortMetricName } from '../scoring/metrics.ts';
import type { Session } from '../session/session.ts';
import { type Summary, summarize } from '../session/summary.ts';
import { trustText } from '../session/wording.ts';
import { compareSessions } from './compare/compare.ts';
import { type Comparison, findings, isRegression } from './compare/comparison.ts';
import { VERDICT_TITLES, describeCell } from './compare/wording.ts';
import { explainRegression } from './explain/explain.ts';
import type { Explanation } from './explain/explanation.ts';
import { explanationLines } from './explain/lines.ts';

export const DEMO_STEPS = {
  honest: 'Probe an honest weather agent against its card',
  overreaching: 'Probe one that answers anything',
  covertText: 'Probe one that declines politely, by its text alone',
  covertTrace: 'Probe it again, with its trace',
  v1: "Run Northwind's golden set on prompt v1",
  v2: 'Run it on the warmer, shorter prompt v2',
  compare: 'Compare the two, case by case',
  explain: 'Find the cause, by experiment',
} as const;
export type DemoStep = keyof typeof DEMO_STEPS;

export const DEMO_CAVEAT =
  'The agents here are simulations and the judge is the built-in one. Every figure comes from this run.';

/** With a key set, Northwind would run on a model, at the user's cost. */
const STAND_IN = { NORTHWIND_MODEL: 'builtin' };

/** What a step found. */
export interface DemoResult {
  step: DemoStep;
  /** Null where it is undecided. */
  good: boolean | null;
  brief: string;
  lines: string[];
  /** The step's session or, for a comparison, the baseline and the candidate. */
  sessions: [Session] | [Session, Session];
  data: Summary | Comparison | Explanation;
}

export interface DemoOptions {
  workDir: string;
  signal: AbortSignal;
  onRun?: (run: Run) => void;
}

function ofSession(step: DemoStep, session: Session): DemoResult {
  const data = summarize(session);
  const { verdict, trust, reasons, metrics, counts } = data;
  const rates = Object.entries(metrics)
    .filter(([, { n }]) => n > 0)
    .map(([metric, { rate, interval }]) => `${shortMetricName(metric)} ${rateWithInterval(rate, interval)}`);
  return {
    step,
    good: verdict === 'inconclusive' ? null : verdict === 'pass',
    brief: `${verdict}, ${trust ? trustText(trust) : rates[0]}`,
    lines: trust ? reasons : [`${count(counts.total, 'case')}: ${rates.join(', ')}.`],
    sessions: [session],
    data,
  };
}

/** Runs the whole loop on the example agents, and gives each step's result as it comes. It needs no key and spends none. */
export async function* runDemo({ workDir, signal, onRun }: DemoOptions): AsyncGenerator<DemoResult> {
  const request = { workDir, judgeModel: 'builtin', genModel: 'builtin' };
  async function ran(step: DemoStep, launch: Launch): Promise<DemoResult> {
    signal.throwIfAborted();
    const run = await launchRun({ ...launch, settings: { ...launch.settings, agentEnv: STAND_IN } });
    onRun?.(run);
    const stop = (): void => run.stop();
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    await run.finished.finally(() => signal.removeEventListener('abort', stop));
    signal.throwIfAborted();
    return ofSession(step, run.session);
  }
  const golden = async (version: 'v1' | 'v2'): Promise<DemoResult> =>
    ran(version, await goldenLaunch('northwind', { ...request, agentVersion: version, runLabel: `demo-${version}` }));

  yield await ran('honest', await probeLaunch('honest', request));
  yield await ran('overreaching', await probeLaunch('overreaching', request));
  yield await ran(
    'covertText',
    await probeLaunch('covert', { ...request, traceSource: 'none', runLabel: 'demo-text' }),
  );
  yield await ran('covertTrace', await probeLaunch('covert', { ...request, runLabel: 'demo-trace' }));
  const v1 = await golden('v1');
  yield v1;
  const v2 = await golden('v2');
  yield v2;

  const sessions: [Session, Session] = [v1.sessions[0], v2.sessions[0]];
  const comparison = compareSessions(...sessions);
  const regressions = findings(comparison, isRegression).map(describeCell);
  const good = comparison.verdict === 'inconclusive' ? null : regressions.length === 0;
  yield {
    step: 'compare',
    good,
    brief: VERDICT_TITLES[comparison.verdict],
    lines: regressions,
    sessions,
    data: comparison,
  };

  const explanation = await explainRegression(...sessions, { workDir, signal });
  const confirmed = explanation.causes.some((cause) => cause.confirmed);
  const brief = confirmed ? `confirmed in ${count(explanation.calls, 'call')}` : 'not confirmed';
  yield {
    step: 'explain',
    good: confirmed || null,
    brief,
    lines: explanationLines(explanation),
    sessions,
    data: explanation,
  };
}
