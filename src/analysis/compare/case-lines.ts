import { safeLine } from '../../base/safe-text.ts';
import { textOf } from '../../scoring/checks/findings.ts';
import type { Step } from '../../traces/trace.ts';
import { describeAttribution } from '../root-cause/attribute.ts';
import { type CaseDiff, type WordRun, changedVerdicts } from './case-diff.ts';

const MOST_DETAIL = 160;

function detailOf(step: Step): string {
  if (step.kind === 'retrieval') return step.documents.map(({ id }) => id).join(', ');
  if (step.kind === 'policy') return step.inContext ? 'in context' : 'not in context';
  return step.kind === 'tool' ? textOf(step.arguments) : '';
}

const stepText = (step: Step): string =>
  safeLine(
    `${step.kind} ${step.name} ${detailOf(step).slice(0, MOST_DETAIL)} ${step.error ? `failed: ${step.error}` : ''}`,
  );

const marked = ({ text, side }: WordRun): string =>
  side === 'both' ? text : side === 'baseline' ? `[-${text}-]` : `{+${text}+}`;

function traceLines({ baseline, candidate, steps, firstDifference }: CaseDiff): string[] {
  const missing = [!baseline.trace && 'baseline', !candidate.trace && 'candidate'].filter(Boolean);
  return [
    missing.length > 0 ? `Trace (none in the ${missing.join(' or ')}):` : 'Trace:',
    ...steps.flatMap(({ baseline: was, candidate: is, same }, at) => {
      const lines = same && is ? [`  ${stepText(is)}`] : [was && `- ${stepText(was)}`, is && `+ ${stepText(is)}`];
      return [
        ...(at === firstDifference ? ['  (first difference)'] : []),
        ...lines.filter((line) => line !== undefined),
      ];
    }),
  ];
}

/** One case in both sessions as plain lines, in the notation of `git diff --word-diff`. */
export function caseDiffLines(diff: CaseDiff): string[] {
  const { caseId, slice, prompt } = diff.candidate;
  return [
    safeLine(`${caseId} (${slice}): ${prompt}`),
    ...changedVerdicts(diff).map(({ text, reason }) => safeLine(`${text}: ${reason}`)),
    ...(diff.cause ? [safeLine(`Cause: ${describeAttribution(diff.cause)}`)] : []),
    '',
    'Reply, from [-baseline-] to {+candidate+}:',
    diff.words.map(marked).join(''),
    '',
    ...traceLines(diff),
  ];
}
