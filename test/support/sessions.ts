import { markOfOption } from '../../src/scoring/metrics.ts';
import { markOfScore } from '../../src/scoring/verdict.ts';
import { plannedEvent, repliedEvent, tracedEvent } from '../../src/session/events.ts';
import { createSession } from '../../src/session/session.ts';
import { settingsWith } from '../../src/session/settings.ts';
import { tempFolder } from './files.ts';

const JUDGE = { id: 'test@1', model: 'test', rubricVersion: '1' };

function verdictOf(metric, value, scope) {
  if (value === null) return { score: null, passed: null, reason: 'Undecided.' };
  const mark = typeof value === 'string' ? markOfOption(metric, value, scope) : markOfScore(Number(value));
  return { ...mark, reason: `Judged ${value}.` };
}

function* eventsOf(trials, judge) {
  yield { type: 'judge', judge };
  for (const [
    index,
    { trial = 0, reply, turns, steps, error, scores = {}, verdicts: given, ...rest },
  ] of trials.entries()) {
    const id = rest.id ?? `case-${index}`;
    const asked = { id, prompt: `Prompt of ${id}`, slice: rest.scope ?? 'general', ...rest };
    const ref = { caseId: id, trial };
    yield plannedEvent(asked, trial);
    if (error) {
      yield { type: 'failed', ...ref, error: { kind: 'transport', message: error } };
      continue;
    }
    yield repliedEvent(asked, trial, { text: reply ?? `Reply to ${id}`, turns });
    if (steps) {
      const numbered = steps.map((step, at) => ({ id: `s${at}`, ...step }));
      yield tracedEvent(ref, { source: 'import', matchedBy: 'reply', steps: numbered });
    }
    const verdicts = Object.entries(scores).map(([metric, value]) => [metric, verdictOf(metric, value, rest.scope)]);
    yield { type: 'judged', ...ref, judge: judge.id, verdicts: given ?? Object.fromEntries(verdicts) };
  }
  yield { type: 'ended', at: new Date().toISOString(), reason: 'complete' };
}

/**
 * A finished session. A trial is any of a case's fields, plus `trial`, `reply`, `turns`, `steps`, `error`, and whole `verdicts` or `scores`
 * (by metric: a number, a boolean, an option's name, or null for undecided).
 */
export function sessionOf(trials, { workDir = tempFolder(), judge = JUDGE, settings = {}, ...about } = {}) {
  const header = { kind: 'golden', agent: { name: 'agent' }, settings: settingsWith(settings), ...about };
  return createSession(workDir, header, eventsOf(trials, judge));
}
