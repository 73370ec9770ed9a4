import { useEffect, useMemo, useRef, useState } from 'react';
import type { Case } from '../../src/cases/case.ts';
import { type TicketPlan, resendRisk } from '../../src/run/ticket-plan.ts';
import { Ticket, closeTickets, sendTicket } from '../../src/run/ticket.ts';
import { useWorkbench } from '../kit/context.ts';
import { useLive } from '../kit/live.ts';
import { type TicketView, liveView } from './ticket-view.ts';

export interface Opening {
  plan: TicketPlan;
  asked?: Case;
  /** One for each version that has been sent it. */
  tickets: readonly Ticket[];
  customer?: string;
}

export interface Tickets extends Opening {
  views: TicketView[];
  send: (asked: Case, plan?: TicketPlan) => void;
  /** `send`, once the operator has agreed, where the agent could act a second time. */
  resend: (asked: Case, plan?: TicketPlan) => Promise<void>;
  /** Adds a second version or, with none, closes it. The first one's conversation stays as it is. */
  setBeside: (version: string | undefined) => Promise<void>;
  /** Changes what the next ticket will go with. */
  choose: (choice: Partial<Pick<Opening, 'plan' | 'customer'>>) => void;
}

/** The conversations that the screen holds open, until it closes. */
export function useTickets(open: () => Opening): Tickets {
  const workbench = useWorkbench();
  const [state, setState] = useState(open);
  const { tickets } = state;
  const latest = useRef(tickets);
  useEffect(() => () => void closeTickets(latest.current), []);
  const source = useMemo(
    () => ({
      subscribe(listener: () => void) {
        const subscriptions = tickets.map((ticket) => ticket.subscribe(listener));
        // A quick agent may have answered before the first draw.
        listener();
        return () => subscriptions.forEach((unsubscribe) => unsubscribe());
      },
    }),
    [tickets],
  );
  const tick = useLive(source, 40);
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- tickets change in place
  const views = useMemo(() => tickets.map(liveView), [tickets, tick]);

  const [first] = tickets;
  const asked = state.asked && first ? { ...state.asked, followUps: first.asked.followUps } : state.asked;
  function update(changes: Partial<Opening>): void {
    latest.current = changes.tickets ?? latest.current;
    setState((before) => ({ ...before, ...changes }));
  }
  function send(next: Case, plan: TicketPlan = state.plan): void {
    update({ plan, asked: next, customer: next.customer, tickets: sendTicket(plan, next, latest.current) });
  }
  async function agreed(plan: TicketPlan): Promise<boolean> {
    const risk = resendRisk(plan);
    return risk === undefined || workbench.confirm(`${risk} Send it again?`);
  }
  async function resend(next: Case, plan: TicketPlan = state.plan): Promise<void> {
    if (await agreed(plan)) send(next, plan);
  }
  async function setBeside(beside: string | undefined): Promise<void> {
    const plan = { ...state.plan, beside };
    if (beside === undefined) {
      update({ plan, tickets: tickets.slice(0, 1) });
      await closeTickets(tickets.slice(1));
    } else if (!asked) update({ plan });
    else if (!first) await resend(asked, plan);
    else if (await agreed(plan)) update({ plan, tickets: [first, new Ticket(plan, asked, beside, first)] });
  }
  return { ...state, asked, views, send, resend, setBeside, choose: update };
}
