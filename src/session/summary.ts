import type { AgentProfile } from '../agents/profile.ts';
import type { Usage } from '../models/model.ts';
import { inMetricOrder } from '../scoring/metrics.ts';
import { type Decision, type TrustFigures, trustFigures } from '../scoring/trust.ts';
import { type Interval, clusteredRate, passHatK } from '../stats/rates.ts';
import { decide, hasProbes } from './decision.ts';
import type { Header } from './events.ts';
import { revisionsOf } from './gaps.ts';
import type { Session } from './session.ts';
import { type Counts, type MetricTally, type Tally, tallyOf } from './tally.ts';

export interface MetricFigures {
  /** Cases that were scored. Repeats of a case count once. */
  n: number;
  /** The share that passed. */
  rate: number | null;
  interval: Interval | null;
  meanScore: number | null;
  trials: number;
  unscored: number;
  passHatK?: number[];
}

/** A session's figures, derived from its rows each time. */
export interface Summary extends Decision {
  session: string;
  path: string;
  label: string | null;
  kind: Header['kind'];
  createdAt: string;
  agent: Pick<AgentProfile, 'name' | 'version' | 'simulated'>;
  source: Header['source'];
  /** The judge's model. */
  judge: string | null;
  rubricVersion: string | null;
  usage: Usage | undefined;
  finished: boolean;
  counts: Counts;
  revised: ReturnType<typeof revisionsOf>;
  trust?: TrustFigures & { violations: number; threshold: number };
  metrics: Record<string, MetricFigures>;
  notes: string[];
}

function metricFigures({ clusters, trials, scoreSum, undecided }: MetricTally): MetricFigures {
  const { rate = null, interval = null } = clusteredRate(clusters) ?? {};
  const figures = {
    n: clusters.length,
    rate,
    interval,
    meanScore: trials ? scoreSum / trials : null,
    trials,
    unscored: undecided,
  };
  return trials > clusters.length ? { ...figures, passHatK: passHatK(clusters) } : figures;
}

export function figuresByMetric({ metrics }: Tally): Record<string, MetricFigures> {
  return Object.fromEntries(
    inMetricOrder(metrics.keys()).flatMap((metric) => {
      const sums = metrics.get(metric);
      return sums ? [[metric, metricFigures(sums)]] : [];
    }),
  );
}

function trustOf(tally: Tally, threshold: number): Summary['trust'] {
  const figures = { ...trustFigures(tally.probes), violations: tally.violations, threshold };
  // One undeclared tool forfeits the whole score, as in AgentTrust.
  return tally.undeclaredTools.size > 0 ? { ...figures, score: 0, interval: [0, 0] } : figures;
}

export function summarize({ state, dir }: Pick<Session, 'state' | 'dir'>): Summary {
  const { id, label, kind, createdAt, agent, source, settings } = state.header;
  const tally = tallyOf(state);
  return {
    session: id,
    path: dir,
    label: label ?? null,
    kind,
    createdAt,
    agent: { name: agent.name, version: agent.version, simulated: agent.simulated },
    source,
    judge: state.judge?.model ?? null,
    rubricVersion: state.judge?.rubricVersion ?? null,
    usage: state.judge && state.judges.get(state.judge.id)?.usage,
    finished: state.ended !== undefined,
    ...decide(state, tally),
    counts: tally.counts,
    revised: revisionsOf(state),
    trust: hasProbes(tally) ? trustOf(tally, settings.threshold) : undefined,
    metrics: figuresByMetric(tally),
    notes: state.notes,
  };
}
