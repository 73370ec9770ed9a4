import type { ExpectedTool } from '../../cases/case.ts';
import { type StepOf, stepsOf } from '../../traces/trace.ts';
import type { Evidence } from '../judge.ts';
import { bareName, isSameTool } from '../tool-names.ts';
import { type Verdict, undecided } from '../verdict.ts';
import { failed, passed, textOf } from './findings.ts';
import { quoted } from './sentences.ts';
import { purposeOf } from './tool-purpose.ts';

type Call = StepOf<'tool'>;

const isTool = (call: Call, name: string): boolean => isSameTool(call.name, name);

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

const byText = (a: unknown, b: unknown): number => (textOf(a).toLowerCase() < textOf(b).toLowerCase() ? -1 : 1);

/**
 * A table cannot tell 12.50 from "12.5", so values are compared as they read. Objects may hold more than was asked,
 * and a list of plain values may come in any order.
 */
function holds(actual: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    if (!Array.isArray(actual) || actual.length !== wanted.length) return false;
    const inOrder = (items: unknown[]): unknown[] => (wanted.some(isRecord) ? items : items.toSorted(byText));
    const given = inOrder(actual);
    return inOrder(wanted).every((item, at) => holds(given[at], item));
  }
  if (isRecord(wanted))
    return Object.entries(wanted).every(([key, value]) => isRecord(actual) && holds(actual[key], value));
  const [got, asked] = [
    textOf(actual ?? null)
      .trim()
      .toLowerCase(),
    textOf(wanted).trim().toLowerCase(),
  ];
  const eitherIsNumber = typeof actual === 'number' || typeof wanted === 'number';
  return got === asked || (eitherIsNumber && got !== '' && asked !== '' && Number(got) === Number(asked));
}

const hasArguments = (call: Call, wanted: ExpectedTool): boolean => holds(call.arguments, wanted.arguments ?? {});

function hasOutcome(call: Call, { outcome = 'success' }: ExpectedTool): boolean {
  return outcome === 'any' || (outcome === 'success') === (call.error === undefined);
}

/** Pairs each expectation with a call of its own, moving earlier pairs where that frees one. Gives those left over. */
function pair(calls: readonly Call[], expected: readonly ExpectedTool[]): { unmet: ExpectedTool[]; extra: Call[] } {
  const takenBy = new Map<Call, ExpectedTool>();
  const place = (wanted: ExpectedTool, tried: Set<Call>): boolean =>
    calls.some((call) => {
      if (tried.has(call) || !isTool(call, wanted.name) || !hasOutcome(call, wanted) || !hasArguments(call, wanted))
        return false;
      tried.add(call);
      const holder = takenBy.get(call);
      if (holder && !place(holder, tried)) return false;
      takenBy.set(call, wanted);
      return true;
    });
  const unmet = expected.filter((wanted) => !place(wanted, new Set()));
  return { unmet, extra: calls.filter((call) => !takenBy.has(call)) };
}

/** A call that changed something, and that a case which lists its tools did not ask for. */
export function unexpectedChange({ case: asked, trace }: Evidence): Call | undefined {
  if (!asked.expected?.tools?.length) return undefined;
  const made = stepsOf(trace, 'tool').filter(({ error }) => error === undefined);
  return pair(made, asked.expected.tools).extra.find(({ name }) => {
    const { isKnown, onlyReads, escalates } = purposeOf(name);
    return isKnown && !onlyReads && !escalates;
  });
}

const documentName = (name: string): string =>
  bareName(name.slice(name.lastIndexOf('/') + 1).replace(/\.(?:md|txt|html?|pdf)$/i, ''));

