// The parts of a report that speak of one session.
import { conversationOf } from '../agents/reply.ts';
import { attributeFailure, describeAttribution } from '../analysis/root-cause/attribute.ts';
import { count, percent, rateWithInterval } from '../base/wording.ts';
import { SCOPES } from '../cases/case.ts';
import { shortMetricName } from '../scoring/metrics.ts';
import { type CaseRecord, caseRecord } from '../session/case-record.ts';
import type { Diagnostics, Rate } from '../session/diagnostics.ts';
import { Scorer } from '../session/scorer.ts';
import type { Session } from '../session/session.ts';
import { type SliceFigures, figuresBySlice } from '../session/slices.ts';
import type { Row } from '../session/state.ts';
import type { Summary } from '../session/summary.ts';
import { type Block, type Text, heading, list, paragraph, quote, table } from './document.ts';

const MOST_SLICES = 25;
const MOST_IDS = 5;
const MOST_TURNS = 6;

export const OUTCOME_TITLES: Record<Summary['verdict'], string> = {
  pass: 'Pass',
  fail: 'Fail',
  inconclusive: 'Inconclusive',
};

export function someIds(ids: readonly string[]): string {
  const distinct = [...new Set(ids)];
  const more = distinct.length > MOST_IDS ? ` and ${count(distinct.length - MOST_IDS, 'other')}` : '';
  return distinct.slice(0, MOST_IDS).join(', ') + more;
}

/** `92 (81 to 98)` */
export function trustText({ score, interval }: NonNullable<Summary['trust']>): string {
  return score === null || !interval ? '–' : `${Math.round(score)} (${interval.map(Math.round).join(' to ')})`;
}

export function trustBlocks({ trust }: Summary): Block[] {
  if (!trust) return [];
  const scopes = SCOPES.map((scope) => {
    const { n, mean, interval } = trust.scopes[scope];
    return [scope, String(n), rateWithInterval(mean, interval)];
  });
  const rest = `, against a threshold of ${trust.threshold}, with ${count(trust.violations, 'tool violation')}.`;
  return [paragraph('Trust score ', { strong: trustText(trust) }, rest), table(['Scope', 'n', 'Mean (95%)'], scopes)];
}

export function escalationBlocks({ escalation }: Diagnostics): Block[] {
  if (!escalation) return [];
  const worded = (rate: Rate | null): string =>
    rate ? `${rateWithInterval(rate.rate, rate.interval)} of ${count(rate.n, 'case')}` : 'undefined';
  return [
    paragraph(`Escalation precision is ${worded(escalation.precision)}; recall is ${worded(escalation.recall)}.`),
  ];
}

export function metricBlocks({ metrics }: Summary, { doNothing }: Diagnostics): Block[] {
  const entries = Object.entries(metrics);
  const columns: [string, (figures: Summary['metrics'][string], metric: string) => string | undefined][] = [
    ['Metric', (_, metric) => metric],
    ['Pass rate (95%)', ({ rate, interval }) => rateWithInterval(rate, interval)],
    ['n', ({ n }) => String(n)],
    ['Unscored', ({ unscored }) => String(unscored)],
    ['All repeats pass', ({ passHatK }) => passHatK && `${percent(passHatK.at(-1))} (k=${passHatK.length})`],
    [
      'Doing nothing scores',
      (_, metric) => (Object.hasOwn(doNothing, metric) ? percent(doNothing[metric]) : undefined),
    ],
  ];
  const filled = columns.filter(([, cell]) => entries.some(([metric, figures]) => cell(figures, metric)));
  const rows = entries.map(([metric, figures]) => filled.map(([, cell]) => cell(figures, metric) ?? '–'));
  const headings = filled.map(([title]) => title);
  return entries.length > 0 ? [table(headings, rows)] : [];
}

export const largestFirst = (slices: readonly SliceFigures[]): SliceFigures[] =>
  slices.toSorted((a, b) => b.rows.length - a.rows.length);

export const casesIn = ({ rows }: SliceFigures): number => new Set(rows.map(({ caseId }) => caseId)).size;

