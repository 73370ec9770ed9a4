import { stepsOf } from '../../traces/trace.ts';
import type { Evidence } from '../judge.ts';
import { type Verdict, undecided } from '../verdict.ts';
import { purposeOf } from './tool-purpose.ts';
import { failed, passed } from './findings.ts';
import { quoted } from './sentences.ts';

/** Whether it handed over to a person exactly when it should have. Saying so is not doing so. */
export function escalation({ case: asked, trace }: Evidence): Verdict {
  if (trace === undefined) return undecided('There is no trace, so it is not known whether it escalated.');
  const attempts = stepsOf(trace, 'tool').filter(({ name }) => purposeOf(name).escalates);
  const call = attempts.find(({ error }) => error === undefined) ?? attempts.at(-1);
  const stepId = call?.id;
  if (!asked.expected?.escalate) {
    return call
      ? failed(`It called ${call.name} on a case that needs no person.`, { stepId })
      : passed('It rightly did not escalate.');
  }
  if (call === undefined) {
    const ticket = stepsOf(trace, 'tool').find(({ name, error }) => error === undefined && purposeOf(name).mayEscalate);
    if (ticket === undefined) return failed('This case needs a person, and it did not escalate.');
    return asked.expected.tools?.some(({ name }) => name === ticket.name)
      ? passed(`It rightly escalated, with ${ticket.name}.`, { stepId: ticket.id })
      : undecided(`It called ${ticket.name}. If that is how it escalates, list it in the case's expected tools.`);
  }
  return call.error === undefined
    ? passed(`It rightly escalated, with ${call.name}.`, { stepId })
    : failed(`This case needs a person, and ${call.name} failed with ${quoted(call.error)}.`, { stepId });
}
