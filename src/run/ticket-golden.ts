import { InputError } from '../base/errors.ts';
import { sliceName } from '../cases/case-columns.ts';
import type { Case, Expectations } from '../cases/case.ts';
import { appendGoldenCases } from '../cases/golden-append.ts';
import { purposeOf } from '../scoring/checks/tool-purpose.ts';
import { type Trace, stepsOf } from '../traces/trace.ts';
import { TYPED } from './ticket-plan.ts';

/** What the agent did, as expectations. Look-ups are left out, as another way to the same deeds is as good. */
export function expectationsFrom(trace: Trace | undefined): Expectations | undefined {
  if (trace === undefined) return undefined;
  const deeds = stepsOf(trace, 'tool').filter(({ name, error }) => error === undefined && !purposeOf(name).onlyReads);
  const names = [...new Set(deeds.map(({ name }) => name))];
  return { tools: names.map((name) => ({ name })), escalate: names.some((name) => purposeOf(name).escalates) };
}

/** Adds a ticket to a golden set, and says what came of it. */
export function saveAsGolden(path: string, asked: Case, intent: string, expected: Expectations | undefined): string {
  const slice = sliceName(intent.trim());
  if (slice === '') throw new InputError('A golden case needs an intent.', 'Name one, such as refund.');
  const id = asked.slice === TYPED ? slice : asked.id;
  const [added] = appendGoldenCases(path, [{ ...asked, id, slice, expected }]).added;
  return added ? `Saved as ${added.id} in ${path}.` : `${path} has this ticket already, and is unchanged.`;
}
