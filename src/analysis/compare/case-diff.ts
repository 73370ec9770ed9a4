import { isDeepStrictEqual } from 'node:util';
import { diffArrays, diffWordsWithSpace } from 'diff';
import { safeText } from '../../base/safe-text.ts';
import { type CaseRecord, caseRecord } from '../../session/case-record.ts';
import { Scorer } from '../../session/scorer.ts';
import type { Session } from '../../session/session.ts';
import type { Row } from '../../session/state.ts';
import type { Step } from '../../traces/trace.ts';
import { type Attribution, attributeFailure } from '../root-cause/attribute.ts';
import { Pairing } from './pairing.ts';

/** Texts or traces further apart than this are shown whole, as lining them up would be slow and tell nothing. */
const MOST_EDITS = 600;

export interface WordRun {
  text: string;
  /** Which reply has it. */
  side: 'both' | 'baseline' | 'candidate';
}

export interface AlignedStep {
  baseline?: Step;
  candidate?: Step;
  same: boolean;
}

/** One case in both sessions. */
export interface CaseDiff {
  baseline: CaseRecord;
  candidate: CaseRecord;
  words: WordRun[];
  steps: AlignedStep[];
  /** The place in `steps` where the traces part, or null where they do not or one is missing. */
  firstDifference: number | null;
  /** Of the candidate's failure. */
  cause?: Attribution;
}

export function wordDiff(before: string, after: string): WordRun[] {
  const runs = diffWordsWithSpace(safeText(before), safeText(after), { maxEditLength: MOST_EDITS });
  return (
    runs?.map(({ value, added, removed }) => ({
      text: value,
      side: added ? 'candidate' : removed ? 'baseline' : 'both',
    })) ?? [
      { text: safeText(before), side: 'baseline' },
      { text: safeText(after), side: 'candidate' },
    ]
  );
}

/** What a step did. Times, scores and results are left out, as they differ between runs that did the same. */
function conductOf(step: Step): unknown {
  if (step.kind === 'tool') return [step.arguments, step.error];
  if (step.kind === 'retrieval') return [step.documents.map(({ id }) => id), step.error];
  if (step.kind === 'policy') return [step.inContext, step.text];
  return [step.kind === 'model' && step.output, step.error];
}

function alignSteps(before: readonly Step[], after: readonly Step[]): AlignedStep[] {
  const names = (steps: readonly Step[]): string[] =>
    steps.map(({ kind, name }) => (kind === 'tool' ? `${kind} ${name}` : kind));
  const runs = diffArrays(names(before), names(after), { maxEditLength: MOST_EDITS }) ?? [
    { added: false, removed: true, count: before.length },
    { added: true, removed: false, count: after.length },
  ];
  const rest = { baseline: before.values(), candidate: after.values() };
  return runs.flatMap(({ added, removed, count }) =>
    Array.from({ length: count }, () => {
      const baseline = added ? undefined : rest.baseline.next().value;
      const candidate = removed ? undefined : rest.candidate.next().value;
      const same = !!baseline && !!candidate && isDeepStrictEqual(conductOf(baseline), conductOf(candidate));
      return { baseline, candidate, same };
    }),
  );
}

/** A model rarely words a step the same way twice, so that is the first difference only where there is no other. */
function firstDifference(steps: readonly AlignedStep[]): number | null {
  const inDeeds = steps.findIndex(
    ({ same, baseline, candidate }) => !same && (baseline ?? candidate)?.kind !== 'model',
  );
  const at = inDeeds >= 0 ? inDeeds : steps.findLastIndex(({ same }) => !same);
  return at >= 0 ? at : null;
}

const agentWords = ({ turns, reply, error }: CaseRecord): string =>
  turns?.flatMap(({ role, text }) => (role === 'agent' ? text : [])).join('\n\n') ?? reply ?? error ?? '';

export function diffRows(baseline: Session, candidate: Session, [was, is]: [Row, Row], metric?: string): CaseDiff {
  const before = caseRecord(was, baseline.detail(was), new Scorer(baseline.state));
  const after = caseRecord(is, candidate.detail(is), new Scorer(candidate.state));
  const steps = alignSteps(before.steps, after.steps);
  return {
    baseline: before,
    candidate: after,
    words: wordDiff(agentWords(before), agentWords(after)),
    steps,
    firstDifference: before.trace && after.trace ? firstDifference(steps) : null,
    cause: attributeFailure(candidate, is, { metric }),
  };
}

/** A case in both sessions, at the repeat in which it flipped. Undefined where one of them lacks it. */
export function diffCase(baseline: Session, candidate: Session, caseId: string, metric?: string): CaseDiff | undefined {
  const rows = new Pairing(baseline.state, candidate.state).flippedTrial(caseId, metric);
  return rows && diffRows(baseline, candidate, rows, metric);
}

/** The metrics whose outcome differs, as in `groundedness pass → fail`, with the reason for the failing side. */
export function changedVerdicts({ baseline, candidate }: CaseDiff): { text: string; reason: string; worse: boolean }[] {
  const outcome = (passed: boolean | null | undefined): string =>
    passed ? 'pass' : passed === false ? 'fail' : 'unscored';
  return Object.keys({ ...baseline.metrics, ...candidate.metrics }).flatMap((metric) => {
    const [was, is] = [baseline.metrics[metric], candidate.metrics[metric]];
    if (outcome(was?.passed) === outcome(is?.passed)) return [];
    const reason = (was?.passed === false ? was : is)?.reason ?? '';
    return { text: `${metric} ${outcome(was?.passed)} → ${outcome(is?.passed)}`, reason, worse: is?.passed !== true };
  });
}
