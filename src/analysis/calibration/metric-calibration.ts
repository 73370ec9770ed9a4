import { type Stratum, correctedRate } from '../../stats/corrected-rate.ts';
import { moreNeeded } from '../../stats/draws.ts';
import { type Agreement, type Pair, type Share, agreementOf, levelOf, shareOf } from './agreement.ts';
import type { Outcome } from './population.ts';
import type { Audited, Sample } from './sample.ts';

/** Under this many labels, kappa is said to be too uncertain to use. */
export const FEWEST_LABELS = 20;
/** The intervals' half-widths that an audit aims at. */
export const USEFUL = { kappa: 0.15, rate: 0.1 } as const;

export interface Disagreement {
  session: string;
  caseId: string;
  trial: number;
  prompt: string;
  label: string;
  verdict: string;
  annotator: string;
  note?: string;
  /** Whether it was made a rubric example, and so left the kappa sample. */
  example: boolean;
}

export interface AnnotatorAgreement extends Agreement {
  annotators: [string, string];
}

/** One judge against the audit labels of one metric. `n` counts the labels behind kappa. */
export interface MetricCalibration extends Agreement {
  judge: string;
  /** Of the replies that people pass, the share that the judge passes. */
  sensitivity: number | null;
  sensitivityInterval: Share['interval'];
  /** Of the replies that people fail, the share that the judge fails. */
  specificity: number | null;
  specificityInterval: Share['interval'];
  /** The judge's own pass rate, among the replies that it decided. */
  judgedRate: number | null;
  corrected: Share & { n: number };
  /** Each pair of annotators on the replies that both labelled. The first has the most, and is the ceiling. */
  annotators: AnnotatorAgreement[];
  ceiling: number | null;
  disagreements: Disagreement[];
  labels: {
    audit: number;
    review: number;
    skipped: number;
    undecided: number;
    examples: number;
    revised: number;
    early: number;
  };
  /** While some are waiting, every figure is of those that are done. */
  trials: Sample['trials'];
  /** About how many more audit labels would make the intervals useful. */
  labelsNeeded: number;
}

function corrected({ items, populations }: Sample): MetricCalibration['corrected'] {
  const toLabels = (audited: readonly Audited[]): Stratum['labels'] =>
    audited.map(({ reference, weight, cluster }) => ({ passed: reference.mark.passed === true, weight, cluster }));
  // Strays speak for their own replies and no others.
  const isStray = ({ reference, early }: Audited): boolean => early || reference.label.stray === true;
  const strays = items.filter(isStray);
  const drawn = items.filter((item) => !isStray(item));
  if (drawn.length === 0) return { rate: null, interval: null, n: 0 };
  const overall = shareOf(toLabels(drawn), ({ passed }) => passed).rate ?? 0;
  const stratum = (outcome: Outcome, presumed: number): Stratum => {
    const isIn = (item: Audited): boolean => item.outcome === outcome;
    const size = populations.reduce((sum, { sizes }) => sum + sizes[outcome], 0) - strays.filter(isIn).length;
    return { size, labels: toLabels(drawn.filter(isIn)), presumed };
  };
  const known = { size: strays.length, labels: toLabels(strays.map((item) => ({ ...item, weight: 1 }))), presumed: 0 };
  const cases = populations.reduce((sum, population) => sum + population.cases, 0);
  const estimate = correctedRate([stratum('pass', 1), stratum('fail', 0), stratum('undecided', overall), known], cases);
  return { rate: null, interval: null, ...estimate, n: items.length };
}

