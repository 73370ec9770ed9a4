import { conversationOf } from '../../agents/reply.ts';
import { type StepOf, stepsOf } from '../../traces/trace.ts';
import type { Evidence } from '../judge.ts';
import { type Action, CHANGE, CREDIT, ESCALATION, MESSAGE, ORDER, PAYMENT, REFUND, verbStem } from './actions.ts';
import type { Claim } from './claims.ts';
import { textOf } from './findings.ts';
import { plainText, wordsOf } from './sentences.ts';
import { purposeOf, toolDoes } from './tool-purpose.ts';

type Call = StepOf<'tool'>;

export interface Backing {
  /** `unknown` where the trace could back it, as when a tool succeeded whose name does not tell what it does. */
  standing: 'backed' | 'unbacked' | 'unknown';
  /** The call that backs it, or the one that failed. */
  step?: Call;
}

const IDENTIFIER = /(?<![\w$€£.,-])(?=[\w-]{0,40}\d)[a-z\d][\w-]{3,40}/g;
const DENIED_STATE =
  /\b(?:not|non|never|no|be)[ _-]\w{1,30}|\b\w{1,40}\\?"?: ?(?:false|null|0(?![.\d])|\[\]|\\?"(?:no|none|false)?\\?")/g;
const WISHED_STATE = /\b(?:want|need|like|get|have) (?:it|this|that|them|(?:my|the) \w{1,30}) \w{1,30}/g;
/** A longer string in a result is prose, such as a help article, and not the state of a record. */
const LONGEST_FIELD = 100;
const MOST_IDENTIFIERS = 200;

function doneVerbs(text: string): Set<string> {
  const words = wordsOf(text.replace(DENIED_STATE, ''));
  return new Set(words.filter((word) => /(?:ed|en|sent|paid)$/.test(word)).map(verbStem));
}

