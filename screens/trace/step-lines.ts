import { count, duration } from '../../src/base/wording.ts';
import type { Step, Trace } from '../../src/traces/trace.ts';
import { type Line, cell, span, spread } from '../kit/line.ts';
import { stepSummary } from './step-summary.ts';

/** The trace screen shows the rest. */
const MOST_LINES = 100;
const EIGHTHS = '▏▎▍▌▋▊▉█';

function timing({ durationMs }: Step, longest: number): Line {
  if (durationMs === undefined || longest === 0) return [];
  const share = EIGHTHS.charAt(Math.round((durationMs / longest) * (EIGHTHS.length - 1)));
  return [span(share, 'accent'), span(cell(duration(durationMs), 7, 'right'), 'dim')];
}

/** A trace's steps, one a line and without the framework's own, for a pane `width` columns wide. */
export function stepLines(trace: Pick<Trace, 'steps'> | undefined, width: number): Line[] {
  if (trace === undefined) return [[span('No trace.', 'dim')]];
  const steps = trace.steps.filter((step) => step.kind !== 'framework');
  if (steps.length === 0) return [[span('The trace shows no retrieval, tool or model call.', 'dim')]];
  const shown = steps.slice(0, MOST_LINES);
  const longest = Math.max(...shown.map((step) => step.durationMs ?? 0));
  const lines = shown.map((step) =>
    spread(
      [span('▸ ', 'dim'), span(step.kind.padEnd(11), 'accent'), ...stepSummary(step)],
      timing(step, longest),
      width,
    ),
  );
  const rest = steps.length - shown.length;
  return rest > 0 ? [...lines, [span(`… ${count(rest, 'more step')}`, 'dim')]] : lines;
}
