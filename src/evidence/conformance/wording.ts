import { count } from '../../base/wording.ts';
import { type JsonObject, isString, itemsOf, membersOf } from '../json/values.ts';
import type { ConformanceReport } from './report.ts';

/** An expected or observed answer in a few words, whichever contract it is under. */
export function briefAnswer(answer: JsonObject): string {
  const { verdict, decision, result, reason, codes, readings, accepted, effects, outcome } = answer;
  if (Array.isArray(accepted)) return accepted.map(membersOf).map(briefAnswer).join(' or ');
  if (typeof effects === 'number') return `${count(effects, 'effect')}, ${String(outcome)}`;
  const conditions = new Set([...itemsOf(codes), ...Object.values(membersOf(readings))]);
  return [verdict, decision, result, reason, ...conditions].filter(isString).join(' ');
}

/** The line that ends a run, in the words of Probity's harness. */
export function totalsLine({ totals }: ConformanceReport): string {
  const refusals = totals.suiteRefusals > 0 ? `, ${totals.suiteRefusals} suite-level refusal(s)` : '';
  return `totals: ${totals.vectors} vectors, ${totals.pass} pass, ${totals.fail} fail${refusals}`;
}

/** Conformance apart from the agreement of reason codes. */
export function conformanceLine({ totals, vectors }: ConformanceReport): string {
  const compared = vectors.filter((row) => row.reasonParity !== '-').length;
  const codes = compared > 0 ? `; reason codes agree on ${compared - totals.reasonParityMismatch} of ${compared}` : '';
  return `${totals.conform} of ${totals.vectors} conform${codes}`;
}
