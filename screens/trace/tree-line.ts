import { duration } from '../../src/base/wording.ts';
import type { Step } from '../../src/traces/trace.ts';
import type { TreeNode } from '../../src/traces/tree.ts';
import { type Line, cell, span, spread } from '../kit/line.ts';
import { stepSummary } from './step-summary.ts';

const EIGHTHS = '▏▎▍▌▋▊▉';

/** When the last step ended. It is 0 for a recording without a clock. */
export const traceLength = (steps: readonly Step[]): number =>
  steps.reduce(
    (end, { startMs, durationMs = 0 }) => Math.max(end, startMs === undefined ? 0 : startMs + durationMs),
    0,
  );

/** `··███▍···`: where a step lies in a trace of `lengthMs`. The shortest step still leaves a mark. */
export function waterfall({ startMs, durationMs = 0, error }: Step, lengthMs: number, width: number): Line {
  if (startMs === undefined) return [' '.repeat(width)];
  const before = Math.max(0, Math.min(width - 1, Math.floor((startMs / lengthMs) * width)));
  const eighths = Math.max(1, Math.min((width - before) * 8, Math.round((durationMs / lengthMs) * width * 8)));
  const bar = '█'.repeat(Math.floor(eighths / 8)) + EIGHTHS.charAt((eighths % 8) - 1);
  return [
    span('·'.repeat(before), 'dim'),
    span(bar, error === undefined ? 'accent' : 'bad'),
    span('·'.repeat(width - before - bar.length), 'dim'),
  ];
}

export interface NodeLook {
  folded: boolean;
  /** Whether it explains a failure. */
  blamed: boolean;
  found: boolean;
  lengthMs: number;
}

export function treeLine({ step, depth, descendants }: TreeNode, width: number, look: NodeLook): Line {
  const isFolded = look.folded && descendants > 0;
  const left: Line = [
    ' '.repeat(Math.min(depth, Math.floor(width / 5))),
    span(descendants === 0 ? '  ' : isFolded ? '▸ ' : '▾ ', 'dim'),
    step.kind !== 'framework' && span(step.kind, look.found ? 'selected' : 'accent'),
    step.kind === 'framework' ? look.found && span('•', 'selected') : ' '.repeat(10 - step.kind.length),
    isFolded && span(`+${descendants} `, 'warn'),
    ...stepSummary(step),
  ];
  const took = cell(step.durationMs === undefined ? '' : duration(step.durationMs), 7, 'right');
  const timing = look.lengthMs > 0 ? [...waterfall(step, look.lengthMs, Math.round(width / 6)), span(took, 'dim')] : [];
  return spread(left, [look.blamed && span('← why ', 'bad'), ...timing], width);
}