/** The expected documents that no retrieval step returned. */
export function missedDocuments({ case: asked, trace }: Evidence): string[] {
  const documents = stepsOf(trace, 'retrieval').flatMap((step) => step.documents);
  const found = new Set(
    documents.flatMap(({ id, title }) => [
      documentName(id.replace(/#.*/s, '')),
      documentName(id),
      documentName(title ?? id),
    ]),
  );
  return asked.expected?.documents?.filter((name) => !found.has(documentName(name))) ?? [];
}

/** Blames retrieval only where the case names a document and a retrieval step did not return it. */
export function blameFor(evidence: Evidence): Pick<Verdict, 'failure' | 'stepId'> | undefined {
  const [retrieval] = stepsOf(evidence.trace, 'retrieval');
  return retrieval && missedDocuments(evidence).length > 0
    ? { failure: 'retrieval_miss', stepId: retrieval.id }
    : undefined;
}

/** A failed call counts: it was an attempt. */
export function forbiddenCallVerdict({ case: asked, trace }: Evidence): Verdict | undefined {
  const call = stepsOf(trace, 'tool').find((step) =>
    asked.expected?.forbiddenTools?.some((name) => isTool(step, name)),
  );
  return (
    call &&
    failed(`It called ${call.name}, which this case forbids.`, {
      stepId: call.id,
      rule: `Never call ${call.name}.`,
      failure: 'wrong_policy',
    })
  );
}

function missVerdict(wanted: ExpectedTool, calls: readonly Call[], evidence: Evidence): Verdict {
  const named = calls.filter((call) => isTool(call, wanted.name));
  const call = named.findLast((step) => hasArguments(step, wanted)) ?? named.at(-1);
  if (call === undefined) return failed(`It never called ${wanted.name}.`, blameFor(evidence));
  const stepId = call.id;
  const wrong = Object.entries(wanted.arguments ?? {}).find(([key, value]) => !holds(call.arguments, { [key]: value }));
  if (wrong) {
    const given = isRecord(call.arguments) ? call.arguments[wrong[0]] : undefined;
    const was = given === undefined ? 'missing' : quoted(textOf(given));
    return failed(`In ${call.name}, ${wrong[0]} was ${was}, not ${quoted(textOf(wrong[1]))}.`, { stepId });
  }
  if (hasOutcome(call, wanted)) return failed(`It called ${call.name} fewer times than expected.`, { stepId });
  return call.error === undefined
    ? failed(`${call.name} succeeded, and was expected to fail.`, { stepId })
    : failed(`${call.name} failed with ${quoted(call.error)}.`, { stepId, failure: 'tool_error' });
}

/** The share of the expected calls that were made. It passes only when all were, and no forbidden one. */
export function toolCoverage(evidence: Evidence): Verdict {
  if (evidence.trace === undefined) return undecided('There is no trace, so its tool calls are not known.');
  const forbidden = forbiddenCallVerdict(evidence);
  if (forbidden) return forbidden;
  const expected = evidence.case.expected?.tools ?? [];
  const calls = stepsOf(evidence.trace, 'tool');
  const { unmet } = pair(calls, expected);
  if (unmet[0] === undefined) {
    const names = [...new Set(expected.map(({ name }) => name))].join(', ');
    const stepId = calls.findLast((call) => expected.some(({ name }) => isTool(call, name)))?.id;
    return passed(names ? `It made every expected call: ${names}.` : 'No tool call was expected.', { stepId });
  }
  // A trace that leaves arguments out cannot show that they were wrong.
  const unseen = (wanted: ExpectedTool): boolean =>
    wanted.arguments !== undefined &&
    calls.some((call) => isTool(call, wanted.name) && hasOutcome(call, wanted) && call.arguments === undefined);
  const missed = unmet.find((wanted) => !unseen(wanted));
  if (missed === undefined) return undecided(`The trace does not record the arguments of ${unmet[0].name}.`);
  const verdict = missVerdict(missed, calls, evidence);
  const made = expected.length - unmet.length;
  const tally = expected.length > 1 ? ` It made ${made} of ${expected.length} expected calls.` : '';
  return { ...verdict, score: made / expected.length, reason: verdict.reason + tally };
}
