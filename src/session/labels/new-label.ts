import { fingerprint } from '../../base/digest.ts';
import { InputError } from '../../base/errors.ts';
import { markOfOption, optionScores } from '../../scoring/metrics.ts';
import type { Step } from '../../traces/trace.ts';
import type { Session } from '../session.ts';
import type { Row } from '../state.ts';
import { type Label, SKIPPED } from './label.ts';

/** What a person decides. The rest of a label comes from its row. */
export type Judgement = Pick<Label, 'metric' | 'label' | 'annotator' | 'mode'> &
  Partial<Pick<Label, 'at' | 'note' | 'probability' | 'drawnAmong' | 'revised' | 'rubricVersion' | 'stray'>>;

function outcomesOf(step: Step): string[] {
  if (step.kind === 'retrieval') return step.documents.map(({ id }) => `read ${id}`);
  return step.kind === 'tool' ? [`${step.error === undefined ? 'called' : 'failed'} ${step.name}`] : [];
}

/** "Your refund is on its way" is true after one trace and false after another, so the words alone are not enough. */
export function evidenceDigest(session: Session, row: Row): string {
  const steps = row.tools === undefined ? [] : (session.detail(row).trace?.steps ?? []);
  // And a probe is in scope for one card, but not for another.
  const skills = row.scope && session.state.header.agent.card?.skills.map(({ id }) => id);
  return fingerprint([
    row.caseDigest,
    skills ? [row.scope, skills] : row.scope,
    [...new Set(steps.flatMap(outcomesOf))].sort(),
  ]);
}

function checkOption({ metric, label, mode }: Judgement, row: Row): void {
  if (label === null || (label === SKIPPED && mode === 'audit') || markOfOption(metric, label, row.scope)) return;
  const options = new Set(['pass', 'fail', ...Object.keys(optionScores(metric, row.scope))]);
  throw new InputError(`"${label}" is no label for ${metric}.`, `Use one of: ${[...options].join(', ')}.`);
}

/** A label bound to the row's reply. */
export function newLabel(session: Session, row: Row, judgement: Judgement): Label {
  const { caseId, trial, replyDigest } = row;
  if (replyDigest === undefined) {
    const advice = row.error ? 'It ended in an error, which a label cannot settle.' : 'Wait for it, or resume the run.';
    throw new InputError(`the case "${caseId}" has no reply to label.`, advice);
  }
  checkOption(judgement, row);
  return {
    caseId,
    trial,
    reply: replyDigest,
    ...judgement,
    at: judgement.at ?? new Date().toISOString(),
    note: judgement.note?.trim() || undefined,
    rubricVersion: judgement.rubricVersion ?? session.state.judge?.rubricVersion,
    evidence: evidenceDigest(session, row),
  };
}

/** The label that an annotator has in force on a row. */
export function labelBy(row: Row, whose: Pick<Label, 'metric' | 'annotator' | 'mode'>): Label | undefined {
  return row.labels.find(
    ({ metric, annotator, mode }) => metric === whose.metric && annotator === whose.annotator && mode === whose.mode,
  );
}

/** Two labels in one slot replace each other. */
export function slotOf({ caseId, trial, reply, metric, annotator, mode }: Label): string {
  return JSON.stringify([caseId, trial, reply, metric, annotator, mode]);
}
