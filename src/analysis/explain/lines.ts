import { safeLine } from '../../base/safe-text.ts';
import { count } from '../../base/wording.ts';
import { cellName } from '../compare/wording.ts';
import { describeEdit } from './clauses.ts';
import type { Cause, Explanation, Rerun } from './explanation.ts';

export const NOTHING_TO_EXPLAIN = 'No significant regression was found, so there is nothing to explain.';

export function rerunTitle({ role, undone }: Pick<Rerun, 'role' | 'undone'>): string {
  if (role === 'control') return "control, with the candidate's prompt";
  if (role === 'all') return "the baseline's prompt";
  const edits = `${undone.length === 1 ? 'edit' : 'edits'} ${undone.map((at) => at + 1).join(', ')} undone`;
  return role === 'confirmation' ? `${edits}, once more to confirm` : edits;
}

export const describeRerun = (rerun: Rerun): string => `${rerunTitle(rerun)}: ${rerun.passed} of ${rerun.trials} pass`;

export const causeName = ({ slice, metric }: Cause): string => cellName({ slice: slice ?? undefined, metric });

export function describeTrace({ layer, example }: Cause): string {
  if (!example) return 'The traces do not agree on a layer.';
  const where = `${layer}${example.step === undefined ? '' : `, at ${example.step}`}`;
  return safeLine(`Layer: ${where}. In ${example.caseId}: ${example.evidence}`);
}

/** Causes that name the same edits with the same standing, each group led by its strongest regression. */
export function groupedCauses(causes: readonly Cause[]): [Cause, ...Cause[]][] {
  const groups = new Map<string, [Cause, ...Cause[]]>();
  for (const cause of causes) {
    const key = JSON.stringify([cause.confirmed, cause.layer, cause.edits, cause.confirmed || cause.finding]);
    if (!groups.get(key)?.push(cause)) groups.set(key, [cause]);
  }
  return [...groups.values()];
}

/** An explanation as plain lines, with its causes first. */
export function explanationLines({ causes, edits, reruns, calls }: Explanation): string[] {
  if (causes.length === 0) return [NOTHING_TO_EXPLAIN];
  return [
    ...groupedCauses(causes).flatMap(([cause, ...others]) => [
      `${cause.confirmed ? 'Confirmed' : 'Suspected'}: ${causeName(cause)}`,
      ...cause.edits.map((edit) => `  The prompt ${safeLine(describeEdit(edit))}`),
      `  ${cause.finding}`,
      `  ${describeTrace(cause)}`,
      ...(others.length > 0 ? [`  Likewise: ${others.map(causeName).join(', ')}.`] : []),
      '',
    ]),
    ...(edits.length > 0 ? ['Edits to the prompt:'] : []),
    ...edits.map((edit, at) => `  ${at + 1}. ${safeLine(describeEdit(edit))}`),
    ...(reruns.length > 0 ? [`${count(reruns.length, 'rerun')}, ${count(calls, 'agent call')}:`] : []),
    ...reruns.map((rerun) => `  ${describeRerun(rerun)}`),
  ];
}
