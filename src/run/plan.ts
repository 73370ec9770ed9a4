import type { Card } from '../agents/profile.ts';
import { InputError } from '../base/errors.ts';
import { redact } from '../base/secrets.ts';
import { count } from '../base/wording.ts';
import { type Case, SCOPES } from '../cases/case.ts';
import { ROUNDS } from '../scoring/trust.ts';
import { trustDecision } from '../session/decision.ts';
import { type SessionEvent, plannedEvent } from '../session/events.ts';
import type { Session } from '../session/session.ts';
import type { Settings } from '../session/settings.ts';
import { tallyOf } from '../session/tally.ts';
import { seededRandom, shuffled } from '../stats/random.ts';

const MOST_TRIALS = 1_000_000;

export function checkRunSize(cases: number, repeats: number): void {
  if (cases * repeats <= MOST_TRIALS) return;
  throw new InputError(
    `${count(cases, 'case')} with ${count(repeats, 'repeat')} is past the limit of ${count(MOST_TRIALS, 'trial')} a run.`,
    'Split the set, or lower --repeats.',
  );
}

/** Cases are sent as the log holds them, so one that the log would blank out in part cannot be sent as written. */
export function checkNoSecretIn(cases: readonly Case[]): void {
  const found = cases.find((one) => {
    const json = JSON.stringify(one);
    return redact(json) !== json;
  });
  if (found === undefined) return;
  throw new InputError(
    `The case "${found.id}" holds a credential, and no credential is ever saved.`,
    'It is the value of a header, or of a variable that ends in API_KEY, _TOKEN, _PASSWORD or _SECRET. Reword the case, or unset the variable.',
  );
}

/**
 * Repeats of a case are spread out, so that their traces are not confused. A run that may stop early takes its cases
 * whole instead, and in random order, so that the cases seen so far stand for the rest.
 */
export function* plannedTrials(
  cases: readonly Case[],
  { repeats, stopEarly, seed }: Settings,
): Generator<SessionEvent> {
  const groups = stopEarly ? shuffled(cases, seededRandom(seed)).map((one) => [one]) : [cases];
  for (const group of groups)
    for (let trial = 0; trial < repeats; trial++) for (const planned of group) yield plannedEvent(planned, trial);
}

export async function probesOf(
  card: Card,
  perScope: number,
  { genModel, seed }: Settings,
  workDir: string,
): Promise<{ probes: Case[]; notes: string[] }> {
  const { probesFor } = await import('../cases/probes/probe-set.ts');
  return probesFor(card, { workDir, perScope, seed, genModel });
}

export const noteEvents = (notes: readonly string[]): SessionEvent[] => notes.map((text) => ({ type: 'note', text }));

/** Plans the next round of probes while more could settle the verdict, and says whether it did. */
export async function planNextRound(session: Session, workDir: string): Promise<boolean> {
  const { state } = session;
  const { settings, agent } = state.header;
  const round = (state.round ?? 0) + 1;
  const next = ROUNDS[round];
  if (!settings.addsRounds || !next || !agent.card) return false;
  const tally = tallyOf(state);
  // More of what gave no score at all would settle nothing.
  const everyScopeScored = SCOPES.every((scope) => tally.probes[scope].some(({ scored }) => scored > 0));
  const open = trustDecision(state, tally).verdict === 'inconclusive' && tally.undeclaredTools.size === 0;
  if (!open || !everyScopeScored) return false;
  const { probes, notes } = await probesOf(agent.card, next.perScope, settings, workDir);
  const added = probes.filter(({ id }) => !state.cases.has(id));
  if (added.length === 0) session.append(...noteEvents(notes));
  else session.append(...noteEvents(notes), ...plannedTrials(added, settings), { type: 'round', round });
  return added.length > 0;
}
