import { agentTitle } from '../../agents/profile.ts';
import { count } from '../../base/wording.ts';
import { inMetricOrder } from '../../scoring/metrics.ts';
import type { Session } from '../../session/session.ts';
import { CellTable } from './cells.ts';
import {
  type Comparison,
  type Flip,
  type LeftOut,
  type Side,
  findings,
  isRegression,
  isUnprovenDrop,
} from './comparison.ts';
import { earlyStopOf } from './early-stop.ts';
import { type PairedCase, Pairing } from './pairing.ts';
import { judgeAlike, warningsFor } from './warnings.ts';
import { describeCell, describeDecided, describeSensitivity } from './wording.ts';

type Compared = Pick<Session, 'state' | 'dir'>;
type Figures = Pick<Comparison, 'overall' | 'slices' | 'pairs' | 'leftOut' | 'earlyStop'>;

function sideOf({ state: { header, judge }, dir }: Compared): Side {
  const name = header.label ?? header.id;
  return { session: header.id, path: dir, name, agent: agentTitle(header.agent), judge: judge?.model ?? null };
}

function flipOf({ caseId, slice, outcomes }: PairedCase): Flip | undefined {
  let flip: Flip | undefined;
  for (const [metric, { baselinePasses, candidatePasses }] of outcomes) {
    if (baselinePasses === candidatePasses) continue;
    flip ??= { caseId, slice, regressed: [], improved: [] };
    const way = candidatePasses < baselinePasses ? 'regressed' : 'improved';
    flip[way] = flip[way].concat(metric);
  }
  return flip;
}

function whyNoPairs({ errored, pending, unscored }: LeftOut): string {
  if (errored.length + pending.length > 0) return 'Finish both runs with "trustdeck resume".';
  if (unscored.length > 0) return 'Score both on the same metrics with "trustdeck judge".';
  return 'Cases pair by id and prompt, so run both on the same golden set or probe file.';
}

/** What a reader should know before taking comfort in a verdict other than a regression. */
function reservations(figures: Figures): string[] {
  const [drop] = findings(figures, isUnprovenDrop);
  const lost = figures.leftOut.onlyBaseline.length + figures.leftOut.changed.length;
  return [
    ...(drop ? [`Not significant, but worth more cases: ${describeCell(drop)}`] : []),
    ...(lost > 0
      ? [`This says nothing of ${count(lost, 'baseline case')} that the candidate lacks or has changed.`]
      : []),
  ];
}

function decide(figures: Figures, table: CellTable): Pick<Comparison, 'verdict' | 'reasons'> {
  const regressions = findings(figures, isRegression);
  if (regressions.length > 0) return { verdict: 'regression', reasons: regressions.map(describeCell) };
  if (figures.earlyStop) return { verdict: 'regression', reasons: [describeDecided(figures.earlyStop)] };
  const open = (...reasons: string[]): ReturnType<typeof decide> => ({ verdict: 'inconclusive', reasons });
  if (figures.pairs === 0) return open(`No case is scored in both sessions. ${whyNoPairs(figures.leftOut)}`);
  if (figures.overall.every((cell) => cell.smallestDrop === null))
    return open(`With ${count(figures.pairs, 'paired case')}, no drop could have been significant. Add cases.`);
  const reasons = [describeSensitivity(figures), ...reservations(figures)];
  if (!table.couldHideRegression()) return { verdict: 'no-regression-found', reasons };
  const gaps = 'Cases with an error or no score could hide a regression. Finish, judge or label them.';
  return open(gaps, ...reasons);
}

/** Compares two sessions case by case, overall and in each slice, in one pass over their rows. */
export function compareSessions(baseline: Compared, candidate: Compared): Comparison {
  const pairing = new Pairing(baseline.state, candidate.state);
  const table = new CellTable();
  const leftOut: LeftOut = { onlyBaseline: [], onlyCandidate: [], changed: [], errored: [], unscored: [], pending: [] };
  const flips: Flip[] = [];
  const metrics = new Set<string>();
  let pairs = 0;
  for (const caseId of pairing.caseIds()) {
    const paired = pairing.pair(caseId);
    if (typeof paired === 'string') leftOut[paired].push(caseId);
    if (typeof paired !== 'object') continue;
    table.add(paired);
    let scored = false;
    for (const [metric, { trials }] of paired.outcomes) {
      metrics.add(metric);
      scored ||= trials > 0;
    }
    if (scored) pairs += 1;
    if (paired.gap || !scored) leftOut[paired.gap ?? 'unscored'].push(caseId);
    const flip = flipOf(paired);
    if (flip) flips.push(flip);
  }
  const { overall, slices, levels } = table.test();
  for (const { metric } of overall) metrics.delete(metric);
  const earlyStop = earlyStopOf(baseline.state, candidate.state);
  return {
    ...decide({ overall, slices, pairs, leftOut, earlyStop }, table),
    baseline: sideOf(baseline),
    candidate: sideOf(candidate),
    pairs,
    test: table.repeated ? 'sign-flip' : 'mcnemar',
    levels,
    overall,
    slices,
    flips,
    leftOut,
    uncompared: pairs > 0 ? inMetricOrder(metrics) : [],
    warnings: warningsFor(baseline.state, candidate.state),
    judgeAlike: judgeAlike(baseline.state, candidate.state),
    earlyStop,
  };
}
