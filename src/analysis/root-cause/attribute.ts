import { caseRecord } from '../../session/case-record.ts';
import { Scorer } from '../../session/scorer.ts';
import type { Session } from '../../session/session.ts';
import type { Row } from '../../session/state.ts';
import type { Step } from '../../traces/trace.ts';
import { type Failure, type Layer, RULES } from './rules.ts';

/** Where a failure began, as far as its trace shows. Only an experiment can confirm it. */
export interface Attribution {
  layer: Layer;
  step?: Pick<Step, 'id' | 'kind' | 'name'>;
  evidence: string;
}

/** Attributes a reply's failure, or its failure on one metric. A reply that did not fail gives undefined. */
export function attributeFailure(
  session: Session,
  row: Row,
  { metric, scorer = new Scorer(session.state) }: { metric?: string; scorer?: Scorer } = {},
): Attribution | undefined {
  const detail = session.detail(row);
  const { reply, trace } = detail;
  const verdicts = Object.entries(caseRecord(row, detail, scorer).metrics);
  const failed = new Map(verdicts.filter(([name, { passed }]) => passed === false && (metric ?? name) === name));
  if (!reply || failed.size === 0) return undefined;
  if (!trace) return { layer: 'unknown', evidence: 'There is no trace.' };
  const failure: Failure = { agent: session.state.header.agent, case: detail.case, reply, trace, failed };
  for (const rule of RULES) {
    const found = rule(failure);
    if (found)
      return { ...found, step: found.step && { id: found.step.id, kind: found.step.kind, name: found.step.name } };
  }
  return { layer: 'unknown', evidence: 'No step of the trace accounts for it.' };
}

/** `generation, at chat: It claims a refund, but…` */
export function describeAttribution({ layer, step, evidence }: Attribution): string {
  return `${layer}${step ? `, at ${step.name}` : ''}: ${evidence}`;
}
