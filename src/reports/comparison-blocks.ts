// The parts of a report that speak of a session against its baseline.
import {
  type Cell,
  type Comparison,
  hasSeveralSlices,
  isImprovement,
  isRegression,
} from '../analysis/compare/comparison.ts';
import { cellFigures, describeMethod, describeUncompared, leftOutGroups } from '../analysis/compare/wording.ts';
import { describeEdit } from '../analysis/explain/clauses.ts';
import type { Cause, Explanation } from '../analysis/explain/explanation.ts';
import { causeName, describeTrace, rerunTitle } from '../analysis/explain/lines.ts';
import { planExplanation } from '../analysis/explain/plan.ts';
import { knownExplanation } from '../analysis/explain/suspected.ts';
import { count } from '../base/wording.ts';
import type { Session } from '../session/session.ts';
import { type Block, type Text, list, paragraph, table } from './document.ts';
import { someIds } from './session-blocks.ts';
import { type Subject, subjectOf } from './subject.ts';

const MOST_ROWS = 20;
const MOST_EDITS = 50;

export interface Against {
  baseline: Subject;
  comparison: Comparison;
  /** The last experiment's result, or else the suspected causes. A report never calls the agent. */
  explanation: Explanation;
}

export function againstOf(baseline: Session, candidate: Session): Against {
  const plan = planExplanation(baseline, candidate);
  const explanation = knownExplanation(baseline, candidate, plan);
  return { baseline: subjectOf(baseline), comparison: plan.comparison, explanation };
}

export function cellTable(cells: readonly Cell[]): Block[] {
  const sliced = cells.some(({ slice }) => slice !== undefined);
  const headings = ['Metric', 'n', 'Baseline', 'Candidate', 'Points (95%)', 'Regressed', 'Improved', 'p', 'Finding'];
  const rows = cells.map((cell): Text[] => [
    ...(sliced ? [cell.slice ?? '(all)'] : []),
    cell.metric,
    ...cellFigures(cell),
    isRegression(cell) ? { strong: '▼ worse' } : isImprovement(cell) ? { strong: '▲ better' } : '–',
  ]);
  return rows.length > 0 ? [table(sliced ? ['Slice', ...headings] : headings, rows)] : [];
}

/** The slices in which any case flipped, strongest evidence first. */
export function movedSliceBlocks({ slices }: Comparison): Block[] {
  if (!hasSeveralSlices(slices)) return [];
  const moved = slices.filter(({ regressed, improved }) => regressed + improved > 0).sort((a, b) => a.p - b.p);
  if (moved.length === 0) return [paragraph('No case flipped in any slice.')];
  const rest = moved.length - MOST_ROWS;
  return [
    ...cellTable(moved.slice(0, MOST_ROWS)),
    ...(rest > 0 ? [paragraph(`Not shown: ${count(rest, 'weaker change')}.`)] : []),
  ];
}

export function significanceBlocks(comparison: Comparison): Block[] {
  const method = `${count(comparison.pairs, 'paired case')}; ${describeMethod(comparison)}.`;
  const cautions = [
    ...leftOutGroups(comparison.leftOut).map(({ title, caseIds }) => `Left out, ${title}: ${someIds(caseIds)}.`),
    ...describeUncompared(comparison),
    ...comparison.warnings.map((warning) => `Warning: ${warning}`),
  ];
  return [
    paragraph(`${method} The level is corrected for the number of tests; each p is given before correction.`),
    ...(cautions.length > 0 ? [list(cautions)] : []),
  ];
}

/** Regressions that share their edits and their standing are one finding. */
function grouped(causes: readonly Cause[]): [Cause, ...Cause[]][] {
  const groups = new Map<string, [Cause, ...Cause[]]>();
  for (const cause of causes) {
    const key = JSON.stringify([cause.confirmed, cause.edits, cause.layer]);
    if (!groups.get(key)?.push(cause)) groups.set(key, [cause]);
  }
  return [...groups.values()].slice(0, MOST_ROWS);
}

export function causeBlocks({ causes }: Explanation): Block[] {
  return grouped(causes).flatMap((group) => {
    const [cause] = group;
    const standing = cause.confirmed ? 'Confirmed by experiment' : 'Suspected';
    const edits = cause.edits.slice(0, MOST_ROWS).map((edit) => ({ strong: `The prompt ${describeEdit(edit)}` }));
    return [
      paragraph(`${standing}, for ${someIds(group.map(causeName))}:`),
      list([...edits, cause.finding, describeTrace(cause)]),
    ];
  });
}

/** Every edit to the prompt, and the reruns that told them apart. */
export function experimentBlocks({ edits, reruns, calls }: Explanation): Block[] {
  const numbered = edits.slice(0, MOST_EDITS).map((edit, at) => [String(at + 1), describeEdit(edit)]);
  const results = reruns.slice(-MOST_EDITS).map((rerun) => [rerunTitle(rerun), `${rerun.passed} of ${rerun.trials}`]);
  return [
    ...(edits.length > 0 ? [table(['Edit', `The prompt, in ${count(edits.length, 'edit')}`], numbered)] : []),
    ...(reruns.length > 0 ? [table([`Rerun, of ${count(calls, 'agent call')} in all`, 'Passed'], results)] : []),
  ];
}
