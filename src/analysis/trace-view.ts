// One trial's trace, with what its verdicts say of each step.
import { caseRecord, describeViolation } from '../session/case-record.ts';
import { Scorer } from '../session/scorer.ts';
import type { Session } from '../session/session.ts';
import type { Row } from '../session/state.ts';
import { type Section, stepText } from '../traces/step-text.ts';
import type { Step, Trace } from '../traces/trace.ts';
import { type TreeNode, isNoise, stepTree } from '../traces/tree.ts';
import { attributeFailure } from './root-cause/attribute.ts';
import type { Layer } from './root-cause/rules.ts';

/** A failed metric or a violation, and the step that explains it. */
export interface Fault {
  /** The metric, or the type of the violation. */
  name: string;
  stepId: string | undefined;
  layer: Layer;
  evidence: string;
  /** The policy rule that the verdict cites. */
  rule?: string;
}

export interface TraceView {
  prompt: string;
  /** The reply, or the error that came in its place. */
  outcome: { text: string; failed: boolean } | undefined;
  trace: Trace | undefined;
  faults: Fault[];
}

export function traceView(session: Session, row: Row): TraceView {
  const scorer = new Scorer(session.state);
  const detail = session.detail(row);
  const { metrics, violations, error, reply } = caseRecord(row, detail, scorer);
  const failed = Object.entries(metrics).filter(([, { passed }]) => passed === false);
  const faults = failed.map(([metric, { stepId, reason, rule }]): Fault => {
    const { step, layer = 'unknown', evidence = reason } = attributeFailure(session, row, { metric, scorer }) ?? {};
    const explained = step !== undefined || layer !== 'unknown';
    return { name: metric, stepId: step?.id ?? stepId, layer, evidence: explained ? evidence : reason, rule };
  });
  for (const violation of violations) {
    const call = detail.trace?.steps.find(({ kind, name }) => kind === 'tool' && name === violation.tool);
    if (!faults.some(({ stepId }) => stepId === call?.id))
      faults.push({
        name: violation.type,
        stepId: call?.id,
        layer: 'reasoning',
        evidence: describeViolation(violation),
      });
  }
  const text = error ?? reply;
  const outcome = text === null ? undefined : { text, failed: error !== undefined };
  return { prompt: detail.case.prompt, outcome, trace: detail.trace, faults };
}

/** For a labeller who must not know the verdict or the agent: framework steps name the agent, and a model's input holds its prompt. */
export function blinded({ trace, ...view }: TraceView): TraceView {
  const steps = trace?.steps.flatMap((step) =>
    step.kind === 'framework' ? [] : [step.kind === 'model' ? { ...step, input: undefined } : step],
  );
  return { ...view, trace: trace && { ...trace, steps: steps ?? [] }, faults: [] };
}

/** What the verdicts say of a step. A policy step also gets each rule that they cite. */
export function notesOn(step: Step, faults: readonly Fault[]): Section[] {
  return faults.flatMap(({ name, stepId, layer, evidence, rule }): Section[] => {
    const heading = `✘ ${name}${layer === 'unknown' ? '' : ` (${layer})`}`;
    const cited = rule !== undefined && (step.kind === 'policy' || step.id === stepId);
    return [
      ...(step.id === stepId ? [{ heading, text: evidence, isFault: true }] : []),
      ...(cited ? [{ heading: `Rule cited by ${name}`, text: rule, isFault: true }] : []),
    ];
  });
}

/** The trace as a tree. Framework steps are left out unless `all`, or unless there is nothing else to show. */
export function treeOf({ trace, faults }: TraceView, all: boolean): TreeNode[] {
  const steps = trace?.steps ?? [];
  const showsAll = all || steps.every(isNoise);
  return stepTree(steps, (step) => showsAll || !isNoise(step) || faults.some(({ stepId }) => stepId === step.id));
}

const DEEPEST_INDENT = 12;

/** Each node in full, indented by its depth. */
export function treeText(nodes: readonly TreeNode[], faults: readonly Fault[]): string[] {
  return nodes.map(({ step, depth }) =>
    stepText(step, notesOn(step, faults), '  '.repeat(Math.min(depth, DEEPEST_INDENT))),
  );
}

export function whyNoTrace(session: Session, row: Row): string {
  const { kind, settings } = session.state.header;
  if (kind === 'import') return 'The recording does not show what the agent did.';
  if (row.stage === 'planned' || row.stage === 'sent') return 'The agent has not replied yet.';
  return settings.traceSource === 'none'
    ? 'No trace was collected. Run again with --trace-source otlp or --trace-source mlflow.'
    : `No trace from ${settings.traceSource} was matched to this case. A missing trace is not a clean one.`;
}
