// What an agent saves a month, from how its tickets ended.
import { InputError } from '../base/errors.ts';
import { purposeOf } from '../scoring/checks/tool-purpose.ts';
import type { Marks } from '../scoring/verdict.ts';
import { Scorer } from '../session/scorer.ts';
import type { Row, SessionState } from '../session/state.ts';
import type { Summary } from '../session/summary.ts';
import { type Cluster, type Interval, clusteredRate } from '../stats/rates.ts';
import type { Economics } from './formats.ts';
import { scoredMetrics } from './session-blocks.ts';

const RESOLUTION_METRICS = ['resolution_accuracy', 'reward'];
const ENDINGS = ['resolved', 'handedOver', 'wrong'] as const;
type Ending = (typeof ENDINGS)[number];

/** The share of scored cases that ended each way. */
export interface Endings extends Record<Ending, { rate: number; interval: Interval }> {
  n: number;
  /** Cases that the metric left undecided, or that had an error or no verdict at all. */
  missing: number;
}

/** The metric that says whether a ticket was resolved, if any case was scored on one. */
export function resolutionMetric(summary: Summary, chosen?: string): string | undefined {
  return (chosen ? [chosen] : RESOLUTION_METRICS).find((metric) => scoredMetrics(summary).includes(metric));
}

export function noResolutionRate(summary: Summary, chosen?: string): InputError {
  const scored = scoredMetrics(summary);
  const other = scored.length > 0 ? `, or name another metric with --metric (${scored.join(', ')})` : '';
  return new InputError(
    `No case was scored on ${chosen ?? RESOLUTION_METRICS[0]}, so there is no resolution rate to price.`,
    `Run a golden set with "trustdeck eval", judge this session with a model${other}.`,
  );
}

/** A ticket that went to a person costs a person, even where that was the right resolution. */
function endingOf(row: Row, marks: Marks, passed: boolean): Ending {
  const rightlyEscalated = row.needsPerson && marks.escalation_intelligence?.passed;
  const missedEscalation = row.needsPerson && marks.escalation_intelligence?.passed === false;
  const escalated = row.tools ? row.tools.some((tool) => purposeOf(tool).escalates) : row.needsPerson && passed;
  if (rightlyEscalated || (escalated && !missedEscalation)) return 'handedOver';
  return passed && !missedEscalation ? 'resolved' : 'wrong';
}

export function endingsOf(state: SessionState, metric: string): Endings {
  const scorer = new Scorer(state);
  const clusters: Record<Ending, Cluster[]> = { resolved: [], handedOver: [], wrong: [] };
  let missing = 0;
  for (const rows of state.cases.values()) {
    const trials = rows.filter(({ struck }) => !struck).map((row) => ({ row, marks: scorer.score(row).marks }));
    const endings = trials.flatMap(({ row, marks }) => {
      const passed = marks[metric]?.passed ?? null;
      return passed === null ? [] : endingOf(row, marks, passed);
    });
    for (const kind of endings.length > 0 ? ENDINGS : []) {
      clusters[kind].push({ passes: endings.filter((ending) => ending === kind).length, trials: endings.length });
    }
    const applies = trials.some(({ marks }) => metric in marks || Object.keys(marks).length === 0);
    if (endings.length === 0 && applies) missing += 1;
  }
  const share = (kind: Ending): Endings[Ending] => clusteredRate(clusters[kind]) ?? { rate: 0, interval: [0, 1] };
  const n = clusters.wrong.length;
  return { n, missing, resolved: share('resolved'), handedOver: share('handedOver'), wrong: share('wrong') };
}

/** Against people handling every ticket. Each ticket pays for the agent, and only a resolved one spares a person. */
export function monthlySaving(costs: Economics, resolved: number, wrong: number): number {
  return costs.tickets * (resolved * costs.humanCost - costs.agentCost - wrong * costs.wrongAnswerCost);
}

/** The share that the agent must resolve to pay for itself, with handovers as they are. */
export function breakEven({ humanCost, agentCost, wrongAnswerCost }: Economics, handedOver: number): number {
  return (agentCost + (1 - handedOver) * wrongAnswerCost) / (humanCost + wrongAnswerCost);
}
