import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../../base/errors.ts';
import { redact } from '../../base/secrets.ts';
import type { JsonObject } from '../json/values.ts';
import type { Plan } from './plan.ts';
import type { Outcome, Review, Vector } from './suite.ts';

export const DEFAULT_REPORT = 'conformance-report.json';

type Mark = 'PASS' | 'FAIL';

export interface ReportRow extends Vector {
  /** As in Probity's harness, a row passes only if it conforms and its reason codes agree. */
  status: Mark;
  conformance: Mark;
  reasonParity: Mark | '-';
  observed: JsonObject;
  verifierRan: boolean;
  reasons: string[];
  conformanceReasons: string[];
  reasonParityFindings: string[];
}

export interface ConformanceReport {
  suite: string;
  predicateType: string | null;
  corpus: {
    source: string;
    release: string | null;
    suiteRevision: number | null;
    corpusDigest: string | null;
    manifestSha256: string | null;
  };
  rail: 'external' | 'reference';
  railNote: string;
  verifier: { command: string; vectorsExecuted: number; vectors: number } | null;
  totals: {
    vectors: number;
    pass: number;
    fail: number;
    conform: number;
    reasonParityMismatch: number;
    suiteRefusals: number;
    notExercised: number;
  };
  refusals: string[];
  notes: string[];
  vectors: ReportRow[];
}

function mark(faults: string[]): Mark {
  return faults.length === 0 ? 'PASS' : 'FAIL';
}

export function reportRow(outcome: Outcome): ReportRow {
  const { id, file, kind, expected, observed, verifierRan, conformanceReasons, reasonParityFindings } = outcome;
  const reasons = [...conformanceReasons, ...(reasonParityFindings ?? [])];
  return {
    id,
    file,
    kind,
    status: mark(reasons),
    conformance: mark(conformanceReasons),
    reasonParity: reasonParityFindings ? mark(reasonParityFindings) : '-',
    expected,
    observed,
    verifierRan,
    reasons,
    conformanceReasons,
    reasonParityFindings: reasonParityFindings ?? [],
  };
}

export function describeSubject({ command }: Plan): string {
  return command ?? "Trustdeck's own verifier";
}

export function buildReport(plan: Plan, review: Review): ConformanceReport {
  const { suite, manifest, command } = plan;
  const rows = review.outcomes.map(reportRow);
  const rowsWith = (test: (row: ReportRow) => boolean): number => rows.filter(test).length;
  const vectorsExecuted = rowsWith((row) => row.verifierRan);
  const unanswered = rows.length - vectorsExecuted;
  const refusals = [
    ...review.refusals,
    ...(unanswered > 0 ? [`${unanswered} of ${rows.length} vectors got no answer`] : []),
  ];
  const notExercised = suite.notExercised ?? [];
  return {
    suite: plan.corpus,
    predicateType: manifest?.content.predicateType ?? null,
    corpus: {
      source: plan.source,
      release: plan.release ?? null,
      suiteRevision: manifest?.content.suiteRevision ?? null,
      corpusDigest: manifest?.content.corpusDigest ?? null,
      manifestSha256: manifest?.sha256 ?? null,
    },
    rail: command === undefined ? 'reference' : 'external',
    railNote: describeSubject(plan),
    verifier: command === undefined ? null : { command, vectorsExecuted, vectors: suite.trials.length },
    totals: {
      vectors: suite.trials.length,
      pass: rowsWith((row) => row.status === 'PASS'),
      fail: rowsWith((row) => row.status === 'FAIL'),
      conform: rowsWith((row) => row.conformance === 'PASS'),
      reasonParityMismatch: rowsWith((row) => row.reasonParity === 'FAIL'),
      suiteRefusals: refusals.length,
      notExercised: notExercised.length,
    },
    refusals,
    notes: [
      ...review.notes,
      ...notExercised.map((id) => `${id} was not run: it needs behaviour that this harness lacks`),
    ],
    vectors: rows,
  };
}

export function isClean({ totals }: ConformanceReport): boolean {
  return totals.fail === 0 && totals.suiteRefusals === 0;
}

export function saveReport(report: ConformanceReport, path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${redact(JSON.stringify(report, null, 2))}\n`);
  } catch (error) {
    throw new InputError(
      `Cannot write the report to ${path}: ${messageOf(error)}.`,
      'Name another file with --report.',
    );
  }
}
