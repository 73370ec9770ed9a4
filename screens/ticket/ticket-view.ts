import { agentTitle } from '../../src/agents/profile.ts';
import { type Turn, conversationOf } from '../../src/agents/reply.ts';
import { type Attribution, attributeFailure } from '../../src/analysis/root-cause/attribute.ts';
import { explainError } from '../../src/base/errors.ts';
import { redact } from '../../src/base/secrets.ts';
import type { Case } from '../../src/cases/case.ts';
import type { Origin } from '../../src/run/ticket-plan.ts';
import type { Ticket } from '../../src/run/ticket.ts';
import { type CaseRecord, caseRecord } from '../../src/session/case-record.ts';
import { Scorer } from '../../src/session/scorer.ts';

/** One version's side of a ticket, at one moment. */
export interface TicketView {
  title: string;
  asked: Case;
  turns: Turn[];
  /** Once the reply or its error is in the log. */
  logged?: Origin & { record: CaseRecord };
  /** The layer and the step to which its trace puts a failure down. */
  cause?: string;
  /** What is being waited for. */
  waiting?: string;
  problem?: string;
}

const causeOf = (found: Attribution | undefined): string | undefined =>
  found?.step && `${found.layer}, at ${found.step.name}`;

export function recordedView({ session, row }: Origin): TicketView {
  const detail = session.detail(row);
  const record = caseRecord(row, detail, new Scorer(session.state));
  return {
    title: agentTitle(session.state.header.agent),
    asked: detail.case,
    turns: conversationOf(detail.case.prompt, detail.reply),
    logged: { session, row, record },
    cause: causeOf(attributeFailure(session, row)),
    problem: record.error,
  };
}

export function liveView(ticket: Ticket): TicketView {
  const { session, row, run, asked, busy, fault } = ticket;
  const problem = fault === undefined ? undefined : redact(explainError(fault));
  if (session && row?.stage === 'replied') {
    const view = recordedView({ session, row });
    const awaited = view.logged?.record.trace || ticket.settings.traceSource === 'none' ? 'judge' : 'trace';
    return { ...view, problem, waiting: busy ? `Waiting for the ${awaited}…` : undefined };
  }
  const said = ticket.turns;
  const next = [asked.prompt, ...(asked.followUps ?? [])][said.length / 2];
  const streamed = row && run?.inFlight.get(row);
  const turns: Turn[] = [...said];
  if (next !== undefined) turns.push({ role: 'user', text: next });
  if (streamed) turns.push({ role: 'agent', text: redact(streamed) });
  if (session && row?.stage === 'failed') return { ...recordedView({ session, row }), turns };
  return {
    title: agentTitle(session?.state.header.agent ?? { name: ticket.target, version: ticket.settings.agentVersion }),
    asked,
    turns,
    waiting: busy ? (session ? 'Waiting for the reply…' : 'Reaching the agent…') : undefined,
    problem: problem ?? (busy ? undefined : 'It was stopped before the reply came.'),
  };
}
