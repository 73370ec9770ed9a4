// The questions that the ticket screen asks. Each ends quietly on Esc.
import { existsSync } from 'node:fs';
import { atVersion, resolveAgent } from '../../src/agents/registry.ts';
import { InputError } from '../../src/base/errors.ts';
import type { Case } from '../../src/cases/case.ts';
import { expectationsFrom, saveAsGolden } from '../../src/run/ticket-golden.ts';
import { TYPED, type TicketPlan, turnText, typedCase } from '../../src/run/ticket-plan.ts';
import { expectationTexts } from '../case/expectations.ts';
import type { Workbench } from '../kit/context.ts';
import type { TicketView } from './ticket-view.ts';
import type { Tickets } from './use-tickets.ts';

export async function writeTicket(workbench: Workbench, { send, customer }: Tickets): Promise<void> {
  const text = await workbench.ask({ label: 'Ticket:' });
  if (text?.trim()) send(typedCase(text, customer));
}

export async function replyAsCustomer(workbench: Workbench, { tickets }: Tickets): Promise<void> {
  const text = await workbench.ask({ label: 'Customer:' });
  if (text?.trim()) for (const ticket of tickets) ticket.say(turnText(text));
}

export async function editTicket(workbench: Workbench, { resend }: Tickets, asked: Case): Promise<void> {
  const prompt = await workbench.ask({ label: 'Ticket:', initial: asked.prompt });
  if (prompt === undefined) return;
  const edited = { ...asked, prompt: turnText(prompt) };
  const followUps: string[] = [];
  for (const initial of asked.followUps ?? []) {
    const text = await workbench.ask({ label: 'Follow-up (empty drops it):', initial });
    if (text === undefined) return;
    if (text.trim()) followUps.push(text.trim());
  }
  await resend({ ...edited, followUps: followUps.length > 0 ? followUps : undefined });
}

async function askAgent(workbench: Workbench, plan: TicketPlan): Promise<TicketPlan | undefined> {
  const initial = [plan.target, plan.settings.agentVersion].filter(Boolean).join(' ');
  const typed = (await workbench.ask({ label: 'Agent (name or URL, then a version):', initial }))?.trim();
  if (!typed) return undefined;
  const [target = '', agentVersion] = typed.split(/\s+/);
  atVersion(resolveAgent(target), agentVersion);
  // Where another agent's traces come from, and what its prompt is, are for its own entry to say.
  const kept = target === plan.target ? plan.settings : { ...plan.settings, traceSource: undefined };
  return { ...plan, target, beside: undefined, settings: { ...kept, agentVersion, promptFile: undefined } };
}

export async function chooseAgent(workbench: Workbench, { plan, asked, resend, choose }: Tickets): Promise<void> {
  const chosen = await askAgent(workbench, plan);
  if (chosen && asked) await resend(asked, chosen);
  else if (chosen) choose({ plan: chosen });
}

export async function chooseCustomer(workbench: Workbench, tickets: Tickets): Promise<void> {
  const typed = await workbench.ask({ label: 'Customer id:', initial: tickets.customer });
  if (typed === undefined) return;
  const customer = typed.trim() || undefined;
  if (tickets.asked) await tickets.resend({ ...tickets.asked, customer });
  else tickets.choose({ customer });
}

export async function toggleBeside(workbench: Workbench, { plan, setBeside }: Tickets): Promise<void> {
  if (plan.beside !== undefined) return setBeside(undefined);
  const agent = resolveAgent(plan.target);
  const own = plan.settings.promptFile ? undefined : (plan.settings.agentVersion ?? agent.default_version);
  const others = Object.keys(agent.versions).filter((version) => version !== own);
  if (others.length === 0) {
    throw new InputError(`${agent.name} has no other version.`, 'List its versions under "versions:" in agents.yaml.');
  }
  const version = others.length === 1 ? others[0] : await workbench.ask({ label: `Beside (${others.join(', ')}):` });
  if (!version?.trim()) return;
  atVersion(agent, version.trim());
  await setBeside(version.trim());
}

let lastGoldenFile: string | undefined;

export async function saveTicket(workbench: Workbench, asked: Case, { logged }: TicketView): Promise<void> {
  const usual = lastGoldenFile ?? (existsSync('golden.yaml') ? 'golden.yaml' : 'golden.jsonl');
  const path = (await workbench.ask({ label: 'Add to the golden set:', initial: usual }))?.trim();
  if (!path) return;
  const intent = await workbench.ask({ label: 'Intent:', initial: asked.slice === TYPED ? '' : asked.slice });
  if (intent === undefined) return;
  const done = asked.expected ? undefined : expectationsFrom(logged?.session.detail(logged.row).trace);
  const deeds = expectationTexts(done).map(([label, text]) => `${label}: ${text}`);
  const isRight = done && (await workbench.confirm(`Expect what it did here? (${deeds.join('; ')})`));
  workbench.notify(saveAsGolden(path, asked, intent, isRight ? done : asked.expected), 'good');
  lastGoldenFile = path;
}
