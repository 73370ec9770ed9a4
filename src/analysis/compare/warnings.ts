import { count } from '../../base/wording.ts';
import { RECORDED_JUDGE } from '../../scoring/judge.ts';
import type { SessionState } from '../../session/state.ts';
import type { Comparison } from './comparison.ts';

const mostRepeats = ({ cases }: SessionState): number => {
  let most = 0;
  for (const trials of cases.values()) most = Math.max(most, trials.length);
  return most;
};

function judgeWarning({ judge: before }: SessionState, { judge: after }: SessionState): string | undefined {
  if (before?.id === after?.id) return undefined;
  const differs =
    before && before.model === after?.model
      ? `The rubrics differ (${before.rubricVersion} and ${after.rubricVersion})`
      : `The judges differ (${before?.model ?? 'none'} and ${after?.model ?? 'none'})`;
  return `${differs}, so a change may be the judge's and not the agent's.`;
}

/** What would make two sessions' judges the same. */
export function judgeAlike(baseline: SessionState, candidate: SessionState): Comparison['judgeAlike'] {
  if (baseline.judge?.id === candidate.judge?.id) return undefined;
  const callable = (state: SessionState): boolean => state.judge !== undefined && state.judge.id !== RECORDED_JUDGE.id;
  const model = callable(candidate) ? candidate : baseline;
  if (!callable(model) || !model.judge) return undefined;
  return { model: model.judge.model, rubricFiles: model.header.settings.rubricFiles };
}

/** The ways in which two sessions differ, other than their agents. */
export function warningsFor(baseline: SessionState, candidate: SessionState): string[] {
  const [before, after] = [baseline.header, candidate.header];
  const repeats = [mostRepeats(baseline), mostRepeats(candidate)];
  const reviewed = [baseline, candidate].map(
    ({ rows }) => rows.filter((row) => row.labels.some(({ mode }) => mode === 'review')).length,
  );
  return [
    before.id === after.id && 'Both names are the same session.',
    judgeWarning(baseline, candidate),
    before.source &&
      after.source &&
      before.source.digest !== after.source.digest &&
      before.kind !== 'import' &&
      after.kind !== 'import' &&
      `The ${after.kind === 'golden' ? 'golden sets' : 'sets of cases'} differ (${before.source.name} and ${after.source.name}), so a change may come from what a case expects.`,
    repeats[0] !== repeats[1] &&
      Math.min(...repeats) > 0 &&
      `The sessions have ${repeats.join(' and ')} repeats, so each case is compared over the ${count(Math.min(...repeats), 'repeat')} that both have.`,
    reviewed[0] !== reviewed[1] &&
      `Review labels count in the figures: the baseline has them on ${count(reviewed[0] ?? 0, 'reply', 'replies')} and the candidate on ${reviewed[1]}.`,
    candidate.ended?.reason === 'stopped-early' &&
      'The candidate was stopped early, so the size of a change is likely overstated and its interval too narrow.',
  ].filter((warning) => typeof warning === 'string');
}
