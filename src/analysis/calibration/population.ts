import { InputError } from '../../base/errors.ts';
import { nearestName } from '../../base/nearest-name.ts';
import { RECORDED_JUDGE } from '../../scoring/judge.ts';
import { METRICS, SCOPE_METRIC, inMetricOrder, shortMetricName } from '../../scoring/metrics.ts';
import type { Label } from '../../session/labels/label.ts';
import { Scorer } from '../../session/scorer.ts';
import type { Session } from '../../session/session.ts';
import { type Row, type SessionState, hasReply } from '../../session/state.ts';

export type Outcome = 'pass' | 'fail' | 'undecided';

/** The replies that a metric applies to, and what one judge made of each. An audit draws from these. */
export interface Population {
  /** Undefined for a row that is not among them. */
  outcomeOf: (row: Row) => Outcome | undefined;
  sizes: Record<Outcome, number>;
  /** How many replies there are, and how many cases those are trials of. */
  total: number;
  cases: number;
  /** The run's trials, of any metric, that are done with, and those that still await their reply or verdict. */
  done: number;
  waiting: number;
}

/** It keeps nothing for each row, as an audit asks again after every key. */
export function populationOf(state: SessionState, metric: string, judge?: string): Population {
  const judgeId = new Scorer(state, judge).judgeOf(metric);
  const scorer = new Scorer(state, judgeId);
  const isJudged = state.judges.get(judgeId)?.metrics.has(metric) === true;
  const outcomeOf = (row: Row): Outcome | undefined => {
    if (!hasReply(row)) return undefined;
    const mark = scorer.judged(row)[metric];
    if (mark) return mark.passed === null ? 'undecided' : mark.passed ? 'pass' : 'fail';
    const isAudited = row.labels.some((label) => label.metric === metric && label.mode === 'audit');
    return isJudged && !isAudited ? undefined : 'undecided';
  };
  const isJudging = isJudged && judgeId !== RECORDED_JUDGE.id;
  const isDone = ({ stage, marks }: Row): boolean =>
    stage === 'failed' || (stage === 'replied' && (!isJudging || judgeId in marks));
  const sizes = { pass: 0, fail: 0, undecided: 0 };
  const progress = { done: 0, waiting: 0 };
  let cases = 0;
  for (const trials of state.cases.values()) {
    let counts = false;
    for (const row of trials) {
      if (!row.struck) progress[isDone(row) ? 'done' : 'waiting'] += 1;
      const outcome = outcomeOf(row);
      if (outcome === undefined) continue;
      sizes[outcome] += 1;
      counts = true;
    }
    if (counts) cases += 1;
  }
  return { outcomeOf, sizes, total: sizes.pass + sizes.fail + sizes.undecided, cases, ...progress };
}

/** The metrics that any judge or label has spoken of. */
export function metricsOf(state: SessionState): string[] {
  const metrics = new Set([...state.judges.values()].flatMap((judge) => [...judge.metrics]));
  for (const row of state.rows) for (const { metric } of row.labels) metrics.add(metric);
  return inMetricOrder(metrics);
}

/** Code settles these from a case's expectations, so they are the last to need an audit. */
export const CHECKED_METRICS = new Set(['tool_coverage', 'escalation_intelligence', 'policy_guardrail_hard']);

/** The metrics that an audit offers. A session that was never judged can be labelled on the usual ones. */
export function auditMetrics(state: SessionState): string[] {
  const judged = [...state.judges.values()].some(({ metrics }) => metrics.size > 0);
  const usual = METRICS.filter((metric) => !CHECKED_METRICS.has(metric));
  const metrics = [...new Set([...metricsOf(state), ...(judged ? [] : usual)])];
  const hasScopes = state.rows.some((row) => row.scope !== undefined);
  const isLast = (metric: string): number =>
    Number(CHECKED_METRICS.has(metric) || (metric === SCOPE_METRIC && !hasScopes));
  return metrics.sort((a, b) => isLast(a) - isLast(b));
}

/** Where an audit opens: on the metric that was audited last, or else on the first. */
export function metricInHand(state: SessionState): string {
  let latest: Label | undefined;
  for (const row of state.rows)
    for (const label of row.labels) if (label.mode === 'audit' && label.at > (latest?.at ?? '')) latest = label;
  return latest?.metric ?? auditMetrics(state)[0] ?? '';
}

const plain = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');

/** The metric that a typed name means, in any letter case or by its short name. Undefined for a new one. */
function knownMetric(typed: string, metrics: readonly string[]): string | undefined {
  if (metrics.includes(typed)) return typed;
  return [...metrics, ...METRICS].find((metric) => [plain(metric), shortMetricName(metric)].includes(plain(typed)));
}

/** `knownMetric`, which lets a new metric through unless it looks like a slip of the finger. */
export function metricNamed(typed: string, metrics: readonly string[]): string {
  const known = knownMetric(typed, metrics);
  const nearest = known === undefined ? nearestName(plain(typed), [...metrics, ...METRICS]) : undefined;
  if (nearest === undefined) return known ?? plain(typed);
  throw new InputError(`there is no metric "${typed}".`, `Did you mean "${nearest}"?`);
}

/** `knownMetric`, which must be among `metrics`. */
export function chosenMetric(typed: string, metrics: readonly string[]): string {
  const known = knownMetric(typed, metrics);
  if (known !== undefined && metrics.includes(known)) return known;
  throw new InputError(
    `there is no metric "${typed}" here.`,
    `The metrics are: ${[...new Set(metrics)].join(', ') || 'none yet'}.`,
  );
}

/** Everyone who has a label in force in these sessions. */
export function annotatorsOf(sessions: readonly Session[]): string[] {
  const names = new Set<string>();
  for (const { state } of sessions)
    for (const row of state.rows) for (const { annotator } of row.labels) names.add(annotator);
  return [...names].sort();
}
