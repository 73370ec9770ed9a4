import { type Scored, Scorer } from '../../session/scorer.ts';
import type { Row, SessionState } from '../../session/state.ts';
import type { LeftOut } from './comparison.ts';
import { fairScores, haveSameReply } from './fair-scores.ts';

/** One case on one metric, over the repeats that both sessions scored. */
export interface Outcome {
  trials: number;
  baselinePasses: number;
  candidatePasses: number;
  /** Repeats with a score missing that may have gone from a pass to a fail. */
  doubtful: number;
}

export interface PairedCase {
  caseId: string;
  slice: string;
  outcomes: Map<string, Outcome>;
  /** Repeats that neither session has a mark for, so that any metric may have regressed. */
  blind: number;
  gap: 'errored' | 'pending' | 'unscored' | undefined;
}

const inTrialOrder = (rows: readonly Row[]): readonly Row[] =>
  rows.length > 1 ? rows.toSorted((a, b) => a.trial - b.trial) : rows;

function addTrial(paired: PairedCase, before: Scored, after: Scored, sameReply: boolean): void {
  const either = (status: Scored['status']): boolean => before.status === status || after.status === status;
  const whole = before.status === 'scored' && after.status === 'scored';
  if (either('error')) paired.gap = 'errored';
  else if (!whole) paired.gap ??= either('pending') ? 'pending' : 'unscored';
  const metrics = before.marks === after.marks ? before.marks : { ...before.marks, ...after.marks };
  if (!whole && !sameReply && Object.keys(metrics).length === 0) paired.blind += 1;
  for (const metric in metrics) {
    let outcome = paired.outcomes.get(metric);
    if (!outcome)
      paired.outcomes.set(metric, (outcome = { trials: 0, baselinePasses: 0, candidatePasses: 0, doubtful: 0 }));
    const [was, is] = [before.marks[metric]?.passed, after.marks[metric]?.passed];
    if (typeof was === 'boolean' && typeof is === 'boolean') {
      outcome.trials += 1;
      outcome.baselinePasses += Number(was);
      outcome.candidatePasses += Number(is);
    } else if (was !== false && is !== true) {
      // A metric that the judge leaves open on both sides is not being measured, and is no gap in the rest.
      const halfDecided = (was === true && is === null) || (was === null && is === false);
      if (halfDecided || (!whole && !(sameReply && was === is))) outcome.doubtful += 1;
    }
  }
}

/** Pairs two sessions' cases by id, and their repeats in order. Make a new one after either state changes. */
export class Pairing {
  private readonly baseline: SessionState;
  private readonly candidate: SessionState;
  private readonly scorers: [Scorer, Scorer];

  constructor(baseline: SessionState, candidate: SessionState) {
    this.baseline = baseline;
    this.candidate = candidate;
    this.scorers = [new Scorer(baseline), new Scorer(candidate)];
  }

  /** The rows of each repeat that both sessions have. A repeat beyond those would bias the test. */
  trials(caseId: string): [Row, Row][] {
    const after = inTrialOrder(this.candidate.cases.get(caseId) ?? []);
    return inTrialOrder(this.baseline.cases.get(caseId) ?? []).flatMap((row, at): [Row, Row][] =>
      after[at] ? [[row, after[at]]] : [],
    );
  }

  /** The repeat that best shows how a case changed, on one metric or on any: one that went the way that most did. */
  flippedTrial(caseId: string, metric?: string): [Row, Row] | undefined {
    const trials = this.trials(caseId);
    const gains = trials.map((rows) => {
      const [{ marks: was }, { marks: is }] = fairScores(rows, this.scorers);
      const went = (from: boolean): boolean =>
        (metric ? [metric] : Object.keys(was)).some((name) => was[name]?.passed === from && is[name]?.passed === !from);
      return went(true) ? -1 : Number(went(false));
    });
    return trials[gains.indexOf(gains.reduce((sum, gain) => sum + gain, 0) > 0 ? 1 : -1)] ?? trials[0];
  }

  /** A case's outcomes, or why it has none. A case that counts in neither session gives undefined. */
  pair(caseId: string): PairedCase | keyof LeftOut | undefined {
    const [before, after] = [this.baseline.cases.get(caseId)?.[0], this.candidate.cases.get(caseId)?.[0]];
    if (!after || after.struck) return before && !before.struck ? 'onlyBaseline' : undefined;
    if (!before || before.struck) return 'onlyCandidate';
    if (before.caseDigest !== after.caseDigest || before.scope !== after.scope) return 'changed';
    const paired: PairedCase = { caseId, slice: after.slice, outcomes: new Map(), blind: 0, gap: undefined };
    for (const rows of this.trials(caseId)) addTrial(paired, ...fairScores(rows, this.scorers), haveSameReply(...rows));
    return paired;
  }

  *caseIds(): Generator<string> {
    yield* this.baseline.cases.keys();
    for (const caseId of this.candidate.cases.keys()) if (!this.baseline.cases.has(caseId)) yield caseId;
  }
}