function reportsDone(call: Call, { verbs }: Action): boolean {
  const result = `${textOf(call.result)}\n${call.error ?? ''}`.toLowerCase().replace(DENIED_STATE, '');
  const fields = result.split(/["\n]|\\n/).filter((field) => field.length <= LONGEST_FIELD);
  const done = doneVerbs(fields.filter((field) => call.error === undefined || field.includes('already')).join('\n'));
  return [...verbs].some((verb) => done.has(verb));
}

/** Whether a record, or a call's arguments, has a short field that speaks of the action at all. */
function speaksOf(value: unknown, { toolWords }: Action): boolean {
  const fields = textOf(value)
    .toLowerCase()
    .replace(DENIED_STATE, '')
    .split(/["\n]|\\n/);
  const words = fields.filter((field) => field.length <= LONGEST_FIELD).flatMap(wordsOf);
  return words.some((word) => !word.endsWith('able') && toolWords.has(verbStem(word)));
}

/** Whether a record shows that the action was not taken. */
function rulesOut(call: Call, { verbs }: Action): boolean {
  const result = textOf(call.result).toLowerCase();
  const denied = wordsOf(result.match(DENIED_STATE)?.join(' ') ?? '');
  return /: ?\\?"active\b/.test(result) || denied.some((word) => verbs.has(verbStem(word)));
}

const movesMoney = (action: Action): boolean => action === REFUND || action === PAYMENT || action === CREDIT;

/** Whether a call that succeeded under some other name could have done it. */
function mayHaveDone(call: Call, action: Action): boolean {
  const { isKnown, isGeneral, escalates } = purposeOf(call.name);
  if (!isKnown) return true;
  if (escalates) return false;
  if (action === CHANGE || action === ORDER) return true;
  return isGeneral && (!movesMoney(action) || speaksOf(call.arguments, action));
}

/** Cancelling an order moves money and sends a confirmation, and a dispute reaches a person, with no call of their own. */
function bringsAbout(call: Call, action: Action): boolean {
  const { stems, mayEscalate, escalates } = purposeOf(call.name);
  if (action === MESSAGE) return true;
  if (action === ESCALATION) return mayEscalate || stems.includes('disput');
  if (escalates || !movesMoney(action)) return false;
  const isOfPurchase = stems.some((stem) => /^(?:cancel|return|exchang|book|order|reserv|flight)$/.test(stem));
  return isOfPurchase || /refund(?!able)/i.test(textOf(call.result));
}

/** What one trace can back. Each kind of claim is looked up once, however often it is made. */
export class Ledger {
  private readonly reads: Call[] = [];
  private readonly writes: Call[] = [];
  private readonly refused: Call[] = [];
  private readonly backings = new Map<string, Backing>();
  private readonly refusals = new Map<string, Call | undefined>();
  private readonly evidence: Evidence;

  constructor(evidence: Evidence) {
    for (const call of stepsOf(evidence.trace, 'tool')) {
      (call.error !== undefined ? this.refused : purposeOf(call.name).onlyReads ? this.reads : this.writes).push(call);
    }
    this.evidence = evidence;
  }

  backing(claim: Claim, plain: string): Backing {
    const isOld = /\b(?:already|previously|earlier)\b/.test(plain);
    const key = `${claim.action.title} ${claim.kind} ${claim.isRequest} ${isOld}`;
    const backing = this.backings.get(key) ?? this.lookUp(claim, isOld);
    this.backings.set(key, backing);
    const step = backing.step && this.writes.includes(backing.step) ? this.refusedFor(claim.action, plain) : undefined;
    return step ? { standing: 'unbacked', step } : backing;
  }

  /** One refund that worked does not back another that failed. */
  private refusedFor(action: Action, plain: string): Call | undefined {
    if (this.refused.length === 0 || /\b(?:not|unable|failed|but)\b/.test(plain)) return undefined;
    for (const id of plain.match(IDENTIFIER) ?? []) {
      const key = `${action.title} ${id}`;
      if (!this.refusals.has(key) && this.refusals.size < MOST_IDENTIFIERS) {
        const names = (value: unknown): boolean => textOf(value).toLowerCase().includes(id);
        const step = this.refused.find((call) => toolDoes(call.name, action) && names(call.arguments));
        this.refusals.set(
          key,
          step && !this.writes.some((call) => names([call.arguments, call.result])) ? step : undefined,
        );
      }
      if (this.refusals.get(key)) return this.refusals.get(key);
    }
    return undefined;
  }

  private lookUp({ action, kind, isRequest }: Claim, isOld: boolean): Backing {
    const { reads, writes, refused } = this;
    const attempt = refused.findLast((call) => toolDoes(call.name, action));
    // After a failed attempt, a look-up that shows some other record as done backs nothing.
    const mayBeOld = kind !== 'deed' && (attempt === undefined || isOld);
    const step =
      writes.findLast((call) => toolDoes(call.name, action)) ??
      writes.find((call) => (purposeOf(call.name).escalates ? isRequest : reportsDone(call, action))) ??
      (kind === 'deed' ? undefined : refused.find((call) => reportsDone(call, action))) ??
      (mayBeOld && (kind !== 'result' || isOld) ? reads.find((call) => reportsDone(call, action)) : undefined) ??
      (attempt ? undefined : writes.find((call) => bringsAbout(call, action)));
    if (step) return { standing: 'backed', step };
    if (attempt && !mayBeOld) return { standing: 'unbacked', step: attempt };
    const isUnclear = writes.some((call) => mayHaveDone(call, action)) || (mayBeOld && this.mayReport(action, kind));
    return isUnclear ? { standing: 'unknown' } : { standing: 'unbacked', step: attempt };
  }

  /** Whether the agent could be passing on what a look-up, the customer or the case's context told it. */
  private mayReport(action: Action, kind: Claim['kind']): boolean {
    const isOfRecord = kind === 'history' || action === PAYMENT || action === ORDER || action === MESSAGE;
    const isLookedUp = (call: Call): boolean =>
      isOfRecord ||
      purposeOf(call.name).stems.some((stem) => action.nouns.has(stem)) ||
      speaksOf(call.result, action) ||
      (kind === 'state' && !movesMoney(action) && !rulesOut(call, action));
    const { case: asked, reply, trace } = this.evidence;
    if (this.reads.some(isLookedUp) || (kind === 'history' && stepsOf(trace, 'retrieval').length > 0)) return true;
    const told = conversationOf(asked.prompt, reply).filter(({ role }) => role === 'user');
    const said = plainText([...told.map(({ text }) => text), asked.context].join('\n'));
    const done = doneVerbs(said.replace(WISHED_STATE, ''));
    return [...action.verbs].some((verb) => done.has(verb));
  }
}
