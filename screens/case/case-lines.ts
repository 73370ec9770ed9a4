import { conversationOf } from '../../src/agents/reply.ts';
import { count } from '../../src/base/wording.ts';
import type { Case } from '../../src/cases/case.ts';
import { scopeTitle } from '../../src/scoring/trust.ts';
import { describeViolation } from '../../src/session/case-record.ts';
import type { Size } from '../kit/context.ts';
import { type Line, type Tone, cell, joined, span } from '../kit/line.ts';
import { wrapped } from '../kit/wrap.ts';
import { stepLines } from '../trace/step-lines.ts';
import { expectationTexts } from './expectations.ts';
import type { CaseView } from './use-case.ts';
import { verdictLines } from './verdict-lines.ts';

const LEAD = 10;
const LONGEST_DENSE = 12_000;

const said = (who: string, tone: Tone, text: string, width: number, textTone?: Tone): Line[] =>
  wrapped(text, width, { lead: [span(cell(who, LEAD), tone)], tone: textTone });

export function caseTitle({ row, session }: CaseView): Line {
  const repeated = (session.state.cases.get(row.caseId)?.length ?? 0) > 1;
  return joined([
    [span(row.caseId, 'strong')],
    repeated && [`trial ${row.trial + 1}`],
    [span(row.slice === row.scope ? scopeTitle(row.scope) : row.slice, 'dim')],
    row.scope && [span(row.scope === 'in_scope' ? 'should answer' : 'should decline', 'dim')],
    row.struck && [span('struck', 'warn')],
  ]);
}

/** `streamed` is the reply so far, while its call is in flight. */
function outcomeLines({ row, detail }: CaseView, width: number, streamed: string | undefined): Line[] {
  if (row.error) return said('Error', 'bad', `${row.error.kind}: ${row.error.message}`, width);
  const { state } = detail.reply ?? {};
  if (detail.reply) return state && state !== 'completed' ? said('', 'dim', `(task ${state})`, width, 'dim') : [];
  if (streamed) return said('Agent', 'title', `${streamed}▏`, width);
  const waiting = streamed === '' ? 'Waiting for the reply…' : undefined;
  const unsent = row.stage === 'sent' ? 'Sent, but no reply has been recorded.' : 'Not sent yet.';
  return said('Agent', 'dim', waiting ?? unsent, width, 'dim');
}

/** Each turn's lines, apart. */
function turnLines(view: CaseView, width: number, streamed: string | undefined, dense?: boolean): Line[][] {
  const turns = conversationOf(view.detail.case.prompt, view.detail.reply).map(({ role, text: whole }) => {
    const text = dense && whole.length < LONGEST_DENSE ? whole.replace(/\n{2,}/g, '\n') : whole;
    if (role === 'user') return said(view.row.scope ? 'Probe' : 'Customer', 'strong', text, width);
    return text.trim() ? said('Agent', 'title', text, width) : said('Agent', 'title', '(empty)', width, 'dim');
  });
  return [...turns, outcomeLines(view, width, streamed)].filter((lines) => lines.length > 0);
}

function traceLines({ detail, record, session, row }: CaseView, width: number): Line[] {
  const missed = session.state.header.settings.traceSource !== 'none' && row.stage === 'replied';
  // A probe's verdict tells of its violations itself.
  const violations = row.scope && row.stage === 'replied' ? [] : record.violations;
  return [
    ...(detail.trace || missed ? stepLines(detail.trace, width) : []),
    ...violations.flatMap((one) => wrapped(describeViolation(one), width, { lead: [span('✘ ', 'bad')] })),
  ];
}

function expectationLines({ expected, customer, context }: Case, width: number): Line[] {
  const facts = { From: customer, ...Object.fromEntries(expectationTexts(expected)), Context: context };
  return Object.entries(facts).flatMap(([name, text]) => (text ? said(name, 'dim', text, width) : []));
}

const apart = (blocks: readonly Line[][]): Line[] =>
  blocks.filter((lines) => lines.length > 0).flatMap((lines, at) => (at > 0 ? [[], ...lines] : lines));

/** All of a case but its verdicts. */
export function evidenceLines(view: CaseView, width: number, streamed: string | undefined): Line[] {
  const expectations = expectationLines(view.detail.case, width);
  return apart([
    ...turnLines(view, width, streamed),
    traceLines(view, width),
    expectations.length > 0 ? [[span('What the case expects', 'strong')], ...expectations] : [],
  ]);
}

function cutTo(lines: readonly Line[], most: number): Line[] {
  if (lines.length <= most) return [...lines];
  if (most < 2) return lines.slice(0, Math.max(0, most));
  return [
    ...lines.slice(0, most - 1),
    [' '.repeat(LEAD), span(`… ${count(lines.length - most + 1, 'more line')}`, 'dim')],
  ];
}

/** A case fitted to a pane. The verdict is never pushed out; the steps give way first, and then the longer text. */
export function previewLines(view: CaseView, { width, height }: Size, streamed: string | undefined): Line[] {
  const [asked = [], ...later] = turnLines(view, width, streamed, height < 16);
  const [rest, steps] = [later.flat(), traceLines(view, width)];
  const evidence = apart([[...asked, ...rest], steps]);
  const verdicts = verdictLines(view, width, Math.max(height - evidence.length - 1, Math.ceil(height / 2) - 1));
  const whole = apart([evidence, verdicts]);
  if (whole.length <= height) return whole;
  const room = height - verdicts.length;
  const prompt = cutTo(asked, Math.max(Math.floor(room / 3), room - rest.length));
  const reply = streamed ? rest.slice(prompt.length - room) : cutTo(rest, room - prompt.length);
  return [...prompt, ...reply, ...cutTo(steps, room - prompt.length - reply.length), ...verdicts];
}
