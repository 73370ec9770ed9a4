import { count } from '../base/wording.ts';
import { type SessionState, awaitsJudge, isUnfinished } from './state.ts';
import type { Counts } from './tally.ts';

/** Why trials have no score, each cause with the step that mends it. */
export function gapReasons(state: SessionState, { errors, pending, unscored, total }: Counts): string[] {
  const { rows, header, judge } = state;
  const imported = header.kind === 'import';
  const unjudged = unscored > 0 ? rows.filter((row) => awaitsJudge(state, row) && row.labels.length === 0).length : 0;
  const firstError = errors > 0 ? rows.find((row) => row.error && !row.struck)?.error : undefined;
  const retry = imported ? '' : ', which "trustdeck resume --retry-errors" sends again';
  const judging = imported || !judge ? `judge${judge ? ` --judge-model ${judge.model}` : ''}` : 'resume';
  return [
    firstError && `${errors} of ${count(total, 'trial')} ended in an error${retry}. The first: ${firstError.message}`,
    !imported &&
      isUnfinished(state) &&
      `The run is unfinished${pending > 0 ? `, with ${count(pending, 'trial')} to go` : ''}. "trustdeck resume" goes on.`,
    unjudged > 0 && `No judge has seen ${count(unjudged, 'reply', 'replies')}. Run "trustdeck ${judging}".`,
    unscored > unjudged &&
      `The judge left ${count(unscored - unjudged, 'reply', 'replies')} undecided. Label them, or judge them with a model.`,
  ].filter((reason) => typeof reason === 'string');
}

/** Probes that the operator struck or moved. */
export function revisionsOf({ cases, movedFrom }: SessionState): { struck: number; moved: number } {
  const revisions = { struck: 0, moved: 0 };
  for (const [caseId, [first]] of cases) {
    if (first?.struck) revisions.struck += 1;
    else if (movedFrom.has(caseId)) revisions.moved += 1;
  }
  return revisions;
}

/** Striking the failures would make any agent pass, so a verdict always says that it was done. */
export function revisionReasons(state: SessionState): string[] {
  const done = Object.entries(revisionsOf(state)).flatMap(([how, probes]) =>
    probes > 0 ? `${how} ${count(probes, 'probe')}` : [],
  );
  return done.length > 0 ? [`The operator ${done.join(' and ')} in this session.`] : [];
}
