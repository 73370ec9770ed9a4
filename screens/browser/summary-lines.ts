import type { SealState } from '../../src/analysis/seal/state.ts';
import { count, percent, rateWithInterval } from '../../src/base/wording.ts';
import { shortMetricName } from '../../src/scoring/metrics.ts';
import type { Summary } from '../../src/session/summary.ts';
import { caveats, headline, trustText } from '../../src/session/wording.ts';
import { intervalBar, sparkline, verdictWord } from '../kit/glyphs.ts';
import { type Line, type Tone, cell, joined, span } from '../kit/line.ts';
import { wrapped } from '../kit/wrap.ts';

const TREND_RUNS = 24;
const SEAL_TONES: Record<SealState['state'], Tone> = {
  unsealed: 'dim',
  sealed: 'good',
  outgrown: 'warn',
  unchecked: 'warn',
  broken: 'bad',
};

/** The finished runs of the same agent on the same kind of cases, up to this one, newest first. */
export function runsBefore(summary: Summary, all: readonly Summary[]): Summary[] {
  const alike = ({ agent, kind, source, finished }: Summary): boolean =>
    finished && agent.name === summary.agent.name && kind === summary.kind && source?.name === summary.source?.name;
  return all.filter((other) => other.session < summary.session && alike(other));
}

function trendLines(summary: Summary, all: readonly Summary[]): Line[] {
  const name = headline(summary)?.name;
  const rates = [summary, ...runsBefore(summary, all)]
    .flatMap((run) => headline(run) ?? [])
    .filter((figure) => figure.name === name)
    .slice(0, TREND_RUNS)
    .map(({ rate }) => rate)
    .reverse();
  if (name === undefined || rates.length < 2) return [];
  const ends = `${percent(rates[0])} → ${percent(rates.at(-1))} over ${count(rates.length, 'run')}`;
  return [[span(cell('trend', 14), 'dim'), span(sparkline(rates), 'accent'), `  ${shortMetricName(name)} ${ends}`]];
}

function figureLines({ trust, metrics }: Summary, width: number): Line[] {
  if (trust) return [[span(trustText(trust), 'strong'), span(`  threshold ${trust.threshold}`, 'dim')]];
  return Object.entries(metrics).map(([metric, { rate, interval, n }]) => [
    span(cell(shortMetricName(metric), 14), 'dim'),
    cell(rateWithInterval(rate, interval), 15),
    span(cell(`n=${n}`, 9), 'dim'),
    rate !== null &&
      interval !== null &&
      width > 50 &&
      span(intervalBar(rate, interval, Math.min(30, width - 38)), 'accent'),
  ]);
}

export function summaryLines(summary: Summary, all: readonly Summary[], seal: SealState, width: number): Line[] {
  const { verdict, reasons, finished, counts, judge } = summary;
  const facts = [count(counts.total, 'trial'), ...caveats(summary), judge ? `judge ${judge}` : 'not judged'];
  return [
    joined([[finished ? verdictWord(verdict) : span('■ unfinished', 'warn')], ...facts.map((fact) => [fact])]),
    [span(seal.text, SEAL_TONES[seal.state])],
    ...trendLines(summary, all),
    ...figureLines(summary, width),
    [],
    ...reasons.flatMap((reason) => wrapped(reason, width)),
  ];
}
