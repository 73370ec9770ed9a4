import { type ReactElement, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { explainError } from '../../src/base/errors.ts';
import { defaultModelName } from '../../src/models/names.ts';
import { DEFAULT_AGENT, type Origin, settingsFrom } from '../../src/run/ticket-plan.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useScroll } from '../kit/cursor.ts';
import { bind } from '../kit/keys.ts';
import { joined, span } from '../kit/line.ts';
import { Pane, Panes, interior } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { TraceScreen } from '../trace/trace-screen.tsx';
import * as dialogs from './dialogs.ts';
import { TICKET_KEYS } from './keys.ts';
import { ticketText } from './ticket-lines.ts';
import { panesOf } from './ticket-panes.ts';
import { recordedView } from './ticket-view.ts';
import { type Opening, useTickets } from './use-tickets.ts';

export interface TicketScreenProps {
  /** A session's case, to be sent again with its customer and expectations. */
  from?: Origin;
  /** What the command line has chosen, and sent already. */
  opening?: Opening;
}

function openingOf(workDir: string, from: Origin | undefined): Opening {
  const settings = { judgeModel: defaultModelName() };
  if (!from) return { plan: { workDir, target: DEFAULT_AGENT, settings }, tickets: [] };
  const { state } = from.session;
  const asked = from.session.detail(from.row).case;
  // An imported case names no agent, and the operator is asked for one.
  const plan = { workDir, target: state.header.agent.target ?? '', settings: { ...settings, ...settingsFrom(state) } };
  return { plan, asked, customer: asked.customer, tickets: [] };
}

/** One ticket at a time: its conversation, the steps behind each reply, and the checks. */
export function TicketScreen({ from, opening }: TicketScreenProps): ReactElement {
  const workbench = useWorkbench();
  const held = useTickets(() => opening ?? openingOf(workbench.workDir, from));
  const { plan, asked, tickets } = held;
  const recorded = useMemo(() => (from ? [recordedView(from)] : []), [from]);
  const views = tickets.length > 0 ? held.views : recorded;

  const rerun = (): Promise<void> => (asked && plan.target ? held.resend(asked) : dialogs.chooseAgent(workbench, held));
  const begin = useEffectEvent(async () => {
    if (tickets.length === 0) await (asked ? rerun() : dialogs.writeTicket(workbench, held));
  });
  useEffect(() => void begin().catch((error: unknown) => workbench.notify(explainError(error), 'bad')), [workbench]);

  const size = useBodySize();
  const { panes, start } = panesOf(views, size);
  const { height } = interior(size);
  const subject = `${tickets[0]?.session?.dir} ${tickets[0]?.asked.id}`;
  const scroll = useScroll(Math.max(...panes.map(({ lines }) => lines.length)), height, subject, start);
  const [side, setSide] = useState(0);
  const view = views[side % views.length];
  const logged = view?.logged;

  const busy = tickets.some((ticket) => ticket.busy);
  const idle = !busy && plan.target !== '';
  const canGoOn = tickets.length > 0 && tickets.every((ticket) => ticket.canGoOn);
  const write = (): Promise<void> => dialogs.writeTicket(workbench, held);
  const keys = bind(
    TICKET_KEYS,
    {
      reply: asked ? canGoOn && (() => dialogs.replyAsCustomer(workbench, held)) : write,
      stop: busy && (() => tickets.forEach((ticket) => ticket.stop())),
      write: idle && asked && write,
      edit: idle && asked && (() => dialogs.editTicket(workbench, held, asked)),
      beside: idle && (() => dialogs.toggleBeside(workbench, held)),
      save: !busy && asked && view && (() => dialogs.saveTicket(workbench, asked, view)),
      trace:
        !!logged?.record.trace && (() => workbench.open(<TraceScreen session={logged.session} row={logged.row} />)),
      rerun: !busy && asked && rerun,
      side: views.length > 1 && (() => setSide(side + 1)),
      agent: !busy && (() => dialogs.chooseAgent(workbench, held)),
      customer: idle && (() => dialogs.chooseCustomer(workbench, held)),
      page: view && (() => workbench.page(views.map((one) => ticketText(one).join('\n')).join('\n\n'))),
    },
    { reply: asked ? 'reply' : 'write a ticket', beside: plan.beside === undefined ? 'versions' : 'one version' },
  );

  const agent = [plan.target, plan.settings.agentVersion, plan.beside && `beside ${plan.beside}`].filter(Boolean);
  const title = joined([
    ['ticket'],
    views.length === 0 && [agent.join(' ')],
    from && asked?.id === from.row.caseId && [asked.id],
    held.customer !== undefined && [`customer ${held.customer}`],
    [`judge ${logged?.session.state.judge?.model ?? plan.settings.judgeModel}`],
  ]);
  const status = views === recorded && from ? [span('as recorded', 'warn')] : [];
  return (
    <Screen title={title} status={status} keys={[keys, scroll.keys]}>
      <Panes>
        {panes.map((pane, at) => (
          <Pane
            key={at}
            {...pane}
            top={Math.max(0, Math.min(scroll.top, pane.lines.length - height))}
            focused={views.length < 2 || views[at] === view}
          />
        ))}
      </Panes>
    </Screen>
  );
}
