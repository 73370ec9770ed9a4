// One trial in the explorer: a line that opens onto its conversation, verdicts and trace.
import { conversationOf } from '../../agents/reply.ts';
import { type WordRun, diffRows } from '../../analysis/compare/case-diff.ts';
import type { Flip } from '../../analysis/compare/comparison.ts';
import { type TraceView, notesOn, traceView, treeOf, whyNoTrace } from '../../analysis/trace-view.ts';
import { count, duration } from '../../base/wording.ts';
import { shortMetricName } from '../../scoring/metrics.ts';
import { failureKinds } from '../../scoring/taxonomy.ts';
import { type CaseRecord, caseRecord } from '../../session/case-record.ts';
import type { Scorer } from '../../session/scorer.ts';
import type { Session } from '../../session/session.ts';
import type { Row } from '../../session/state.ts';
import { stepFacts, stepSections, traceOrigin } from '../../traces/step-text.ts';
import type { TreeNode } from '../../traces/tree.ts';
import { clipped } from '../document.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import { type Outcome, outcomeOf } from '../outcome.ts';

const LONGEST_TURN = 6000;
const LONGEST_SECTION = 1200;
const MOST_TURNS = 80;
const MOST_STEPS = 80;
const MOST_SECTIONS = 12;
const DEEPEST_INDENT = 6;

const MARKS = {
  failed: { glyph: '✘', tone: 'bad' },
  error: { glyph: '!', tone: 'warn' },
  unscored: { glyph: '?', tone: 'flat' },
  passed: { glyph: '✔', tone: 'good' },
  pending: { glyph: '…', tone: 'flat' },
} as const;

/** How a case changed, and its trial in the baseline. */
export interface Change {
  flip: Flip;
  baseline: Session;
  was: Row;
}

function mark(outcome: Outcome): Markup {
  const { glyph, tone } = MARKS[outcome];
  return markup`<span class="mark ${tone}" role="img" aria-label="${outcome}">${glyph}</span>`;
}

const bubble = (role: string, speaker: string, text: Content): Markup =>
  markup`<div class="turn ${role}"><small>${speaker}</small><p dir="auto">${text}</p></div>`;

const omitted = (total: number, most: number, what: string): Content =>
  total > most && markup`<p><small>Not shown: ${count(total - most, what)}.</small></p>`;

function conversation({ prompt, reply, turns, error }: CaseRecord): Content {
  const all = conversationOf(prompt, reply === null ? undefined : { text: reply, turns });
  return [
    omitted(all.length, MOST_TURNS, 'earlier turn'),
    all.slice(-MOST_TURNS).map(({ role, text }) => bubble(role, role, clipped(text, LONGEST_TURN) || '(empty)')),
    error && bubble('bad', 'error', clipped(error, LONGEST_TURN)),
  ];
}

function sideBySide(words: readonly WordRun[]): Content {
  if (words.reduce((length, { text }) => length + text.length, 0) > 2 * LONGEST_TURN) return undefined;
  const side = (name: 'baseline' | 'candidate'): Markup =>
    bubble(
      'agent',
      name,
      words.map(({ text, side: holder }) => {
        if (holder === 'both') return text;
        return holder === name && (name === 'baseline' ? markup`<del>${text}</del>` : markup`<ins>${text}</ins>`);
      }),
    );
  return markup`<h4>What changed</h4><div class="sides">${side('baseline')}${side('candidate')}</div>`;
}

function verdicts({ metrics }: CaseRecord): Content {
  const items = Object.entries(metrics).map(([metric, { passed, reason, option }]) => {
    const outcome = passed === null ? 'unscored' : passed ? 'passed' : 'failed';
    const level = option !== 'pass' && option !== 'fail' && option;
    return markup`<li>${mark(outcome)}<span><b>${shortMetricName(metric)}</b> ${level && `(${level}) `}${clipped(reason, LONGEST_SECTION)}</span></li>`;
  });
  return items.length > 0 && markup`<h4>Verdicts</h4><ul class="verdicts">${items}</ul>`;
}

function stepEntry({ step, depth }: TreeNode, { faults }: TraceView): Markup {
  // A model's input repeats the prompt and the conversation, at every step of every case.
  const all = [...notesOn(step, faults), ...stepSections(step).filter(({ heading }) => heading !== 'Input')];
  const atFault = step.error !== undefined || faults.some(({ stepId }) => stepId === step.id);
  const sections = all
    .slice(0, MOST_SECTIONS)
    .map(
      ({ heading, text, isFault }) =>
        markup`<dt${isFault && markup` class="bad"`}>${clipped(heading, 200)}</dt><dd>${clipped(text, LONGEST_SECTION)}</dd>`,
    );
  return markup`<details class="step ${step.kind}" style="margin-left:${Math.min(depth, DEEPEST_INDENT)}em"${atFault && markup` open`}><summary><em>${step.kind}</em> <b>${step.name !== step.kind && step.name}</b> ${atFault && mark('failed')} <small>${stepFacts(step)}</small></summary><dl>${sections}</dl>${omitted(all.length, MOST_SECTIONS, 'more part')}</details>`;
}

function trace(session: Session, row: Row): Markup {
  const view = row.tools && traceView(session, row);
  if (!view?.trace) return markup`<h4>Trace</h4><p><small>${whyNoTrace(session, row)}</small></p>`;
  const nodes = treeOf(view, false);
  const steps = nodes.slice(0, MOST_STEPS).map((node) => stepEntry(node, view));
  return markup`<h4>Trace <small>${traceOrigin(view.trace)}</small></h4>${steps}${omitted(nodes.length, MOST_STEPS, 'later step')}`;
}

export function caseEntry(session: Session, row: Row, scorer: Scorer, change: Change | undefined): Markup {
  const scored = scorer.score(row);
  const outcome = outcomeOf(scored);
  const record = caseRecord(row, session.detail(row), scorer);
  const metrics = (passed: boolean): string[] =>
    Object.keys(scored.marks).filter((name) => scored.marks[name]?.passed === passed);
  const { regressed = [], improved = [] } = change?.flip ?? {};
  const kinds = failureKinds(scored.marks, row.scope, scored.violations);
  const facets = {
    slice: row.slice,
    outcome,
    kinds,
    failed: metrics(false),
    passed: metrics(true),
    regressed,
    improved,
  };
  const tags = [
    regressed.length > 0 && markup`<span class="tag bad">▼ regressed</span>`,
    improved.length > 0 && markup`<span class="tag good">▲ improved</span>`,
    row.scope && markup`<span class="tag">${row.scope.replaceAll('_', ' ')}</span>`,
    !row.scope &&
      facets.failed.length > 0 &&
      markup`<span class="tag">${facets.failed.map(shortMetricName).join(', ')}</span>`,
  ];
  const name = (session.state.cases.get(row.caseId)?.length ?? 0) > 1 ? `${row.caseId} #${row.trial}` : row.caseId;
  const words = change && diffRows(change.baseline, session, [change.was, row]).words;
  return markup`<details class="case" data-facets="${JSON.stringify(facets)}"><summary>${mark(outcome)}<code>${name}</code><span class="prompt">${row.preview}</span>${tags}<small>${row.latencyMs !== undefined && duration(row.latencyMs)}</small></summary>
<div class="opened"><div><h4>Conversation <small>${row.slice}</small></h4>${conversation(record)}${words && sideBySide(words)}${verdicts(record)}</div><div>${trace(session, row)}</div></div></details>\n`;
}
