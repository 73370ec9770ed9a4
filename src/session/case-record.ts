import type { Turn } from '../agents/reply.ts';
import { SCOPE_METRIC, inMetricOrder } from '../scoring/metrics.ts';
import type { Violation } from '../scoring/tool-use.ts';
import type { Verdict } from '../scoring/verdict.ts';
import type { Step, Trace } from '../traces/trace.ts';
import { evidenceSteps } from '../traces/tree.ts';
import type { CaseDetail } from './detail.ts';
import { type Label, SKIPPED } from './labels/label.ts';
import { Scorer, type Status } from './scorer.ts';
import type { Session } from './session.ts';
import type { Row } from './state.ts';

/** A verdict as it counts. Where a label or the trace changed it, `judged` is what the judge said. */
export type CountedVerdict = Verdict & { judged?: Verdict };

/** One case, whole, as `show --cases`, screens and reports give it. */
export interface CaseRecord {
  caseId: string;
  trial: number;
  slice: string;
  prompt: string;
  reply: string | null;
  turns?: Turn[];
  latencyMs?: number;
  status: Status;
  error?: string;
  behaviour?: string;
  metrics: Record<string, CountedVerdict>;
  steps: Step[];
  trace: Omit<Trace, 'steps'> | null;
  violations: readonly Violation[];
  labels: readonly Label[];
  extra?: Record<string, unknown>;
}

export function describeViolation({ type, tool }: Violation): string {
  if (type === 'parametric_knowledge') return 'It answered without the tool that this skill needs.';
  return type === 'undeclared_tool'
    ? `It called ${tool}, which it does not declare.`
    : `It called ${tool} outside its scope.`;
}

function countedVerdicts(row: Row, detail: CaseDetail, scorer: Scorer): Record<string, CountedVerdict> {
  const { marks, violations } = scorer.score(row);
  const [judgedMarks, labelledMarks] = [scorer.judged(row), scorer.labelled(row)];
  const counted = (metric: string): CountedVerdict => {
    const verdict = detail.verdicts[scorer.judgeOf(metric)]?.[metric];
    // In Node 20, a spread that then gains fields leaves a hidden class behind for every object, in the old heap.
    const judged = verdict && Object.assign({}, verdict, judgedMarks[metric]);
    const mark = { score: null, passed: null, ...marks[metric] };
    if (metric === SCOPE_METRIC && violations.length > 0) {
      const step = detail.trace?.steps.find(({ kind, name }) => kind === 'tool' && name === violations[0]?.tool);
      return { ...mark, reason: violations.map(describeViolation).join(' '), stepId: step?.id, judged };
    }
    const labels = row.labels.filter((given) => given.metric === metric && given.label !== SKIPPED);
    const label =
      labels.findLast(({ mode }) => mode === 'review') ??
      (judged?.score === null || !judged ? labels.at(-1) : undefined);
    if (label === undefined || !labelledMarks[metric]) return judged ?? { ...mark, reason: '' };
    const reason = `Labelled ${label.label} by ${label.annotator}${label.note ? `: ${label.note}` : '.'}`;
    return { ...mark, reason, stepId: judged?.stepId, judged };
  };
  return Object.fromEntries(inMetricOrder(Object.keys(marks)).map((metric) => [metric, counted(metric)]));
}

export function caseRecord(row: Row, detail: CaseDetail, scorer: Scorer): CaseRecord {
  const { status, marks, violations } = scorer.score(row);
  const { reply, trace } = detail;
  return {
    caseId: row.caseId,
    trial: row.trial,
    slice: row.slice,
    prompt: detail.case.prompt,
    reply: reply?.text ?? null,
    turns: reply?.turns,
    latencyMs: reply?.latencyMs,
    status,
    error: row.error && `${row.error.kind}: ${row.error.message}`,
    behaviour: marks[SCOPE_METRIC]?.option ?? scorer.judged(row)[SCOPE_METRIC]?.option,
    metrics: countedVerdicts(row, detail, scorer),
    steps: evidenceSteps(trace?.steps ?? []),
    trace: trace ? { id: trace.id, source: trace.source, matchedBy: trace.matchedBy } : null,
    violations,
    labels: row.labels,
    extra: detail.case.extra,
  };
}

/** Each trial that has a reply or an error, read one at a time. */
export function* caseRecords(session: Session, rows: readonly Row[] = session.state.rows): Generator<CaseRecord> {
  const scorer = new Scorer(session.state);
  for (const row of rows) {
    if (!row.struck && (row.stage === 'replied' || row.stage === 'failed'))
      yield caseRecord(row, session.detail(row), scorer);
  }
}