function annotatorAgreements(metric: string, items: readonly Audited[]): AnnotatorAgreement[] {
  const byPair = new Map<string, { annotators: [string, string]; pairs: Pair[] }>();
  for (const { opinions, weight, cluster } of items) {
    const named = opinions.toSorted((a, b) => (a.label.annotator < b.label.annotator ? -1 : 1));
    for (const [index, first] of named.entries()) {
      for (const second of named.slice(index + 1)) {
        const annotators: [string, string] = [first.label.annotator, second.label.annotator];
        const shared = byPair.get(annotators.join('\n')) ?? { annotators, pairs: [] };
        shared.pairs.push({ first: first.mark, second: second.mark, weight, cluster });
        byPair.set(annotators.join('\n'), shared);
      }
    }
  }
  // An adjudicator agrees with everyone more than they agree with each other, so among equals the lowest leads.
  return Array.from(byPair.values(), ({ annotators, pairs }) => ({ annotators, ...agreementOf(metric, pairs) })).sort(
    (a, b) => b.n - a.n || (a.kappa ?? 1) - (b.kappa ?? 1),
  );
}

function labelsNeeded(
  { items, populations }: Sample,
  agreement: Agreement,
  rate: MetricCalibration['corrected'],
): number {
  const left = populations.reduce((sum, { total }) => sum + total, 0) - items.length;
  if (items.length === 0) return FEWEST_LABELS;
  if (items.length < FEWEST_LABELS) return Math.min(left, FEWEST_LABELS - items.length);
  const forKappa = agreement.kappaInterval ? moreNeeded(items.length, agreement.kappaInterval, 2 * USEFUL.kappa) : 0;
  const forRate = rate.interval ? moreNeeded(rate.n, rate.interval, 2 * USEFUL.rate) : FEWEST_LABELS;
  return Math.min(left, Math.max(forKappa, forRate));
}

/** `examples` holds the digests of the replies that the metric's rubric quotes. */
export function calibrateMetric(
  metric: string,
  judge: string,
  sample: Sample,
  examples: ReadonlySet<string>,
): MetricCalibration {
  const { items, populations } = sample;
  const isExample = ({ row }: Audited): boolean => examples.has(row.replyDigest ?? '');
  const decided = items.flatMap((item) =>
    item.verdict
      ? [{ item, first: item.reference.mark, second: item.verdict, weight: item.weight, cluster: item.cluster }]
      : [],
  );
  const pairs = decided.filter(({ item }) => !isExample(item));
  const agreement = agreementOf(metric, pairs);
  const agreesWhere = (passed: boolean): Share =>
    shareOf(
      pairs.filter(({ first }) => first.passed === passed),
      ({ second }) => second.passed === passed,
    );
  const [sensitivity, specificity] = [agreesWhere(true), agreesWhere(false)];
  const judged = (outcome: Outcome): number => populations.reduce((sum, { sizes }) => sum + sizes[outcome], 0);
  const rate = corrected(sample);
  const annotators = annotatorAgreements(metric, items);
  const disagreements = decided.flatMap(({ item, first, second }): Disagreement[] => {
    const [label, verdict] = [levelOf(metric, first, agreement.levels), levelOf(metric, second, agreement.levels)];
    if (label === verdict) return [];
    const { caseId, trial, preview: prompt } = item.row;
    const { annotator, note } = item.reference.label;
    const session = item.session.state.header.id;
    return [{ session, caseId, trial, prompt, label, verdict, annotator, note, example: isExample(item) }];
  });
  return {
    ...agreement,
    corrected: rate,
    judge,
    judgedRate: decided.length === 0 ? null : judged('pass') / (judged('pass') + judged('fail')),
    sensitivity: sensitivity.rate,
    sensitivityInterval: sensitivity.interval,
    specificity: specificity.rate,
    specificityInterval: specificity.interval,
    ceiling: annotators[0]?.kappa ?? null,
    annotators,
    labels: {
      audit: items.length,
      review: sample.reviewLabels,
      skipped: sample.skipped,
      undecided: items.length - decided.length,
      examples: decided.length - pairs.length,
      revised: items.filter(({ reference }) => reference.label.revised).length,
      early: items.filter(({ early }) => early).length,
    },
    trials: sample.trials,
    labelsNeeded: labelsNeeded(sample, agreement, rate),
    disagreements,
  };
}
