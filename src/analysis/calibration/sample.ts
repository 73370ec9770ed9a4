import { markOfOption } from '../../scoring/metrics.ts';
import type { Mark } from '../../scoring/verdict.ts';
import { type Label, SKIPPED } from '../../session/labels/label.ts';
import { Scorer } from '../../session/scorer.ts';
import type { Session } from '../../session/session.ts';
import type { Row } from '../../session/state.ts';
import { drawWeights } from '../../stats/draws.ts';
import { type Outcome, type Population, populationOf } from './population.ts';

/** A draw from this share of a run's trials stands for them all. */
const NEARLY_ALL = 0.95;

export interface Opinion {
  label: Label;
  mark: Mark;
}

/** A reply with an audit label. */
export interface Audited {
  session: Session;
  row: Row;
  /** Each annotator's, oldest first. */
  opinions: Opinion[];
  /** The opinion that the judge is held to. */
  reference: Opinion;
  verdict: Mark | undefined;
  outcome: Outcome;
  /** How many of its session's replies it stands for. */
  weight: number;
  cluster: string;
  /** Whether it was drawn before much of the run was there to draw from. */
  early: boolean;
}

/** One metric's audit labels, over the sessions that have any. */
export interface Sample {
  items: Audited[];
  populations: Population[];
  /** Over all the sessions, labelled or not. */
  trials: Pick<Population, 'done' | 'waiting'>;
  skipped: number;
  reviewLabels: number;
}

export interface SampleChoice {
  metric: string;
  judgeId: string;
  annotator?: string;
}

/** The majority's. A tie goes to the first label given: leaving the hard cases out would flatter the judge. */
function referenceOf(opinions: readonly Opinion[]): Opinion | undefined {
  const support = ({ mark, label }: Opinion): number =>
    opinions.filter((other) => other.mark.passed === mark.passed).length * opinions.length +
    opinions.filter((other) => other.label.label === label.label).length;
  return opinions.length === 1 ? opinions[0] : opinions.toSorted((a, b) => support(b) - support(a))[0];
}

function weighed(items: readonly Audited[], total: number): Audited[] {
  // A label with no chance of its own counts as drawn evenly. A second opinion is no new draw.
  const chances = items.map(({ opinions }) => opinions.find(({ label }) => label.probability)?.label.probability);
  const weights = drawWeights(
    chances.map((chance) => chance ?? 1 / total),
    total,
  );
  return items.map((item, index) => ({ ...item, weight: weights[index] ?? 1 }));
}

export function sampleOf(sessions: readonly Session[], { metric, judgeId, annotator }: SampleChoice): Sample {
  const sample: Sample = { items: [], populations: [], trials: { done: 0, waiting: 0 }, skipped: 0, reviewLabels: 0 };
  // A label and its copies in later runs are one label. It counts in the oldest session that this judge has seen.
  const isJudged = ({ state }: Session): number => Number(state.judges.get(judgeId)?.metrics.has(metric) === true);
  const inOrder = sessions.toSorted(
    (a, b) => isJudged(b) - isJudged(a) || a.state.header.createdAt.localeCompare(b.state.header.createdAt),
  );
  const countedIn = new Map<string, Session>();
  for (const session of inOrder) {
    const { state } = session;
    const population = populationOf(state, metric, judgeId);
    sample.trials.done += population.done;
    sample.trials.waiting += population.waiting;
    const scorer = new Scorer(state, judgeId);
    const items: Audited[] = [];
    for (const row of state.rows) {
      if (row.labels.length === 0 || row.struck) continue;
      const labels = row.labels.filter(
        (label) => label.metric === metric && (annotator === undefined || label.annotator === annotator),
      );
      sample.reviewLabels += labels.filter(({ mode }) => mode === 'review').length;
      const opinions = labels.flatMap((label) => {
        const mark = label.mode === 'audit' && label.label ? markOfOption(metric, label.label, row.scope) : undefined;
        return mark ? [{ label, mark }] : [];
      });
      const reference = referenceOf(opinions);
      if (reference === undefined) {
        if (labels.some(({ label }) => label === SKIPPED)) sample.skipped += 1;
        continue;
      }
      const cluster = `${reference.label.carriedFrom ?? state.header.id}\n${row.caseId}`;
      const identity = `${cluster}\n${row.replyDigest}`;
      if ((countedIn.get(identity) ?? session) !== session) continue;
      const outcome = population.outcomeOf(row) ?? 'undecided';
      if (sessions.length > 1) countedIn.set(identity, session);
      const verdict = outcome === 'undecided' ? undefined : scorer.judged(row)[metric];
      const early = opinions.some(({ label }) => (label.drawnAmong ?? Infinity) < NEARLY_ALL * population.done);
      items.push({ session, row, opinions, reference, verdict, outcome, weight: 1, cluster, early });
    }
    if (items.length === 0) continue;
    sample.items = sample.items.concat(weighed(items, population.total));
    sample.populations.push(population);
  }
  return sample;
}
