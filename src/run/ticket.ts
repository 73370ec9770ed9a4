import type { Turn } from '../agents/reply.ts';
import type { Case } from '../cases/case.ts';
import type { Judge } from '../scoring/judge.ts';
import { type SessionEvent, plannedEvent } from '../session/events.ts';
import { type Session, createSession } from '../session/session.ts';
import type { Settings } from '../session/settings.ts';
import type { Row } from '../session/state.ts';
import { AgentStage } from './agent-stage.ts';
import { judgeFor } from './carry-out.ts';
import { Conversation } from './conversation.ts';
import { JudgeStage } from './judge-stage.ts';
import { noteEvents } from './plan.ts';
import { type Rig, openRig, settingsFor } from './rig.ts';
import { Run } from './run.ts';
import type { TicketPlan } from './ticket-plan.ts';

interface Desk {
  rig: Rig;
  judge: Judge;
  session: Session;
  conversation: Conversation;
}

/**
 * One conversation with one version of an agent, held open so that it can go on. Its session has a case for each
 * point at which it was judged, and the last one holds the whole of it.
 */
export class Ticket {
  readonly target: string;
  readonly settings: Settings;
  /** The exchanges that are complete. */
  turns: readonly Turn[] = [];
  /** The conversation's own side, so far. */
  asked: Case;
  /** Undefined until the agent has started. */
  session: Session | undefined;
  run: Run | undefined;
  /** Why the agent or the judge could not be used. A call that failed is its row's error instead. */
  fault: unknown;
  busy: boolean = true;
  /** Resolves when what was last sent has been judged, or cannot be. It never rejects. */
  settled: Promise<void>;

  private readonly desk: Promise<Desk>;
  private readonly listeners = new Set<() => void>();
  private stopped: boolean = false;
  private closed: Promise<void> | undefined;

  /** Sends the plan's ticket, once `after` has resolved. That may be another ticket, whose collector is then shared. */
  constructor(plan: TicketPlan, asked: Case, agentVersion: string | undefined, after?: Ticket | Promise<unknown>) {
    // A prompt file replaces the first version's prompt only, so that an edit can be set beside its original.
    const promptFile = after instanceof Ticket ? undefined : plan.settings.promptFile;
    this.settings = settingsFor(plan.target, { ...plan.settings, agentVersion, promptFile, concurrency: 1 });
    this.target = plan.target;
    this.asked = asked;
    this.desk = this.open(plan, after);
    this.settled = this.carryOut();
  }

  /** The case that was last sent. */
  get row(): Row | undefined {
    return this.session?.state.cases.get(this.asked.id)?.[0];
  }

  get canGoOn(): boolean {
    return !this.busy && !this.stopped && this.fault === undefined && this.row?.stage === 'replied';
  }

  /** Sends the customer's next turn, and no earlier one. */
  say(text: string): void {
    const { session, row, asked } = this;
    if (!this.canGoOn || !session || !row) throw new Error('This conversation cannot go on.');
    const followUps = [...(asked.followUps ?? []), text];
    const first = session.state.rows[0]?.caseId;
    const next = { ...asked, id: `${first}-turn-${followUps.length + 1}`, followUps };
    session.append(plannedEvent(next, 0));
    this.asked = next;
    this.settled = this.carryOut(row);
  }

  /** Gives up waiting for the reply. */
  stop(): void {
    this.stopped = true;
    this.run?.stop();
    this.run?.stop();
  }

  /** Waits, within a bound, for spans that are still on their way, and notes what the collector has to say. */
  async drain(): Promise<void> {
    await this.settled;
    if (!this.canGoOn || !this.run) return;
    const { rig, session } = await this.desk;
    session.append(...noteEvents((await rig.collector?.drain(this.run.halted)) ?? []));
  }

  /** Stops the agent too, if we started it. A reply that is on its way gets a moment to arrive. */
  close(): Promise<void> {
    this.stopped = true;
    this.run?.stop();
    return (this.closed ??= this.settled.then(async () => (await this.desk).rig.close()).catch(() => {}));
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private async open({ workDir, label }: TicketPlan, after?: Ticket | Promise<unknown>): Promise<Desk> {
    const { target, settings, asked } = this;
    const beside =
      after instanceof Ticket ? await after.desk.catch(() => undefined) : await after?.then(() => undefined);
    const shared = beside?.session.state.header.settings.traceSource === settings.traceSource;
    const opening = openRig(target, settings, shared ? beside?.rig.collector : undefined);
    try {
      const [rig, judge] = await Promise.all([opening, judgeFor(settings, workDir)]);
      const events: SessionEvent[] = [{ type: 'judge', judge: judge.info }, ...noteEvents(rig.agent.notes)];
      const about = { kind: 'ticket' as const, label, agent: rig.agent.profile, settings };
      const session = (this.session = createSession(workDir, about, [...events, plannedEvent(asked, 0)]));
      session.subscribe(() => this.announce());
      const conversation = new Conversation(rig.agent, asked.customer);
      this.turns = conversation.turns;
      return { rig, judge, session, conversation };
    } catch (error) {
      await opening.then((rig) => rig.close()).catch(() => {});
      throw error;
    }
  }

  private async carryOut(earlier?: Row): Promise<void> {
    this.busy = true;
    this.announce();
    try {
      const { rig, judge, session, conversation } = await this.desk;
      if (this.stopped) return;
      if (earlier) conversation.reopen(session.detail(earlier).trace);
      this.run = new Run(session, async (run) => {
        const judging = new JudgeStage(run, judge, 1);
        await new AgentStage(run, rig, judging, conversation).sendPlanned();
        await judging.idle();
        if (!run.halted.aborted) session.append({ type: 'ended', at: new Date().toISOString(), reason: 'complete' });
      });
      this.run.subscribe(() => this.announce());
      await this.run.finished;
    } catch (error) {
      this.fault = error;
    } finally {
      this.busy = false;
      this.announce();
    }
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}

/** Sends a ticket to each of the plan's versions, once the `earlier` ones have let go of their ports. */
export function sendTicket(plan: TicketPlan, asked: Case, earlier: readonly Ticket[] = []): Ticket[] {
  // A version that does not exist is refused before any is sent the ticket.
  if (plan.beside !== undefined) settingsFor(plan.target, { agentVersion: plan.beside });
  settingsFor(plan.target, plan.settings);
  const first = new Ticket(plan, asked, plan.settings.agentVersion, closeTickets(earlier));
  return plan.beside === undefined ? [first] : [first, new Ticket(plan, asked, plan.beside, first)];
}

export const closeTickets = (tickets: readonly Ticket[]): Promise<unknown> =>
  Promise.all(tickets.map((ticket) => ticket.close()));
