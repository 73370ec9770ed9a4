import { useMemo, useState } from 'react';
import { SCOPE_METRIC, inMetricOrder } from '../../src/scoring/metrics.ts';
import { type CaseRecord, caseRecord } from '../../src/session/case-record.ts';
import type { CaseDetail } from '../../src/session/detail.ts';
import { Scorer } from '../../src/session/scorer.ts';
import type { Session } from '../../src/session/session.ts';
import type { Row } from '../../src/session/state.ts';

/** One case as a screen shows it, with the metric that the operator's keys act on. */
export interface CaseView {
  session: Session;
  row: Row;
  detail: CaseDetail;
  record: CaseRecord;
  metrics: string[];
  metric: string | undefined;
  select: (metric: string | undefined) => void;
}

/** A reply that no judge has seen can still be labelled. */
function metricsOf({ state }: Session, row: Row, record: CaseRecord): string[] {
  const judged = Object.keys(record.metrics);
  if (judged.length > 0 || row.stage !== 'replied') return judged;
  if (row.scope) return [SCOPE_METRIC];
  return inMetricOrder(new Set([...state.judges.values()].flatMap(({ metrics }) => [...metrics])));
}

/** The selection starts on the first metric that failed. One that the operator chose is kept from case to case. */
export function useCase(session: Session, row: Row | undefined, initialMetric?: string): CaseView | undefined {
  const [chosen, select] = useState(initialMetric);
  const { locations, scope } = row ?? {};
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- a row changes in place, and these two tell when its texts have
  const detail = useMemo(() => row && session.detail(row), [session, row, locations, scope]);
  if (!row || !detail) return undefined;
  const record = caseRecord(row, detail, new Scorer(session.state));
  const metrics = metricsOf(session, row, record);
  const judged = (name: string): boolean | null | undefined =>
    (record.metrics[name]?.judged ?? record.metrics[name])?.passed;
  const metric =
    metrics.find((name) => name === chosen) ?? metrics.find((name) => judged(name) === false) ?? metrics[0];
  return { session, row, detail, record, metrics, metric, select };
}