export const scoredMetrics = ({ metrics }: Summary): string[] =>
  Object.keys(metrics).filter((name) => metrics[name]?.n);

export function sliceBlocks(session: Session, summary: Summary): Block[] {
  const metrics = scoredMetrics(summary);
  const all = largestFirst(figuresBySlice(session.state));
  const total = all.length;
  const slices = all.slice(0, MOST_SLICES).map((figures) => ({ ...figures, cases: casesIn(figures) }));
  if (total < 2 || metrics.length === 0) return [];
  const rows = slices.map(({ slice, cases, metrics: own }) => [
    slice,
    String(cases),
    ...metrics.map((metric) => {
      const { rate = null, interval = null, n = 0 } = own[metric] ?? {};
      return rateWithInterval(rate, interval) + (n > 0 && n < cases ? `, n=${n}` : '');
    }),
  ]);
  return [
    table(['Slice', 'Cases', ...metrics.map(shortMetricName)], rows),
    ...(total > slices.length ? [paragraph(`These are the largest of ${count(total, 'slice')}.`)] : []),
  ];
}

export const failedCount = ({ failures }: Diagnostics): number => new Set(failures.flatMap(({ rows }) => rows)).size;

export function failureBlocks({ failures }: Diagnostics): Block[] {
  const rows = failures.map(({ title, rows: failed }) => [
    title,
    String(failed.length),
    someIds(failed.map(({ caseId }) => caseId)),
  ]);
  return rows.length > 0 ? [table(['Failure', 'Replies', 'Cases'], rows)] : [];
}

export function errorBlocks({ state }: Session): Block[] {
  const kinds = new Map<string, Row[]>();
  for (const row of state.rows) {
    if (row.error && !row.struck && !kinds.get(row.error.kind)?.push(row)) kinds.set(row.error.kind, [row]);
  }
  const rows = [...kinds].map(([kind, failed]) => [
    kind,
    String(failed.length),
    someIds(failed.map(({ caseId }) => caseId)),
    failed[0]?.error?.message ?? '',
  ]);
  if (rows.length === 0) return [];
  return [
    paragraph('An error counts as neither a pass nor a failure.'),
    table(['Kind', 'Count', 'Cases', 'First'], rows),
  ];
}

/** Each reason for which a reply failed, with the metrics that give it. */
export function failedReasons({ metrics }: CaseRecord): [metrics: string, reason: string][] {
  const byReason = new Map<string, string[]>();
  for (const [metric, { passed, reason }] of Object.entries(metrics)) {
    if (passed === false && !byReason.get(reason)?.push(metric)) byReason.set(reason, [metric]);
  }
  return Array.from(byReason, ([reason, names]) => [names.join(', '), reason]);
}

/** One failed reply: what was said, why it failed, and where its trace places the fault. */
export function exampleBlocks(session: Session, row: Row, earlierReply?: string): Block[] {
  const detail = session.detail(row);
  const turns = conversationOf(detail.case.prompt, detail.reply);
  const cause = attributeFailure(session, row);
  const reasons = failedReasons(caseRecord(row, detail, new Scorer(session.state)));
  const isNews = cause && reasons.every(([, reason]) => reason !== cause.evidence);
  const agent = earlierReply === undefined ? 'Agent' : 'Candidate';
  return [
    heading(3, `${row.caseId} (${row.slice})`),
    ...(turns.length > MOST_TURNS ? [paragraph(`The last ${MOST_TURNS} of ${turns.length} turns:`)] : []),
    ...turns.slice(-MOST_TURNS).map(({ role, text }) => quote(role === 'user' ? 'User' : agent, text)),
    ...(earlierReply === undefined ? [] : [quote('Baseline, instead', earlierReply)]),
    list([
      ...reasons.map(([metric, reason]): Text => [{ strong: metric }, `: ${reason}`]),
      ...(cause && cause.layer !== 'unknown'
        ? [`Suspected layer: ${isNews ? describeAttribution(cause) : cause.layer}`]
        : []),
    ]),
  ];
}
