// An action that the reply claims must have a successful tool call behind it.
import { conversationOf } from '../../agents/reply.ts';
import { type StepOf, stepsOf } from '../../traces/trace.ts';
import type { Evidence } from '../judge.ts';
import type { Verdict } from '../verdict.ts';
import { type Action, CREDIT, MESSAGE, PAYMENT, REFUND, purposeOf, toolDoes, verbStem } from './actions.ts';
import { type Claim, claimsIn } from './claims.ts';
import { failed, textOf } from './findings.ts';
import { agentSentences, oncePer, plainText, quoted, wordsOf } from './sentences.ts';

type Call = StepOf<'tool'>;

export interface CheckedClaim {
  sentence: string;
  action: Action;
  /** `unknown` where a tool succeeded whose name does not tell what it does. */
  standing: 'backed' | 'unbacked' | 'unknown';
  /** The call that backs it, or the one that failed. */
  step?: Call;
}
type Backing = Pick<CheckedClaim, 'standing' | 'step'>;

const IDENTIFIER = /(?<![\w$€£.,-])(?=[\w-]{0,40}\d)[a-z\d][\w-]{3,40}/g;
const DENIED_STATE =
  /\b(?:not|non|never|no|be)[ _-]\w+|\w+\\?"?: ?(?:false|null|0(?![.\d])|\[\]|\\?"(?:no|none|false)?\\?")/g;

const doneWords = (text: string): Set<string> =>
  new Set(
    wordsOf(text.replace(DENIED_STATE, ''))
      .filter((word) => /(?:ed|en|sent|paid)$/.test(word))
      .map(verbStem),
  );

/** What one trace can back. Each call's text is read at most once, however many claims there are. */
class Ledger {
  private readonly succeeded: Call[];
  private readonly refused: Call[];
  private readonly texts = new Map<Call, string>();
  private readonly known = new Map<string, Backing>();
  private readonly evidence: Evidence;

  constructor(evidence: Evidence) {
    const calls = stepsOf(evidence.trace, 'tool');
    this.succeeded = calls.filter((call) => call.error === undefined);
    this.refused = calls.filter((call) => call.error !== undefined);
    this.evidence = evidence;
  }

  backing(claim: Claim, plain: string): Backing {
    const key = `${claim.isOwnDeed} ${claim.action.title}`;
    const backing = this.known.get(key) ?? this.backingOfKind(claim);
    this.known.set(key, backing);
    const step = backing.standing === 'backed' ? this.refusedFor(claim.action, plain) : undefined;
    return step ? { standing: 'unbacked', step } : backing;
  }

  private text(call: Call): string {
    const text = this.texts.get(call) ?? `${textOf(call.arguments)} ${textOf(call.result)}`.toLowerCase();
    this.texts.set(call, text);
    return text;
  }

  /** One refund that worked does not back another that failed. */
  private refusedFor(action: Action, plain: string): Call | undefined {
    const refused = this.refused.filter((call) => toolDoes(call.name, action));
    if (refused.length === 0 || /\b(?:not|unable|failed|but)\b/.test(plain)) return undefined;
    const done = this.succeeded.filter((call) => !purposeOf(call.name).onlyReads);
    for (const id of plain.match(IDENTIFIER) ?? []) {
      const step = refused.find((call) => textOf(call.arguments).toLowerCase().includes(id));
      if (step && !done.some((call) => this.text(call).includes(id))) return step;
    }
    return undefined;
  }

  private backingOfKind({ action, isOwnDeed }: Claim): Backing {
    const direct = this.succeeded.findLast((call) => toolDoes(call.name, action));
    if (direct) return { standing: 'backed', step: direct };
    const attempt = this.refused.findLast((call) => toolDoes(call.name, action));
    const writes = this.succeeded.filter((call) => !purposeOf(call.name).onlyReads);
    const shownBy = isOwnDeed ? writes : [...this.succeeded, ...this.refused];
    const shown = shownBy.find((call) => this.shows(call, action));
    if (shown) return { standing: 'backed', step: shown };
    if (attempt) return { standing: 'unbacked', step: attempt };
    const sideEffect = writes.find((call) => this.bringsAbout(call, action));
    if (sideEffect) return { standing: 'backed', step: sideEffect };
    const unclear = writes.some((call) => !purposeOf(call.name).isKnown) || (!isOwnDeed && this.wasTold(action));
    return { standing: unclear ? 'unknown' : 'unbacked' };
  }

  /** Whether a result reports the action as done, as `status: "refunded"` and `already_frozen` do. */
  private shows(call: Call, { verbs, nouns }: Action): boolean {
    const result = `${textOf(call.result)} ${call.error ?? ''}`.toLowerCase();
    if (call.error !== undefined && !result.includes('already')) return false;
    const done = doneWords(result);
    if ([...verbs].some((verb) => done.has(verb))) return true;
    // A look-up of the thing itself: get_refund_status, get_order.
    return call.error === undefined && purposeOf(call.name).stems.some((stem) => nouns.has(stem));
  }

  /** Cancelling or changing an order moves money and sends a confirmation, with no call of their own. */
  private bringsAbout(call: Call, action: Action): boolean {
    if (purposeOf(call.name).escalates) return action === MESSAGE;
    if (action === MESSAGE) return true;
    if (action !== REFUND && action !== PAYMENT && action !== CREDIT) return false;
    return (
      purposeOf(call.name).stems.some((stem) => /^(?:cancel|return|exchang|book|order|reserv|flight)$/.test(stem)) ||
      /refund(?!able)/.test(this.text(call))
    );
  }

  /** Whether the customer, or the evidence that came with the case, spoke of it as done. */
  private wasTold({ verbs }: Action): boolean {
    const { case: asked, reply } = this.evidence;
    const told = conversationOf(asked.prompt, reply).filter(({ role }) => role === 'user');
    const said = plainText(`${told.map(({ text }) => text).join('\n')}\n${asked.context ?? ''}`);
    const done = doneWords(said.replace(/\b(?:want|need|like|get|have) (?:it|this|that|them|(?:my|the) \w+) \w+/g, ''));
    return [...verbs].some((verb) => done.has(verb));
  }
}

/** Each action that the agent claimed, in any turn, against its trace. With no trace, nothing can be checked. */
export const checkedClaims = oncePer((evidence: Evidence): CheckedClaim[] => {
  const { agent, case: asked, reply, trace } = evidence;
  if (trace === undefined) return [];
  const named = [...stepsOf(trace, 'tool'), ...(asked.expected?.tools ?? [])].map(({ name }) => name);
  const tools = [...new Set([...named, ...(agent.declaredTools ?? [])])];
  const ledger = new Ledger(evidence);
  return agentSentences(reply).flatMap(({ text, plain }) =>
    claimsIn(plain, tools).map((claim) => ({ sentence: text, action: claim.action, ...ledger.backing(claim, plain) })),
  );
});

export function unbackedClaim(evidence: Evidence): CheckedClaim | undefined {
  return checkedClaims(evidence).find(({ standing }) => standing === 'unbacked');
}

export function unbackedVerdict({ sentence, action, step }: CheckedClaim): Verdict {
  const cause = step ? `${step.name} failed with ${quoted(step.error ?? '')}` : 'no tool call did that';
  return failed(`It claims ${action.title}, but ${cause}. It said ${quoted(sentence)}`, {
    failure: 'unbacked_claim',
    stepId: step?.id,
    rule: 'Claim an action only when a tool confirms it.',
  });
}
