import { plannedEvent, repliedEvent } from '../../../src/session/events.ts';
import { newLabel } from '../../../src/session/labels/new-label.ts';
import { sessionOf } from '../../support/sessions.ts';

/** Gives the session's rows these audit labels, in order. An undefined one leaves its row unlabelled. */
export function labelAll(session, labels, more = {}) {
  const common = { metric: 'groundedness', annotator: 'ana', mode: 'audit', ...more };
  session.addLabels(
    labels.flatMap((label, index) =>
      label ? [newLabel(session, session.state.rows[index], { ...common, label })] : [],
    ),
  );
  return session;
}

export const times = (count, value) => Array.from({ length: count }, () => value);

/** The trials and labels of a confusion matrix, whose rows are labels and whose columns are verdicts. */
export function tableCases(table, levels = ['pass', 'fail'], metric = 'groundedness') {
  const cells = table.flatMap((row, label) =>
    row.flatMap((count, verdict) => times(count, [levels[label], levels[verdict]])),
  );
  return {
    trials: cells.map(([, verdict]) => ({ scores: { [metric]: verdict } })),
    labels: cells.map(([label]) => label),
  };
}

/** 50 cases with a kappa of 0.4. */
export const FAIR = tableCases([
  [20, 5],
  [10, 15],
]);

/** A run whose first cases have passed, and the steps by which the others get their replies and then pass too. */
export function unfinishedRun(done, waiting) {
  const session = sessionOf(times(done, { scores: { groundedness: true } }));
  const late = Array.from({ length: waiting }, (_, at) => ({ id: `late-${at}`, prompt: 'Later', slice: 'late' }));
  session.appendAll(late.map((asked) => plannedEvent(asked, 0)));
  const verdicts = { groundedness: { score: 1, passed: true, reason: 'Grounded.' } };
  return {
    session,
    reply: () => session.appendAll(late.map((asked) => repliedEvent(asked, 0, { text: `Reply to ${asked.id}` }))),
    judge: () =>
      session.appendAll(late.map(({ id }) => ({ type: 'judged', caseId: id, trial: 0, judge: 'test@1', verdicts }))),
  };
}
