// The result of a comparison: plain data, which needs no session to be shown.
import { EXIT } from '../../base/errors.ts';
import { UNSLICED } from '../../cases/case.ts';
import type { Interval } from '../../stats/rates.ts';

/** One metric, over all paired cases or those of one slice. */
export interface Cell {
  slice?: string;
  metric: string;
  /** Cases scored in both sessions. Repeats of a case count once. */
  n: number;
  /** Pass rates over those cases. */
  baseline: number;
  candidate: number;
  baselineInterval: Interval;
  candidateInterval: Interval;
  /** Candidate less baseline. */
  difference: number;
  interval: Interval;
  regressed: number;
  improved: number;
  /** Two-sided, before correction. */
  p: number;
  /** After correction. It holds for an improvement too. */
  significant: boolean;
  /** The least fall in the rate that would have been significant, or null where none could be. */
  smallestDrop: number | null;
}

/** A case that passes less or more often than it did. */
export interface Flip {
  caseId: string;
  slice: string;
  /** Metrics. */
  regressed: string[];
  improved: string[];
}

/** The ids of cases that are left out of the figures, in whole or for some repeats. */
export interface LeftOut {
  onlyBaseline: string[];
  onlyCandidate: string[];
  /** The same id, with another prompt or scope. */
  changed: string[];
  errored: string[];
  unscored: string[];
  pending: string[];
}

/** The cell in which the anytime-valid test proved a regression, and its e-value. */
export interface Decided extends Pick<Cell, 'slice' | 'metric' | 'regressed' | 'improved'> {
  e: number;
}

export interface Side {
  session: string;
  path: string;
  /** Its run label or, failing that, its id. */
  name: string;
  agent: string;
  judge: string | null;
}

export interface Comparison {
  verdict: 'regression' | 'no-regression-found' | 'inconclusive';
  reasons: string[];
  baseline: Side;
  candidate: Side;
  /** Cases with at least one metric scored in both sessions. */
  pairs: number;
  test: 'mcnemar' | 'sign-flip';
  /** The p-value that a cell must reach. */
  levels: { overall: number; slices: number };
  overall: Cell[];
  slices: Cell[];
  flips: Flip[];
  leftOut: LeftOut;
  /** Metrics on which no case is scored in both sessions. */
  uncompared: string[];
  warnings: string[];
  /** Set where the judges differ: what to judge both sessions with. */
  judgeAlike?: { model: string; rubricFiles: string[] };
  earlyStop?: Decided & { callsSaved: number; callsPlanned: number };
}

export const EXIT_CODES: Record<Comparison['verdict'], number> = {
  regression: EXIT.fail,
  'no-regression-found': EXIT.done,
  inconclusive: EXIT.inconclusive,
};

export const isRegression = (cell: Cell): boolean => cell.significant && cell.difference < 0;
export const isImprovement = (cell: Cell): boolean => cell.significant && cell.difference > 0;

/** A fall that is not significant, though its own interval lies below zero. */
export const isUnprovenDrop = (cell: Cell): boolean => !cell.significant && cell.interval[1] < 0;

/** A lone slice only repeats the overall cells. */
export const hasSeveralSlices = (slices: readonly Cell[]): boolean =>
  slices.some(({ slice }) => slice !== slices[0]?.slice);

/** The cells that `matches`, strongest first. An overall cell that only repeats a named slice's is left out. */
export function findings(
  { overall, slices }: Pick<Comparison, 'overall' | 'slices'>,
  matches: (cell: Cell) => boolean,
): Cell[] {
  const inSlices = slices.every(({ slice }) => slice === UNSLICED) ? [] : slices.filter(matches);
  const repeats = (whole: Cell): boolean =>
    inSlices.some(
      ({ metric, regressed, improved }) =>
        metric === whole.metric && regressed === whole.regressed && improved === whole.improved,
    );
  return [...inSlices, ...overall.filter((cell) => matches(cell) && !repeats(cell))].sort((a, b) => a.p - b.p);
}

/** The ids of the cases that got worse in a cell. */
export function regressedIn(comparison: Pick<Comparison, 'flips'>, cell: Pick<Cell, 'slice' | 'metric'>): string[] {
  return flipsIn(comparison, cell).flatMap((flip) => (flip.regressed.includes(cell.metric) ? flip.caseId : []));
}

export function flipsIn(
  { flips }: Pick<Comparison, 'flips'>,
  { slice, metric }: Pick<Cell, 'slice' | 'metric'>,
): Flip[] {
  const inSlice = slice === undefined ? flips : flips.filter((flip) => flip.slice === slice);
  return [
    ...inSlice.filter((flip) => flip.regressed.includes(metric)),
    ...inSlice.filter((flip) => flip.improved.includes(metric)),
  ];
}
