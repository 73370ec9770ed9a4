import type { Scope } from '../cases/case.ts';
import type { Usage } from '../models/model.ts';
import type { Demands } from '../scoring/do-nothing.ts';
import type { JudgeInfo } from '../scoring/judge.ts';
import type { Marks } from '../scoring/verdict.ts';
import type { CaseError, EventOf, Header, TrialRef } from './events.ts';
import type { Label } from './labels/label.ts';

/** One trial of one case: all that lists and figures need. Its texts stay in the log, and `Session.detail` reads them. */
export interface Row extends TrialRef, Demands {
  slice: string;
  scope: Scope | undefined;
  skill: string | undefined;
  /** The start of the prompt. */
  preview: string;
  caseDigest: string;
  stage: 'planned' | 'sent' | 'replied' | 'failed';
  /** A struck probe counts for nothing. */
  struck: boolean;
  error: CaseError | undefined;
  replyDigest: string | undefined;
  latencyMs: number | undefined;
  /** The tools that were called. Undefined where there is no trace. */
  tools: readonly string[] | undefined;
  /** Each judge's own marks, by judge id. `Scorer` gives the ones that count. */
  marks: Readonly<Record<string, Marks>>;
  /** The labels in force on this reply, oldest first. */
  labels: readonly Label[];
  /** The byte offset and length of each of its events, in pairs. */
  locations: readonly number[];
}

export interface JudgeRecord {
  info: JudgeInfo;
  metrics: Set<string>;
  usage: Usage;
}

export interface SessionState {
  header: Header;
  /** In the order planned. */
  rows: Row[];
  /** Each case's trials. */
  cases: Map<string, Row[]>;
  judges: Map<string, JudgeRecord>;
  /** The judge whose verdicts make the figures. */
  judge: JudgeInfo | undefined;
  toolMappings: Map<string, EventOf<'tool-mapped'>>;
  /** Batches that were submitted and not yet collected, with their judge's id. */
  openBatches: Map<string, string>;
  /** Replies whose trace was lost to an interruption. */
  lostTraces: Set<Row>;
  /** The scope that each moved probe was planned in. */
  movedFrom: Map<string, Scope>;
  /** The last round that was planned in full. */
  round: number | undefined;
  compared: EventOf<'compared'> | undefined;
  uploadUri: string | undefined;
  notes: string[];
  ended: EventOf<'ended'> | undefined;
}

export function findRow(state: SessionState, { caseId, trial }: TrialRef): Row | undefined {
  const trials = state.cases.get(caseId);
  return trials?.[trial]?.trial === trial ? trials[trial] : trials?.find((row) => row.trial === trial);
}

export function rowKey({ caseId, trial }: TrialRef): string {
  return `${trial}:${caseId}`;
}

/** Whether a row has a reply that counts. */
export const hasReply = (row: Row): boolean => row.stage === 'replied' && !row.struck;

/** Whether a reply has yet to be seen by the judge whose verdicts count. */
export const awaitsJudge = ({ judge }: SessionState, row: Row): boolean =>
  hasReply(row) && !(judge && judge.id in row.marks);

export const hasUnsent = ({ rows }: SessionState): boolean =>
  rows.some((row) => row.stage === 'planned' && !row.struck);

/** A probe that is restored after the run's end is still to be sent. */
export const isUnfinished = (state: SessionState): boolean =>
  !state.ended || (state.ended.reason === 'complete' && hasUnsent(state));

/** Whether a resume has anything to do. */
export function canResume(state: SessionState, retryErrors: boolean = false): boolean {
  if (state.header.agent.target === undefined || state.header.kind === 'import') return false;
  const isOpen = (row: Row): boolean =>
    awaitsJudge(state, row) || (retryErrors && !row.struck && (row.stage === 'failed' || state.lostTraces.has(row)));
  return isUnfinished(state) || state.rows.some(isOpen);
}
