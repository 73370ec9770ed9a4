// What a calibration says, in the words that the screens and the plain output share.
import { count, dollars, percent, rateWithInterval } from '../../base/wording.ts';
import type { Mark } from '../../scoring/verdict.ts';
import type { Interval } from '../../stats/rates.ts';
import type { Agreement } from './agreement.ts';
import type { JudgeCalibration } from './calibrate.ts';
import { FEWEST_LABELS, type MetricCalibration, USEFUL } from './metric-calibration.ts';

const PAIRS_SHOWN = 3;

/** A mark's option, or else `pass` or `fail`. Undefined where nothing was decided. */
export function markName(mark: Mark | undefined): string | undefined {
  return mark === undefined || mark.passed === null ? undefined : (mark.option ?? (mark.passed ? 'pass' : 'fail'));
}

export function kappaText(kappa: number | null, digits: number = 2): string {
  return kappa === null ? '–' : kappa.toFixed(digits).replace(/^-(?=[0.]+$)/, '');
}

/** `0.66 (0.59 to 0.72)` */
export function kappaWithInterval({ kappa, kappaInterval, n }: Agreement, digits: number = 2): string {
  if (kappaInterval === null) return n === 0 ? '–' : 'undefined';
  return `${kappaText(kappa, digits)} (${kappaInterval.map((end) => kappaText(end)).join(' to ')})`;
}

export interface Figure {
  name: string;
  text: string;
  gloss: string;
  value: number | null;
  interval: Interval | null;
}

function kappaFigure(name: string, agreement: Agreement, gloss: string): Figure {
  return {
    name,
    gloss,
    text: kappaWithInterval(agreement, 3),
    value: agreement.kappa,
    interval: agreement.kappaInterval,
  };
}

function rateFigure(name: string, value: number | null, interval: Interval | null, gloss: string): Figure {
  return { name, gloss, text: rateWithInterval(value, interval), value, interval };
}

export function figuresOf(measured: MetricCalibration): Figure[] {
  const { corrected, annotators, n, weighting, judgedRate } = measured;
  const agreed = measured.confusion.reduce((sum, row, level) => sum + (row[level] ?? 0), 0);
  // The matrix holds plain counts, so a reader who checks it needs to know why the two differ.
  const leaned = percent(agreed / n) !== percent(measured.agreement);
  const ofJudge = [
    kappaFigure('kappa', measured, `${count(n, 'label')}${weighting === 'linear' ? ', weighted' : ''}`),
    rateFigure('agreement', measured.agreement, measured.agreementInterval, leaned ? 'weighted by draw' : ''),
    rateFigure('sensitivity', measured.sensitivity, measured.sensitivityInterval, 'of passes passed'),
    rateFigure('specificity', measured.specificity, measured.specificityInterval, 'of fails caught'),
  ];
  const versus = judgedRate === null ? `from ${count(corrected.n, 'label')}` : `the judge says ${percent(judgedRate)}`;
  return [
    ...(n > 0 ? ofJudge : []),
    ...(corrected.rate === null ? [] : [rateFigure('true rate', corrected.rate, corrected.interval, versus)]),
    ...annotators
      .slice(0, PAIRS_SHOWN)
      .map((pair, index) =>
        kappaFigure(
          index === 0 ? 'ceiling' : '',
          pair,
          `${pair.annotators.join(' and ')}, ${count(pair.n, 'reply', 'replies')}`,
        ),
      ),
  ];
}

/** How much more labelling would help. */
export function progressText({ labels, labelsNeeded, kappa }: MetricCalibration): string {
  if (labelsNeeded === 0) return 'enough labels';
  if (labels.audit < FEWEST_LABELS) return `${labelsNeeded} more for a first estimate`;
  const goal = `${kappa === null ? '' : `κ ±${USEFUL.kappa} and `}rate ±${USEFUL.rate * 100}%`;
  return `about ${labelsNeeded > 20 ? Math.ceil(labelsNeeded / 10) * 10 : labelsNeeded} more for ${goal}`;
}

