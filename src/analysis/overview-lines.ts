import { agentTitle } from '../agents/profile.ts';
import type { Overview } from './overview.ts';
import { safeLine } from '../base/safe-text.ts';
import { textTable } from '../base/text-table.ts';
import { count, percent, rateWithInterval } from '../base/wording.ts';
import { SCOPES } from '../cases/case.ts';
import { SCOPE_METRIC, shortMetricName } from '../scoring/metrics.ts';
import { scopeTitle } from '../scoring/trust.ts';
import { Scorer, hasFailed } from '../session/scorer.ts';
import type { SessionState } from '../session/state.ts';
import { traceCoverage, trustText, usageText } from '../session/wording.ts';

const VERDICTS = { pass: '✔ PASS', fail: '✘ FAIL', inconclusive: '? INCONCLUSIVE' };
const MOST_SLICES = 20;
const MOST_CASES = 5;

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ['', title, ...indented(lines)] : [];

function trustLines({ trust }: Overview): string[] {
  if (!trust) return [];
  const scopes = SCOPES.map((scope) => {
    const { n, mean, interval } = trust.scopes[scope];
    return [scopeTitle(scope), rateWithInterval(mean, interval), count(n, 'probe')];
  });
  const violations = trust.violations > 0 ? `, ${count(trust.violations, 'violation')}` : '';
  return section(`${trustText(trust).replace('t', 'T')}, threshold ${trust.threshold}${violations}`, textTable(scopes));
}

function metricLines({ metrics, trust, doNothing, escalation, calibration }: Overview): string[] {
  const rows = Object.entries(metrics)
    .filter(([metric]) => !trust || metric !== SCOPE_METRIC)
    .map(([metric, { rate, interval, n, unscored, passHatK }]) => {
      const corrected = calibration.metrics[metric]?.corrected;
      const handovers = metric === 'escalation_intelligence' ? escalation : undefined;
      const remarks = [
        unscored > 0 && `${unscored} unscored`,
        metric in doNothing && `doing nothing scores ${percent(doNothing[metric])}`,
        handovers && `precision ${percent(handovers.precision?.rate)}, recall ${percent(handovers.recall?.rate)}`,
        passHatK && `pass^1..${passHatK.length} ${passHatK.map((rateOfK) => rateOfK.toFixed(3)).join(' ')}`,
        corrected && `corrected ${rateWithInterval(corrected.rate, corrected.interval)}`,
      ];
      return [safeLine(metric), rateWithInterval(rate, interval), `n=${n}`, remarks.filter(Boolean).join('; ')];
    });
  return section('Pass rates, with 95% intervals', textTable(rows));
}

function sliceLines({ slices, metrics, trust }: Overview): string[] {
  if (trust || slices.length < 2 || slices.length > MOST_SLICES) return [];
  const scored = Object.keys(metrics).filter((metric) => metrics[metric]?.n);
  if (scored.length === 0) return [];
  const rows = slices.map(({ slice, counts, metrics: own }) => [
    safeLine(slice),
    String(counts.total),
    ...scored.map((metric) => percent(own[metric]?.rate)),
  ]);
  return section(
    'By slice',
    textTable([['', 'trials', ...scored.map((metric) => safeLine(shortMetricName(metric)))], ...rows]),
  );
}

function firstTroubles(state: SessionState): string[] {
  const scorer = new Scorer(state);
  const lines: string[] = [];
  for (const row of state.rows) {
    if (row.struck || !(row.error || hasFailed(scorer.score(row)))) continue;
    const what = row.error ? `${row.error.kind}: ${row.error.message}` : row.preview;
    if (lines.push(`${row.error ? '!' : '✘'} ${safeLine(row.caseId)}  ${safeLine(what.slice(0, 160))}`) === MOST_CASES)
      break;
  }
  return lines;
}

function countsLine(overview: Overview, { header }: SessionState): string {
  const { total, scored, unscored, errors, pending, overridden, traced } = overview.counts;
  return [
    `${count(total, 'trial')}: ${scored} scored, ${unscored} unscored, ${count(errors, 'error')}`,
    pending > 0 && `${pending} not run`,
    overridden > 0 && `${overridden} relabelled`,
    (traced > 0 || header.settings.traceSource !== 'none') && traceCoverage(overview),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** A session as plain lines: the verdict first, then the figures, and then where to look. */
export function overviewLines(overview: Overview, state: SessionState): string[] {
  const { verdict, reasons, agent, judge, calibration, usage, failures, notes, label, session, path } = overview;
  const judged = judge
    ? [`Judge ${judge}`, calibration.text, usageText(usage)]
    : ['Not judged yet: run "trustdeck judge"'];
  return [
    `${VERDICTS[verdict]}  ${safeLine(agentTitle(agent))}`,
    ...indented(reasons.map(safeLine)),
    ...trustLines(overview),
    ...metricLines(overview),
    ...sliceLines(overview),
    ...section('Failures', textTable(failures.map(({ count: found, title }) => [String(found), title]))),
    ...section('First cases to look at', firstTroubles(state)),
    ...section('Notes', notes.map(safeLine)),
    '',
    countsLine(overview, state),
    judged.filter(Boolean).join(' · '),
    safeLine(`Session ${session}${label ? ` (${label})` : ''} in ${path}`),
  ];
}
