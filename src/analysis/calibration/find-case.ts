import { InputError } from '../../base/errors.ts';
import { type Row, type SessionState, findRow } from '../../session/state.ts';

/** A spreadsheet saves `007` as `7`, and some systems write an accent as a character of its own. */
function respelt(id: string): string {
  return /^\d+(\.\d+)?$/.test(id) ? id.replace(/^0+(?=\d)|\.0+$|(?<=\.\d*[1-9])0+$/g, '') : id.normalize().trim();
}

/** Gives the session's own spelling of an id from a file, where just one case can be meant. */
export function caseIdFinder({ cases }: SessionState): (typed: string) => string {
  let bySpelling: Map<string, string | undefined> | undefined;
  return (typed) => {
    if (cases.has(typed)) return typed;
    if (bySpelling === undefined) {
      bySpelling = new Map();
      for (const id of cases.keys()) bySpelling.set(respelt(id), bySpelling.has(respelt(id)) ? undefined : id);
    }
    return bySpelling.get(respelt(typed)) ?? typed;
  };
}

/** The row that a label names. The trial may go unsaid only where every trial gave the same reply. */
export function rowOfCase(state: SessionState, caseId: string, trial: number | undefined): Row {
  const trials = state.cases.get(caseId) ?? [];
  const [first] = trials;
  if (first === undefined) {
    throw new InputError(
      `the session has no case "${caseId}".`,
      'List its cases with "trustdeck show <session> --cases".',
    );
  }
  const advice = `Give the trial: one of ${trials
    .slice(0, 20)
    .map((row) => row.trial)
    .join(', ')}.`;
  if (trial === undefined) {
    if (trials.every((row) => row.replyDigest === first.replyDigest)) return first;
    throw new InputError(`the case "${caseId}" has ${trials.length} trials, with different replies.`, advice);
  }
  const row = findRow(state, { caseId, trial });
  if (row) return row;
  throw new InputError(`the case "${caseId}" has no trial ${trial}.`, advice);
}
