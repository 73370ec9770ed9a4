import { conversationOf } from '../../agents/reply.ts';
import { InputError } from '../../base/errors.ts';
import { RECORDED_JUDGE } from '../../scoring/judge.ts';
import { optionScores } from '../../scoring/metrics.ts';
import { addRubricExample, removeRubricExample, rubricExamples } from '../../scoring/model-judge/examples.ts';
import { SKIPPED } from '../../session/labels/label.ts';
import type { Session } from '../../session/session.ts';
import type { Row } from '../../session/state.ts';
import { CHECKED_METRICS } from './population.ts';

/** The digests of the replies that a metric's rubric quotes. The judge has been told their answers. */
export function exampleReplies(workDir: string, metric: string): Set<string> {
  return new Set(
    rubricExamples(workDir).flatMap((example) => (example.metric === metric ? [example.replyDigest] : [])),
  );
}

/** The session's judge, where that is a model. No other reads a rubric. */
export function rubricReader({ state: { judge } }: Session): string | undefined {
  return judge?.id === RECORDED_JUDGE.id || judge?.model === 'builtin' ? undefined : judge?.model;
}

export interface Promotion {
  metric: string;
  /** Whose label; by default, the latest. */
  annotator?: string;
  /** In place of the label's own note. */
  note?: string;
}

/** Makes a labelled reply an example in its metric's rubric, and gives the example's file. */
export function promoteLabel(
  session: Session,
  row: Row,
  workDir: string,
  { metric, annotator, note }: Promotion,
): string {
  if (CHECKED_METRICS.has(metric)) {
    throw new InputError(
      `${metric} is checked by code, and has no rubric.`,
      "Correct the case's expectations instead.",
    );
  }
  const given = row.labels.findLast(
    (label) => label.metric === metric && label.label !== SKIPPED && (annotator ?? label.annotator) === label.annotator,
  );
  if (!given?.label) {
    const whose = annotator === undefined ? '' : ` by ${annotator}`;
    throw new InputError(`the case "${row.caseId}" has no ${metric} label${whose}.`, 'Label it first.');
  }
  const options = Object.keys(optionScores(metric, row.scope));
  if (!options.includes(given.label)) {
    throw new InputError(
      `"${given.label}" is not among the judge's options for ${metric}.`,
      `Label the case as one of: ${options.join(', ')}.`,
    );
  }
  const detail = session.detail(row);
  const turns = conversationOf(detail.case.prompt, detail.reply);
  return addRubricExample(workDir, {
    metric,
    label: given.label,
    note: note || given.note,
    replyDigest: given.reply,
    turns,
  });
}

/** Takes a reply out of its metric's rubric, which puts its label back in the kappa sample. */
export function withdrawExample({ caseId, replyDigest = '' }: Row, workDir: string, metric: string): void {
  if (!exampleReplies(workDir, metric).has(replyDigest)) {
    throw new InputError(`the case "${caseId}" is no example for ${metric}.`, 'Examples are marked in "calibrate".');
  }
  removeRubricExample(workDir, { metric, replyDigest });
}