/** What an audit of an unfinished run can speak for. Undefined once the run has finished. */
export function unfinishedText({ done, waiting }: MetricCalibration['trials']): string | undefined {
  return waiting > 0
    ? `Unfinished run: this samples only the ${done.toLocaleString('en-US')} of ${count(done + waiting, 'trial')} done so far.`
    : undefined;
}

function unmeasured({ labels }: MetricCalibration): string {
  if (labels.audit > 0) {
    return labels.undecided > 0
      ? 'Uncalibrated: the judge gave no verdict on any labelled reply. Try a model, with "trustdeck judge --judge-model".'
      : 'Uncalibrated: every labelled reply is now a rubric example. Label more.';
  }
  return labels.review > 0
    ? `Uncalibrated: there ${labels.review === 1 ? 'is' : 'are'} only ${count(labels.review, 'review label')}. Review labels correct single cases and cannot measure the judge. ` +
        'If they were given blind, to every case or a random sample, import them with "labels import --mode audit".'
    : 'Uncalibrated: there are no audit labels.';
}

type Caution = [applies: boolean, text: string];

const applying = (cautions: Caution[]): string[] => cautions.flatMap(([applies, text]) => (applies ? text : []));

/** All that a reader should know before believing a metric's figures. */
export function cautionsOf(measured: MetricCalibration): string[] {
  const { n, kappa, kappaInterval, agreement, labels, labelsNeeded } = measured;
  const unfinished = unfinishedText(measured.trials);
  const ofSample: Caution[] = [
    [unfinished !== undefined && labels.audit > 0, `${unfinished} The rest may differ.`],
    [
      labels.early > 0,
      `${count(labels.early, 'label was', 'labels were')} drawn from only part of this run, and cannot speak for the rest. Label more for its true rate.`,
    ],
    [
      labels.audit > labels.early && measured.corrected.rate === null,
      'The labels came from a run whose other replies differ, so they are no random sample of this run. Label some here for its true rate.',
    ],
  ];
  if (n === 0) return [unmeasured(measured), ...applying(ofSample)];
  const oneDominates = kappa !== null && kappa < 0.4 && (agreement ?? 0) >= 0.85;
  return applying([
    ...ofSample,
    [
      kappa === null,
      'Kappa is undefined: the labels and the judge gave every reply the same verdict, so chance would agree as well.',
    ],
    [n < FEWEST_LABELS, `Too few labels to rely on: ${n} of at least ${FEWEST_LABELS}.`],
    [
      n >= FEWEST_LABELS && kappaInterval !== null && kappaInterval[0] <= 0 && !oneDominates,
      'The judge may agree with the labels no more than chance would (kappa 0).',
    ],
    [n >= FEWEST_LABELS && labelsNeeded > 0, `To narrow the intervals, label ${progressText(measured)}.`],
    [oneDominates, 'Agreement is high but kappa is low, as one verdict dominates. Read sensitivity and specificity.'],
    [
      labels.undecided > 0,
      `The judge left ${count(labels.undecided, 'labelled reply', 'labelled replies')} undecided, outside kappa.`,
    ],
    [
      labels.examples > 0,
      `Kappa leaves out ${count(labels.examples, 'rubric example')}, which flatters it. Judge again, then label fresh cases.`,
    ],
    [labels.skipped > 0, `${count(labels.skipped, 'drawn case was', 'drawn cases were')} skipped.`],
    [labels.revised > 0, `${count(labels.revised, 'label was', 'labels were')} changed after the verdict was shown.`],
  ]);
}

export function costText({ usage, replies }: JudgeCalibration): string {
  const tokens = usage.inputTokens + usage.outputTokens;
  if (usage.dollars === undefined) return tokens === 0 ? 'none recorded' : count(tokens, 'token');
  return `${dollars(usage.dollars)} (${dollars((usage.dollars / Math.max(1, replies)) * 1000)} per 1,000)`;
}
