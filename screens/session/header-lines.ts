import { agentTitle } from '../../src/agents/profile.ts';
import { type Comparison, findings, isRegression } from '../../src/analysis/compare/comparison.ts';
import { cellName } from '../../src/analysis/compare/wording.ts';
import { count, duration, percent, rateWithInterval } from '../../src/base/wording.ts';
import { SCOPES } from '../../src/cases/case.ts';
import type { Progress } from '../../src/run/progress.ts';
import type { Run } from '../../src/run/run.ts';
import { shortMetricName } from '../../src/scoring/metrics.ts';
import { scopeTitle } from '../../src/scoring/trust.ts';
import type { SessionState } from '../../src/session/state.ts';
import type { Summary } from '../../src/session/summary.ts';
import { caveats, traceCoverage, trustText, usageText } from '../../src/session/wording.ts';
import { bar, verdictWord } from '../kit/glyphs.ts';
import { type Line, joined, lineWidth, span, spread } from '../kit/line.ts';

/** What the header shows. It takes a pass over every row. */
export interface Figures {
  summary: Summary;
  progress: Progress;
  /** The judge's kappa, or that it is uncalibrated. */
  calibration: string;
  /** With the baseline that the run was given. */
  comparison: Comparison | undefined;
}

export const HEADER_LINES = 2;

export function sessionTitle({ agent, label }: Summary): Line {
  return joined([[span(agentTitle(agent), 'strong')], label !== null && label !== agent.version && [label]]);
}

function phaseWords({ phase, inFlight }: Run, leftMs: number | undefined): Line {
  const flying = inFlight.size > 0 ? `, ${inFlight.size} in flight` : '';
  if (phase === 'running')
    return [span(leftMs === undefined ? 'running' : `${duration(Math.max(1000, leftMs))} left`, 'dim')];
  return [span(phase === 'paused' ? `‖ paused${flying}` : `stopping${flying}`, 'warn')];
}

export function statusLine(
  { summary, progress }: Figures,
  run: Run | undefined,
  leftMs: number | undefined,
  width: number,
): Line {
  const { done, total } = progress;
  if (!run && summary.finished) return [span(count(summary.counts.total, 'trial'), 'dim')];
  const phase = run ? phaseWords(run, leftMs) : [span('■ unfinished', 'warn')];
  return [...phase, `  ${done}/${total} `, span(bar(done / total, width < 100 ? 8 : 20), 'accent')];
}

/** As many of the parts as fit, in their order. */
function thoseThatFit(parts: readonly Line[], width: number): Line {
  const gap = width < 100 ? '  ' : '   ';
  const shown = parts.findLastIndex((_, at) => lineWidth(joined(parts.slice(0, at + 1), gap)) <= width);
  return joined(parts.slice(0, Math.max(1, shown + 1)), gap);
}

function figureParts({ trust, metrics }: Summary, roomy: boolean): Line[] {
  if (trust) {
    if (SCOPES.every((scope) => trust.scopes[scope].n === 0)) return [];
    const scopes = SCOPES.map((scope): Line => {
      const { mean, n } = trust.scopes[scope];
      return [span(`${scopeTitle(scope)} `, 'dim'), percent(mean), roomy && span(` n=${n}`, 'dim')];
    });
    return [[span(trustText(trust), 'strong')], ...scopes];
  }
  const scored = Object.entries(metrics).filter(([, { n }]) => n > 0);
  // Resolution and groundedness come first, as a narrow terminal holds only a few.
  const first = scored.filter(([metric]) => metric === 'resolution_accuracy' || metric === 'groundedness');
  return [...new Set([...first, ...scored])].map(([metric, { rate, interval }]) => [
    span(`${shortMetricName(metric)} `, 'dim'),
    rateWithInterval(rate, interval),
  ]);
}

function comparisonWords(comparison: Comparison): Line {
  const [worst] = findings(comparison, isRegression);
  const against = span(`against ${comparison.baseline.name}: `, 'dim');
  if (comparison.earlyStop) return [against, span(`▼ ${comparison.earlyStop.callsSaved} calls saved`, 'bad')];
  if (worst) return [against, span(`▼ ${cellName(worst)}`, 'bad')];
  const worse = comparison.flips.filter(({ regressed }) => regressed.length > 0).length;
  return [against, `${worse} worse, ${comparison.flips.length - worse} better`];
}

/** The figures, and beneath them the verdict with all that qualifies it. */
export function headerLines(
  { summary, calibration, comparison }: Figures,
  state: SessionState,
  running: boolean,
  width: number,
): Line[] {
  const { verdict, reasons, judge, usage, notes, counts } = summary;
  const traced = state.header.settings.traceSource !== 'none' || counts.traced > 0;
  const spent = usageText(usage);
  const roomy = width >= 120;
  const trouble = caveats(summary).map((text): Line => [span(text, 'warn')]);
  const qualifiers = joined([
    ...trouble,
    traced && (roomy || trouble.length < 2) && [span(traceCoverage(summary), 'dim')],
    notes.length > 0 && (roomy || trouble.length === 0) && [span(count(notes.length, 'note'), 'warn')],
    [span(judge ? `judge ${judge}` : 'not judged', 'dim')],
    judge !== null && (roomy || calibration.startsWith('κ')) && [span(calibration, 'dim')],
    spent !== undefined && [span(spent, 'dim')],
  ]);
  const parts = figureParts(summary, width >= 98);
  const standing = running ? [] : [verdictWord(verdict), '  '];
  return [
    thoseThatFit(parts.length > 0 ? parts : [[span('No score yet.', 'dim')]], width),
    spread(
      [
        ...standing,
        ...(comparison
          ? comparisonWords(comparison)
          : [running ? Boolean(state.round) && span('Undecided so far, so probes were added.', 'dim') : reasons[0]]),
      ],
      qualifiers,
      width,
    ),
  ];
}
