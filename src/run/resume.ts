import { isDeepStrictEqual } from 'node:util';
import type { AgentProfile } from '../agents/profile.ts';
import { InputError } from '../base/errors.ts';
import type { JudgeInfo } from '../scoring/judge.ts';
import type { SessionEvent } from '../session/events.ts';
import type { Session } from '../session/session.ts';
import { type Row, type SessionState, hasUnsent, isUnfinished } from '../session/state.ts';
import { redact } from '../base/secrets.ts';
import { carryOut, judgeFor } from './carry-out.ts';
import { type Rig, openRig } from './rig.ts';
import { Run } from './run.ts';

export interface ResumeOptions {
  workDir: string;
  /** The operator's word that trials which ended in an error, or lost their trace, may go to the agent again. */
  retryErrors?: boolean;
  /** Otherwise the judge whose verdicts make the figures now goes on. */
  judgeModel?: string;
}

const INTERRUPTED =
  'The run stopped while this request was out. It may have arrived, so it goes again only with "resume --retry-errors".';

/** Whether the interruption came before a reply's trace could. */
function lostItsTrace(session: Session, row: Row): boolean {
  const { header, ended, lostTraces } = session.state;
  if (row.stage !== 'replied' || header.settings.traceSource === 'none') return false;
  return lostTraces.has(row) || (!ended && (session.detail(row).trace?.source ?? 'in-band') === 'in-band');
}

/** A request that may have arrived goes again only to an idempotent agent, or at the operator's word. */
function settlement(session: Session, row: Row, retryErrors: boolean): SessionEvent[] {
  const ref = { caseId: row.caseId, trial: row.trial };
  const untraced = lostItsTrace(session, row);
  if (row.struck || !(untraced || row.stage === 'sent' || row.stage === 'failed')) return [];
  if (retryErrors) return [{ type: 'requeued', ...ref, reason: 'The operator asked for it.' }];
  if (row.stage === 'failed' || session.state.lostTraces.has(row)) return [];
  const unused = row.labels.length === 0 && Object.keys(row.marks).length === 0;
  if (session.state.header.agent.idempotent && unused)
    return [{ type: 'requeued', ...ref, reason: 'The agent is idempotent.' }];
  if (untraced) return [{ type: 'trace-lost', ...ref }];
  return [{ type: 'failed', ...ref, error: { kind: 'interrupted', message: INTERRUPTED } }];
}

// Not the card's hash, which covers an address that may differ from one start to the next.
const conductOf = ({ address, card, prompt }: AgentProfile): unknown =>
  JSON.parse(redact(JSON.stringify([address, card?.name, card?.version, card?.skills, prompt])));

async function sameAgent({ header }: SessionState): Promise<Rig> {
  const rig = await openRig(header.agent.target ?? header.agent.name, header.settings);
  if (isDeepStrictEqual(conductOf(rig.agent.profile), conductOf(header.agent))) return rig;
  await rig.close();
  throw new InputError(
    `The address, card or prompt of ${header.agent.name} has changed since this run began, so its figures would mix two agents.`,
    'Resume from the folder of its agents.yaml, with the earlier version in place, or start a new run.',
  );
}

function checkSameRubrics({ header, judge }: SessionState, now: JudgeInfo): void {
  if (header.settings.rubricFiles.length === 0 || judge === undefined || judge.id === now.id) return;
  throw new InputError(
    'The rubrics have changed since these replies were judged.',
    `Put them back, or add --judge-model ${now.model} to judge every reply by the new ones.`,
  );
}

/** Goes on with an interrupted run, under the settings that it started with. */
export async function resumeRun(session: Session, options: ResumeOptions): Promise<Run> {
  const { workDir, retryErrors = false } = options;
  const unlock = session.lock();
  try {
    const { state } = session;
    const { settings } = state.header;
    const judgeModel = options.judgeModel ?? state.judge?.model ?? settings.judgeModel;
    const judge = await judgeFor({ ...settings, judgeModel }, workDir);
    if (!options.judgeModel) checkSameRubrics(state, judge.info);
    const settlements = state.rows.flatMap((row) => settlement(session, row, retryErrors));
    const unsent = settings.addsRounds || hasUnsent(state);
    const sends = (unsent && isUnfinished(state)) || settlements.some(({ type }) => type === 'requeued');
    const rig = sends ? await sameAgent(state) : undefined;
    try {
      session.appendAll(settlements);
    } catch (error) {
      await rig?.close();
      throw error;
    }
    return new Run(session, (run) => carryOut(run, { rig, judge, workDir }), settings.deadlineSeconds);
  } finally {
    unlock();
  }
}
