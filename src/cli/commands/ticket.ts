import type { Command } from 'commander';
import { EXIT, InputError } from '../../base/errors.ts';
import { DEFAULT_AGENT, TYPED, resendRisk } from '../../run/ticket-plan.ts';
import { type TicketRequest, readTicketRequest } from '../../run/ticket-request.ts';
import { type Ticket, closeTickets, sendTicket } from '../../run/ticket.ts';
import { type CommonOptions, SESSION_NAME, repeatable } from '../command.ts';
import { askRunsToStop, signalExitCode, withInterrupts } from '../interrupts.ts';
import { opensScreen, printResult, tell } from '../output.ts';
import { addAgentOptions } from '../run-options.ts';
import { showScreen } from '../workbench.ts';

interface Options extends CommonOptions, TicketRequest {
  yes?: boolean;
  save?: string;
  intent?: string;
  expectSame?: boolean;
}

export const examples: string[] = [
  'ticket "I lost my card, what do I do?"',
  'ticket "Please refund my crypto purchase" --beside v2',
  'ticket "I want a refund" --follow-up "The hotel" --save golden.jsonl --intent refund --expect-same',
  'ticket --from v2 --case refund-23 --agent-version v1',
];

async function report(tickets: readonly Ticket[], options: Options): Promise<void> {
  const [{ liveView }, lines] = await Promise.all([
    import('../../../screens/ticket/ticket-view.ts'),
    options.json ? undefined : import('../../../screens/ticket/ticket-lines.ts'),
    ...tickets.map((ticket) => ticket.drain()),
  ]);
  // A reply that came is shown, even where its judge or the other version then failed.
  const views = tickets.map(liveView).filter(({ logged }) => logged);
  const records = views.map(({ logged }) => {
    const { id, agent } = logged?.session.state.header ?? {};
    return { ...logged?.record, session: id, agentVersion: agent?.version, simulated: agent?.simulated };
  });
  if (views.length > 0) {
    printResult(options, options.beside === undefined ? records[0] : records, () =>
      views.flatMap((view, at) => [...(at > 0 ? ['', ''] : []), ...(lines?.ticketText(view) ?? [])]),
    );
  }
  for (const note of new Set(tickets.flatMap(({ session }) => session?.state.notes ?? []))) tell(note);
  const faulty = tickets.find(({ fault }) => fault !== undefined);
  if (faulty) throw faulty.fault as Error;
  if (tickets.some(({ row }) => row?.stage !== 'replied')) process.exitCode = signalExitCode() ?? EXIT.infrastructure;
}

async function save({ session, row, asked }: Ticket, path: string, options: Options): Promise<void> {
  const { expectationsFrom, saveAsGolden } = await import('../../run/ticket-golden.ts');
  const done = options.expectSame && row ? expectationsFrom(session?.detail(row).trace) : undefined;
  if (options.expectSame && !done) {
    throw new InputError('The ticket was not saved: no trace shows what the agent did.', 'Leave out --expect-same.');
  }
  tell(
    saveAsGolden(path, asked, options.intent ?? asked.slice, done ? { ...asked.expected, ...done } : asked.expected),
  );
}

async function run(text: string | undefined, options: Options): Promise<void> {
  const { plan, asked, from } = readTicketRequest(text, options);
  if (options.save === undefined && (options.intent !== undefined || options.expectSame)) {
    throw new InputError('--intent and --expect-same describe a case to save.', 'Name its golden set with --save.');
  }
  if (options.save !== undefined) {
    (await import('../../cases/tables/source.ts')).tableFormat(options.save);
    if (options.intent === undefined ? asked?.slice === TYPED : options.intent.trim() === '')
      throw new InputError('A golden case needs an intent.', 'Add one, such as --intent refund.');
  }
  const risk = from && !options.yes ? resendRisk(plan) : undefined;
  if (opensScreen(options) && options.save === undefined) {
    // The agent starts while the screen loads.
    const tickets = asked && !risk ? sendTicket(plan, asked) : [];
    const opening = { plan, asked, tickets, customer: asked?.customer ?? options.customer };
    return showScreen(options, async (h) =>
      h((await import('../../../screens/ticket/ticket-screen.tsx')).TicketScreen, { from, opening }),
    );
  }
  if (!asked) throw new InputError('There is no ticket to send.', 'Give its text: trustdeck ticket "I lost my card"');
  if (risk) throw new InputError(risk, 'Add --yes to send it again.');
  const tickets = sendTicket(plan, asked);
  const interrupt = (): void => {
    askRunsToStop();
    for (const ticket of tickets) if (!ticket.run?.halted.aborted) ticket.stop();
  };
  await withInterrupts(interrupt, () => report(tickets, options).finally(() => closeTickets(tickets)));
  if (options.save !== undefined && tickets[0]) await save(tickets[0], options.save, options);
}

export function define(command: Command): void {
  command
    .argument('[text]', 'what the customer writes, in quotes')
    .option('--agent <agent>', `a URL, or a name in agents.yaml (default: ${DEFAULT_AGENT})`)
    .option('--customer <id>', 'who is writing in')
    .option('--follow-up <text>', "the customer's next turn; may be repeated", repeatable)
    .option('--beside <version>', 'send it to this version too; --json then gives an array')
    .option('--prompt-file <file>', "use this prompt in place of the agent's own")
    .option('--from <session>', `take the ticket, its customer and its expectations from ${SESSION_NAME}`)
    .option('--case <id>', 'the case to take')
    .option('--yes', 'send that case again, even to an agent that is not idempotent')
    .option('--save <file>', 'add the ticket to this golden set')
    .option('--intent <name>', "the saved case's intent")
    .option('--expect-same', 'have the saved case expect the actions that the agent took');
  addAgentOptions(command).action(run);
}
