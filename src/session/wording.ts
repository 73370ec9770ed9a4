// How a session's figures are put into words, on screens and in plain output alike.
import { count, dollars, rateWithInterval } from '../base/wording.ts';
import type { Usage } from '../models/model.ts';
import { shortMetricName } from '../scoring/metrics.ts';
import type { Summary } from './summary.ts';

/** `trust 92 (81–98)` */
export function trustText({ score, interval }: NonNullable<Summary['trust']>): string {
  if (score === null || interval === null) return 'trust –';
  if (interval[1] === 0) return 'trust 0 (forfeited)';
  return `trust ${Math.round(score)} (${Math.round(interval[0])}–${Math.round(interval[1])})`;
}

/** The one figure that stands for a session in a list: its trust score, or else its first metric. */
export function headline({ trust, metrics }: Summary): { name: string; rate: number; text: string } | undefined {
  if (trust)
    return trust.score === null ? undefined : { name: 'trust', rate: trust.score / 100, text: trustText(trust) };
  for (const [name, { rate, interval }] of Object.entries(metrics))
    if (rate !== null) return { name, rate, text: `${shortMetricName(name)} ${rateWithInterval(rate, interval)}` };
  return undefined;
}

/** What must stand beside the figures: the trials that are not in them, and those that a label changed. */
export function caveats({ counts, revised }: Summary): string[] {
  const { errors, unscored, overridden } = counts;
  return [
    errors > 0 && count(errors, 'error'),
    unscored > 0 && `${unscored} unscored`,
    overridden > 0 && `${overridden} relabelled`,
    revised.struck > 0 && `${revised.struck} struck`,
    revised.moved > 0 && `${revised.moved} moved`,
  ].filter((text) => text !== false);
}

export function traceCoverage({ counts }: Summary): string {
  return `traces ${counts.traced}/${counts.scored + counts.unscored}`;
}

export function usageText(usage: Usage | undefined): string | undefined {
  const tokens = usage ? usage.inputTokens + usage.outputTokens : 0;
  if (tokens === 0) return undefined;
  const spent = tokens < 10_000 ? count(tokens, 'token') : `${Math.round(tokens / 1000)}k tokens`;
  return usage?.dollars === undefined ? spent : `${spent} ${dollars(usage.dollars)}`;
}

/** `2027-03-14 09:26`, in local time. */
export function localTime(iso: string): string {
  const at = new Date(iso);
  return new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}
