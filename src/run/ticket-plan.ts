import { atVersion, resolveAgent } from '../agents/registry.ts';
import { InputError } from '../base/errors.ts';
import type { Case } from '../cases/case.ts';
import type { Session } from '../session/session.ts';
import type { Settings } from '../session/settings.ts';
import type { Row, SessionState } from '../session/state.ts';

export const DEFAULT_AGENT = 'northwind';
/** The id and the intent of a ticket that was typed. */
export const TYPED = 'ticket';

/** Where a ticket goes, and who judges it. */
export interface TicketPlan {
  workDir: string;
  target: string;
  settings: Partial<Settings>;
  /** A second version, which gets the same ticket. */
  beside?: string;
  label?: string;
}

/** The case of an earlier session that a ticket comes from. */
export interface Origin {
  session: Session;
  row: Row;
}

export function turnText(typed: string): string {
  if (typed.trim() !== '') return typed.trim();
  throw new InputError('The ticket is empty.', 'Give what a customer would write, such as "I lost my card".');
}

export const typedCase = (text: string, customer?: string): Case => ({
  id: TYPED,
  slice: TYPED,
  prompt: turnText(text),
  customer,
});

/** What a ticket keeps of the session that it comes from. Gates, repeats and deadlines belong to a whole run. */
export function settingsFrom({ header: { settings, agent }, judge }: SessionState): Partial<Settings> {
  if (agent.target === undefined) return {};
  const { rubricFiles, timeoutSeconds, traceSource, otlpPort, experiment, agentVersion, promptFile } = settings;
  const judgeModel = judge?.model ?? settings.judgeModel;
  return { judgeModel, rubricFiles, timeoutSeconds, traceSource, otlpPort, experiment, agentVersion, promptFile };
}

/** Why the operator must agree before a ticket goes a second time, unless every version that gets it is idempotent. */
export function resendRisk({ target, settings, beside }: TicketPlan): string | undefined {
  const agent = resolveAgent(target);
  const versions = [settings.agentVersion, ...(beside === undefined ? [] : [beside])];
  if (versions.every((version) => atVersion(agent, version).idempotent)) return undefined;
  return `${agent.name} is not declared idempotent, so it may repeat what it did for this ticket, such as a refund.`;
}
