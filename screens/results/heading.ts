import { agentTitle } from '../../src/agents/profile.ts';
import { count } from '../../src/base/wording.ts';
import type { Summary } from '../../src/session/summary.ts';
import { bar, verdictWord } from '../kit/glyphs.ts';
import { type Line, joined, span } from '../kit/line.ts';
import { wrapped } from '../kit/wrap.ts';
import type { Results } from './results.ts';

const MOST_REASON_LINES = 4;

export function titleOf({ agent }: Summary): Line {
  return joined([['results'], [agentTitle(agent)]]);
}

/** A verdict is given only once every case is in. */
export function statusOf({ finished, verdict, counts: { total, pending } }: Summary): Line {
  if (finished) return [verdictWord(verdict)];
  return [`${total}/${total + pending} `, span(bar(total / (total + pending), 8), 'accent')];
}

export function headerOf({ summary, calibration }: Results, width: number): Line[] {
  const { finished, reasons, counts, trust, judge } = summary;
  const tally = joined([
    [`${counts.scored} scored`],
    [span(`${counts.unscored} unscored`, counts.unscored > 0 ? 'warn' : 'dim')],
    [span(count(counts.errors, 'error'), counts.errors > 0 ? 'bad' : 'dim')],
    counts.overridden > 0 && [`${counts.overridden} relabelled`],
    trust && trust.violations > 0 && [span(count(trust.violations, 'tool violation'), 'bad')],
    judge !== null && [`judge ${judge}, ${calibration}`],
  ]);
  if (!finished) return [tally, [span('The run has not ended, so these figures may still change.', 'dim')]];
  const lines = wrapped(reasons.join(' '), width - 2);
  if (lines.length <= MOST_REASON_LINES) return [tally, ...lines];
  return [tally, ...lines.slice(0, MOST_REASON_LINES - 1), [span('… press i for the rest', 'dim')]];
}
