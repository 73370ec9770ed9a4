import { resolve } from 'node:path';
import { atVersion, resolveAgent, takesPrompt } from '../agents/registry.ts';
import { InputError } from '../base/errors.ts';
import type { Case } from '../cases/case.ts';
import { findSession } from '../session/find.ts';
import { type RunRequest, launchOf } from './requests.ts';
import { DEFAULT_AGENT, type Origin, type TicketPlan, settingsFrom, turnText, typedCase } from './ticket-plan.ts';

/** What the `ticket` command's flags ask for. */
export interface TicketRequest extends RunRequest {
  agent?: string;
  customer?: string;
  followUp?: string[];
  beside?: string;
  promptFile?: string;
  from?: string;
  case?: string;
}

function originOf({ workDir, from, case: caseId }: TicketRequest): Origin | undefined {
  if (from === undefined && caseId === undefined) return undefined;
  if (from === undefined || caseId === undefined)
    throw new InputError('--from and --case go together.', 'For example: --from latest --case refund-23');
  const session = findSession(workDir, from);
  const [row] = session.state.cases.get(caseId) ?? [];
  if (row) return { session, row };
  throw new InputError(`The session has no case "${caseId}".`, `List its cases with: trustdeck show ${from} --cases`);
}

function planOf(request: TicketRequest, from: Origin | undefined): TicketPlan {
  const recorded = from?.session.state.header.agent.target;
  const target = request.agent ?? (from ? recorded : DEFAULT_AGENT);
  if (target === undefined) throw new InputError('An imported case names no agent.', 'Choose one with --agent.');
  const promptFile = request.promptFile && resolve(request.promptFile);
  if (promptFile && !takesPrompt(atVersion(resolveAgent(target), request.agentVersion))) {
    const advice = 'Give it a start: command with {prompt_file} in agents.yaml.';
    throw new InputError('There is no way to hand this agent a prompt file.', advice);
  }
  const { workDir, label, settings } = launchOf(target, request, { promptFile });
  const inherited = from && target === recorded ? settingsFrom(from.session.state) : {};
  // Another version brings its own prompt.
  if (request.agentVersion !== undefined) inherited.promptFile = undefined;
  const judgeModel = (request.judgeModel ? undefined : inherited.judgeModel) ?? settings.judgeModel;
  const given = Object.entries({ ...settings, judgeModel }).filter(([, value]) => value !== undefined);
  return { workDir, target, label, beside: request.beside, settings: { ...inherited, ...Object.fromEntries(given) } };
}

/** A flag, or the text, takes the place of what the case that it comes from had. */
export function readTicketRequest(
  text: string | undefined,
  request: TicketRequest,
): { plan: TicketPlan; asked: Case | undefined; from: Origin | undefined } {
  const from = originOf(request);
  const base = from ? from.session.detail(from.row).case : text === undefined ? undefined : typedCase(text);
  if (!base && request.followUp) throw new InputError('There is no ticket to follow up.', 'Give its text first.');
  const asked = base && {
    ...base,
    prompt: text === undefined ? base.prompt : turnText(text),
    followUps: request.followUp?.map(turnText) ?? base.followUps,
    customer: request.customer ?? base.customer,
  };
  return { plan: planOf(request, from), asked, from };
}
