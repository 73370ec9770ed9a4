// How a comparison's figures are written, so that screens, plain output and reports agree.
import { safeLine } from '../../base/safe-text.ts';
import { count, percent } from '../../base/wording.ts';
import { type Cell, type Comparison, type Decided, type LeftOut, hasSeveralSlices } from './comparison.ts';

export const VERDICT_TITLES: Record<Comparison['verdict'], string> = {
  regression: 'Regression',
  'no-regression-found': 'No regression found',
  inconclusive: 'Inconclusive',
};

export const NO_AGENT_RECORD = 'The sessions do not both record a prompt, a policy, a card or a list of tools.';

const LEFT_OUT_TITLES: [keyof LeftOut, string][] = [
  ['errored', 'with an error'],
  ['unscored', 'unscored'],
  ['pending', 'not run'],
  ['changed', 'with another prompt or scope'],
  ['onlyBaseline', 'only in the baseline'],
  ['onlyCandidate', 'only in the candidate'],
];

/** Each kind of case that was left out, as in `3 cases with an error`, with its ids. */
export function leftOutGroups(leftOut: LeftOut): { title: string; caseIds: string[] }[] {
  return LEFT_OUT_TITLES.filter(([kind]) => leftOut[kind].length > 0).map(([kind, title]) => ({
    title: `${count(leftOut[kind].length, 'case')} ${title}`,
    caseIds: leftOut[kind],
  }));
}

export function describeUncompared({ uncompared }: Pick<Comparison, 'uncompared'>): string[] {
  const metrics = safeLine(uncompared.join(', '));
  return metrics ? [`Not compared, as no case is scored on them in both sessions: ${metrics}.`] : [];
}

/** A share in percentage points. A small one keeps a figure, so as not to read as none. */
export function points(share: number): string {
  const size = Math.abs(share) * 100;
  return String(size < 0.1 ? Number(size.toPrecision(1)) : size < 3 ? Number(size.toFixed(1)) : Math.round(size));
}

/** `-12`, `+0.4`, `0` */
export function signedPoints(share: number): string {
  return `${share < 0 ? '-' : share > 0 ? '+' : ''}${points(share)}`;
}

/** `-21 (-35 to -7)` */
export function changeWithInterval({ difference, interval }: Cell): string {
  return `${signedPoints(difference)} (${signedPoints(interval[0])} to ${signedPoints(interval[1])})`;
}

export function pValue(p: number): string {
  if (p < 0.0001) return '<0.0001';
  return p < 0.1 ? p.toFixed(4) : p.toFixed(2);
}

/** `p = 0.0215`, `p < 0.0001` */
export function pStatement(p: number): string {
  return `p ${pValue(p).replace(/^<?/, (less) => (less ? '< ' : '= '))}`;
}

/** `resolution_accuracy in refund` */
export function cellName({ slice, metric }: Pick<Cell, 'slice' | 'metric'>): string {
  return safeLine(slice === undefined ? `${metric} overall` : `${metric} in ${slice}`);
}

export function describeCell(cell: Cell): string {
  const { baseline, candidate, difference, regressed, improved, n, p } = cell;
  const moved = `${difference < 0 ? 'fell' : 'rose'} from ${percent(baseline)} to ${percent(candidate)}`;
  return `${cellName(cell)} ${moved}: ${regressed.toLocaleString('en-US')} of ${count(n, 'case')} regressed and ${improved.toLocaleString('en-US')} improved (${pStatement(p)}).`;
}

export function describeDecided(decided: Decided): string {
  const flips = `${decided.regressed} cases regressed and ${decided.improved} improved`;
  return `On ${cellName(decided)}, ${flips}, which proves a regression (e-value ${Math.round(decided.e)}).`;
}

export function describeSaving({ callsSaved, callsPlanned }: { callsSaved: number; callsPlanned: number }): string {
  return `Stopping early saved ${callsSaved} of ${count(callsPlanned, 'agent call')} (${percent(callsSaved / callsPlanned)}).`;
}

export function describeMethod({ test, levels }: Pick<Comparison, 'test' | 'levels'>): string {
  const name = test === 'mcnemar' ? 'exact McNemar test' : "sign-flip test over each case's repeats";
  const [overall, slices] = [levels.overall, levels.slices].map((level) => Number(level.toPrecision(3)));
  const bar = overall === slices ? `${overall}` : `${overall} overall and ${slices} in a slice`;
  return `${name}, significant at p ≤ ${bar}`;
}

/** What the data could have shown, which goes with every verdict other than a regression. */
export function describeSensitivity({ overall, slices }: Pick<Comparison, 'overall' | 'slices'>): string {
  const range = (cells: readonly Cell[]): string | undefined => {
    const drops = cells.flatMap((cell) => cell.smallestDrop ?? []).sort((a, b) => a - b);
    const ends = new Set([drops[0], drops.at(-1)].flatMap((drop) => (drop === undefined ? [] : points(drop))));
    const sizes = [...ends].join(' to ');
    return drops.length > 0 ? `${sizes} ${sizes === '1' ? 'point' : 'points'}` : undefined;
  };
  const [whole, sliced] = [range(overall), range(slices)];
  const within = !hasSeveralSlices(slices)
    ? ''
    : sliced
      ? `, and ${sliced} within a slice`
      : '; no slice is large enough to show one';
  return `The smallest drop that could have been shown is ${whole} overall${within}.`;
}

/** A cell's columns in a table: n, both rates, the change, the flips each way, and p. */
export function cellFigures(cell: Cell): string[] {
  const { n, baseline, candidate, regressed, improved, p } = cell;
  return [
    String(n),
    percent(baseline),
    percent(candidate),
    changeWithInterval(cell),
    String(regressed),
    String(improved),
    pValue(p),
  ];
}
