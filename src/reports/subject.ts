import { basename, dirname } from 'node:path';
import { quote } from 'shell-quote';
import { agentTitle } from '../agents/profile.ts';
import { type JudgeStanding, judgeCalibration } from '../analysis/calibration/standing.ts';
import { type SealState, sealState } from '../analysis/seal/state.ts';
import { count } from '../base/wording.ts';
import type { Session } from '../session/session.ts';
import { type Summary, summarize } from '../session/summary.ts';
import { type Block, table } from './document.ts';

/** What every report states, so that its reader knows how far to believe it. */
export interface Provenance {
  agent: string;
  judge: string;
  calibration: string;
  seal: string;
}

/** A session, with what every report of it needs. */
export interface Subject {
  session: Session;
  summary: Summary;
  standing: JudgeStanding;
  seal: SealState['state'];
  provenance: Provenance;
  /** Its run label or, failing that, its id. */
  name: string;
  /** How a shell command names it. A label would come to mean a later run. */
  argument: string;
}

export const SIMULATION_NOTICE =
  'The agent is a simulation: rules, not a model, wrote its replies. These figures say nothing of a real model.';

/** The folder that holds a session's `sessions/`. One that was copied elsewhere belongs to the current folder. */
export function workDirOf({ dir }: Session): string {
  return basename(dirname(dir)) === 'sessions' ? dirname(dirname(dir)) : '.';
}

export function subjectOf(session: Session): Subject {
  const summary = summarize(session);
  const standing = judgeCalibration(session, workDirOf(session));
  const seal = sealState(session.dir);
  const provenance = {
    agent: agentTitle(summary.agent),
    judge: summary.judge ?? 'none',
    calibration: standing.text,
    seal: seal.text,
  };
  const name = summary.label ?? summary.session;
  return { session, summary, standing, seal: seal.state, provenance, name, argument: quote([basename(session.dir)]) };
}

export function describeCounts({ counts, finished }: Summary): string {
  const parts = [count(counts.scored, 'scored', 'scored'), count(counts.unscored, 'unscored', 'unscored')];
  parts.push(count(counts.errors, 'error'));
  if (counts.pending > 0) parts.push(count(counts.pending, 'not run', 'not run'));
  if (counts.overridden > 0) parts.push(count(counts.overridden, 'changed by a label', 'changed by labels'));
  return parts.join(', ') + (finished ? '' : '; the run is unfinished');
}

/** Each fact about a session that its figures depend on. */
export function factsOf({ summary, provenance }: Subject): [name: string, value: string][] {
  const { label, session, createdAt, source } = summary;
  return [
    ['Agent', provenance.agent],
    ['Session', label === null ? session : `${label} (${session})`],
    ['Started', `${createdAt.slice(0, 16).replace('T', ' ')} UTC`],
    ['Source', source ? `${source.name} (${source.digest.slice(0, 12)})` : '–'],
    ['Trials', describeCounts(summary)],
    ['Judge', provenance.judge],
    ['Calibration', provenance.calibration],
    ['Seal', provenance.seal],
  ];
}

export function provenanceBlocks(subject: Subject, baseline?: Subject): Block[] {
  const earlier = baseline && factsOf(baseline);
  const rows = factsOf(subject).map(([name, value], at) => [name, ...(earlier ? [earlier[at]?.[1] ?? ''] : []), value]);
  return [table(baseline ? ['', 'Baseline', 'Candidate'] : ['', 'This session'], rows)];
}

/** The notice that goes above the figures of a simulated agent. */
export function simulationBlocks(...subjects: (Subject | undefined)[]): Block[] {
  const simulated = subjects.some((subject) => subject?.summary.agent.simulated);
  return simulated ? [{ kind: 'quote', speaker: 'Note', text: SIMULATION_NOTICE }] : [];
}
