import { safeLine } from '../../base/safe-text.ts';
import { textTable } from '../../base/text-table.ts';
import { count } from '../../base/wording.ts';
import {
  type Cell,
  type Comparison,
  type Side,
  findings,
  hasSeveralSlices,
  isImprovement,
  isRegression,
  regressedIn,
} from './comparison.ts';
import {
  cellFigures,
  VERDICT_TITLES,
  cellName,
  describeCell,
  describeMethod,
  describeSaving,
  describeUncompared,
  leftOutGroups,
} from './wording.ts';

const MOST_IDS = 12;
const MOST_SLICE_ROWS = 40;
const HEADINGS = ['slice', 'metric', 'n', 'baseline', 'candidate', 'points (95%)', 'regressed', 'improved', 'p', ''];

function someIds(ids: readonly string[]): string {
  const more = ids.length > MOST_IDS ? ` and ${ids.length - MOST_IDS} more` : '';
  return `${ids.slice(0, MOST_IDS).map(safeLine).join(', ')}${more}`;
}

function table(cells: readonly Cell[]): string[] {
  return textTable([
    HEADINGS,
    ...cells.map((cell) => [
      safeLine(cell.slice ?? '(all)'),
      safeLine(cell.metric),
      ...cellFigures(cell),
      isRegression(cell) ? '▼ worse' : isImprovement(cell) ? '▲ better' : '',
    ]),
  ]);
}

function tableLines({ overall, slices }: Comparison): string[] {
  if (overall.length === 0) return [];
  const moved = hasSeveralSlices(slices) ? slices.filter((cell) => cell.regressed + cell.improved > 0) : [];
  const strongest = new Set(moved.toSorted((a, b) => a.p - b.p).slice(0, MOST_SLICE_ROWS));
  const rest = `${count(moved.length - strongest.size, 'weaker change')} in slices are not shown; --json has all.`;
  return [
    '',
    ...table([...overall, ...moved.filter((cell) => strongest.has(cell))]),
    ...(moved.length > strongest.size ? [rest] : []),
  ];
}

const sideLine = (role: string, { name, agent, judge }: Side): string =>
  safeLine(`${role}: ${name}, agent ${agent}, judge ${judge ?? 'none'}`);

export function verdictLines(comparison: Comparison): string[] {
  const { verdict, reasons } = comparison;
  return [
    VERDICT_TITLES[verdict],
    ...reasons.map((reason) => `  ${reason}`),
    ...findings(comparison, isImprovement).map((cell) => `  Better: ${describeCell(cell)}`),
    ...(comparison.earlyStop ? [`  ${describeSaving(comparison.earlyStop)}`] : []),
  ];
}

/** A comparison as plain lines: the verdict first, then the figures, and then what was left out. */
export function comparisonLines(comparison: Comparison): string[] {
  const { baseline, candidate, pairs } = comparison;
  return [
    ...verdictLines(comparison),
    '',
    sideLine('Baseline', baseline),
    sideLine('Candidate', candidate),
    `${count(pairs, 'paired case')}; ${describeMethod(comparison)}.`,
    ...tableLines(comparison),
    ...findings(comparison, isRegression)
      .slice(0, MOST_IDS)
      .map((cell) => `Regressed on ${cellName(cell)}: ${someIds(regressedIn(comparison, cell))}`),
    ...leftOutGroups(comparison.leftOut).map(({ title, caseIds }) => `Left out, ${title}: ${someIds(caseIds)}`),
    ...describeUncompared(comparison),
    ...comparison.warnings.map((warning) => `Warning: ${safeLine(warning)}`),
    ...(comparison.judgeAlike
      ? [`To judge both with ${comparison.judgeAlike.model}, run "trustdeck compare" with --judge-alike.`]
      : []),
  ];
}
