import { DO_NOTHING_PASSES } from '../scoring/do-nothing.ts';
import { FAILURE_TITLES, type FailureKind, failureKinds } from '../scoring/taxonomy.ts';
import { type Cluster, type Interval, clusteredRate } from '../stats/rates.ts';
import { Scorer } from './scorer.ts';
import type { Session } from './session.ts';
import type { Row } from './state.ts';

export interface Rate {
  /** Cases. Repeats of a case count once. */
  n: number;
  rate: number;
  interval: Interval;
}

export interface Diagnostics {
  /** By deterministic metric, the pass rate of an agent that does nothing, on the cases where that metric was scored. */
  doNothing: Record<string, number>;
  /** Precision is null where it never escalated, and recall where no case needed it to. */
  escalation?: { precision: Rate | null; recall: Rate | null };
  /** The most common first. A row can be of several kinds. */
  failures: { kind: FailureKind; title: string; rows: Row[] }[];
}

function rateOf(clusters: readonly Cluster[]): Rate | null {
  const figures = clusteredRate(clusters);
  return figures ? { n: clusters.length, ...figures } : null;
}

/** What the rates alone hide. It takes one pass over the rows, and never reads the log. */
export function diagnose({ state }: Pick<Session, 'state'>): Diagnostics {
  const scorer = new Scorer(state);
  const baselines = Object.entries(DO_NOTHING_PASSES).map(([metric, passes]) => ({
    metric,
    passes,
    cases: 0,
    passed: 0,
    lastCase: '',
  }));
  const failures = new Map<FailureKind, Row[]>();
  const [escalated, needed]: [Cluster[], Cluster[]] = [[], []];

  for (const rows of state.cases.values()) {
    let [judged, handovers] = [0, 0];
    for (const row of rows) {
      if (row.struck) continue;
      const { marks, violations } = scorer.score(row);
      for (const kind of failureKinds(marks, row.scope, violations)) {
        if (!failures.get(kind)?.push(row)) failures.set(kind, [row]);
      }
      for (const baseline of baselines) {
        if ((marks[baseline.metric]?.passed ?? null) === null || baseline.lastCase === row.caseId) continue;
        baseline.lastCase = row.caseId;
        baseline.cases += 1;
        if (baseline.passes(row)) baseline.passed += 1;
      }
      const wasRight = marks.escalation_intelligence?.passed ?? null;
      if (wasRight !== null) judged += 1;
      if (wasRight === row.needsPerson) handovers += 1;
    }
    const needsPerson = rows[0]?.needsPerson;
    if (handovers > 0) escalated.push({ passes: needsPerson ? handovers : 0, trials: handovers });
    if (judged > 0 && needsPerson) needed.push({ passes: handovers, trials: judged });
  }

  const doNothing = Object.fromEntries(
    baselines.filter(({ cases }) => cases > 0).map(({ metric, cases, passed }) => [metric, passed / cases]),
  );
  return {
    doNothing,
    escalation:
      'escalation_intelligence' in doNothing ? { precision: rateOf(escalated), recall: rateOf(needed) } : undefined,
    failures: [...failures]
      .map(([kind, rows]) => ({ kind, title: FAILURE_TITLES[kind], rows }))
      .sort((a, b) => b.rows.length - a.rows.length),
  };
}
