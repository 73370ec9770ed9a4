import { safeLine } from '../../base/safe-text.ts';
import { count } from '../../base/wording.ts';
import { type JsonObject, isString, itemsOf, membersOf } from '../json/values.ts';
import type { Plan } from './plan.ts';
import { type ConformanceReport, type ReportRow, describeSubject } from './report.ts';

/** An expected or observed answer in a few words, whichever contract it is under. */
export function briefAnswer(answer: JsonObject): string {
  const { verdict, decision, result, reason, codes, readings, accepted, effects, outcome } = answer;
  if (Array.isArray(accepted)) return accepted.map(membersOf).map(briefAnswer).join(' or ');
  if (typeof effects === 'number') return `${count(effects, 'effect')}, ${String(outcome)}`;
  const conditions = new Set([...itemsOf(codes), ...Object.values(membersOf(readings))]);
  return safeLine([verdict, decision, result, reason, ...conditions].filter(isString).join(' '));
}

/** The line that ends a run, in the words of Probity's harness. */
function totalsLine({ totals }: ConformanceReport, reportPath: string): string {
  const refusals = totals.suiteRefusals > 0 ? `, ${totals.suiteRefusals} suite-level refusal(s)` : '';
  return `totals: ${totals.vectors} vectors, ${totals.pass} pass, ${totals.fail} fail${refusals}; report written to ${reportPath}`;
}

/** Conformance apart from the agreement of reason codes. */
export function conformanceLine({ totals, vectors }: ConformanceReport): string {
  const compared = vectors.filter((row) => row.reasonParity !== '-').length;
  const codes = compared > 0 ? `; reason codes agree on ${compared - totals.reasonParityMismatch} of ${compared}` : '';
  return `${totals.conform} of ${totals.vectors} conform${codes}`;
}

export function openingLines(plan: Plan): string[] {
  return [`testing: ${describeSubject(plan)}`, `corpus: ${plan.corpus}, from ${plan.source}`];
}

export function rowLines({ id, status, observed, reasons }: ReportRow, idWidth: number): string[] {
  return [`${id.padEnd(idWidth)}  ${status}  ${briefAnswer(observed)}`, ...reasons.map((reason) => `    ${reason}`)];
}

export function closingLines(report: ConformanceReport, reportPath: string): string[] {
  return [
    ...report.notes.map((note) => `note: ${note}`),
    ...report.refusals.map((refusal) => `refused: ${refusal}`),
    conformanceLine(report),
    totalsLine(report, reportPath),
  ];
}
