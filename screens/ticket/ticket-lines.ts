import { duration } from '../../src/base/wording.ts';
import { shortMetricName } from '../../src/scoring/metrics.ts';
import { type CaseRecord, describeViolation } from '../../src/session/case-record.ts';
import { expectationTexts } from '../case/expectations.ts';
import { passGlyph } from '../kit/glyphs.ts';
import { type Line, cell, joined, span, spansOf } from '../kit/line.ts';
import { wrapped } from '../kit/wrap.ts';
import { stepLines } from '../trace/step-lines.ts';
import { stepSummary } from '../trace/step-summary.ts';
import type { TicketView } from './ticket-view.ts';

const SPEAKERS = { user: 'Customer', agent: 'Agent' };
const SPEAKER_WIDTH = 10;
const METRIC_WIDTH = 13;
/** In a narrower pane, text starts under its label instead of beside it. */
const NARROW = 48;

function labelled(label: Line, text: string, width: number): Line[] {
  return width < NARROW ? [label, ...wrapped(text, width, { lead: ['  '] })] : wrapped(text, width, { lead: label });
}

function conversationBlocks({ turns, waiting, problem }: TicketView, width: number): Line[][] {
  return [
    ...turns.map(({ role, text }) => {
      const speaker = span(cell(SPEAKERS[role], SPEAKER_WIDTH), role === 'user' ? 'strong' : 'title');
      return labelled([speaker], text.replace(/\n{2,}/g, '\n'), width);
    }),
    problem ? wrapped(problem, width, { tone: 'bad', lead: [span('✘ ', 'bad')] }) : [],
    waiting ? [[span(waiting, 'dim')]] : [],
  ];
}

/** A failure's reason is always whole. `cut` gives any other one line, and `brief` gives one line to all the unscored. */
export type Detail = 'whole' | 'cut' | 'brief';

function checkBlocks({ metrics, violations }: CaseRecord, width: number, detail: Detail): Line[][] {
  const folded = detail === 'brief' ? Object.keys(metrics).filter((metric) => metrics[metric]?.passed === null) : [];
  const verdicts = Object.entries(metrics)
    .filter(([metric]) => !folded.includes(metric))
    .map(([metric, { passed, reason: own }], at, all): Line[] => {
      const same = passed === false ? all.slice(0, at).find(([, earlier]) => earlier.reason === own) : undefined;
      const reason = same ? `As for ${shortMetricName(same[0])}.` : own;
      const label = [passGlyph(passed), ` ${cell(shortMetricName(metric), METRIC_WIDTH - 1)} `];
      return passed === false || detail === 'whole'
        ? labelled(label, reason, width)
        : [[...label, span(reason, 'dim')]];
    });
  const unscored = [
    passGlyph(null),
    ` ${folded.map(shortMetricName).join(', ')} `,
    span('unscored; o says why', 'dim'),
  ];
  const lead = [passGlyph(false), ' '];
  return [
    ...violations.map((violation) => wrapped(describeViolation(violation), width, { lead })),
    ...verdicts,
    folded.length > 0 ? [unscored] : [],
  ];
}

/** A narrow pane has no room for timings, as a tool's failure must stay in view. */
function stepBlock(traced: CaseRecord | undefined, width: number): Line[] {
  if (width >= NARROW || !traced?.steps.length) return stepLines(traced, width);
  return traced.steps.map((step) => [
    span(step.kind === 'tool' ? '▸ ' : `▸ ${step.kind} `, 'accent'),
    ...stepSummary(step),
  ]);
}

/** Each section is in blocks, such as a turn or a check, which stay level from side to side. */
export type Sections = Record<'conversation' | 'steps' | 'checks' | 'expected', Line[][]>;

export function sectionsOf(view: TicketView, width: number, detail: Detail): Sections {
  const record = view.logged?.record;
  const replied = record !== undefined && record.status !== 'error';
  const traced = record?.trace ? record : undefined;
  return {
    conversation: conversationBlocks(view, width),
    steps: traced || (replied && !view.waiting) ? [stepBlock(traced, width)] : [],
    checks: replied
      ? [
          view.cause ? wrapped(view.cause, width, { lead: [span(cell('▸ cause', METRIC_WIDTH + 2), 'bad')] }) : [],
          ...checkBlocks(record, width, detail),
        ]
      : [],
    expected: expectationTexts(view.asked.expected).map(([label, text]) =>
      labelled([span(cell(label, SPEAKER_WIDTH), 'dim')], text, width),
    ),
  };
}

/** The height of each of a section's blocks, on its taller side. */
export function blockHeights(sides: readonly Sections[], name: keyof Sections): number[] {
  const length = Math.max(...sides.map((side) => side[name].length));
  return Array.from({ length }, (_, at) => Math.max(...sides.map((side) => side[name][at]?.length ?? 0)));
}

/** The named sections of each side, with a rule above each but the first. */
export function stacked(sides: readonly Sections[], names: readonly (keyof Sections)[], width: number): Line[][] {
  return sides.map((side) =>
    names.flatMap((name, at): Line[] => {
      const lines = blockHeights(sides, name).flatMap((length, block) =>
        Array.from({ length }, (_, row) => side[name][block]?.[row] ?? []),
      );
      return at === 0 || lines.length === 0 ? lines : [[span(`${name} `.padEnd(width, '─'), 'dim')], ...lines];
    }),
  );
}

/** `✘ 2 failed · 3 passed · 2 unscored · 14 ms` */
export function outcomeOf({ logged, waiting, problem }: TicketView): Line {
  if (problem) return [span('✘ error', 'bad')];
  if (waiting || !logged) return [];
  const { metrics, latencyMs } = logged.record;
  const [failed, passed, unscored] = [false, true, null].map(
    (outcome) => Object.values(metrics).filter((verdict) => verdict.passed === outcome).length,
  );
  return joined([
    !!failed && [span(`✘ ${failed} failed`, 'bad')],
    !!passed && [span(`${failed ? '' : '✔ '}${passed} passed`, failed ? undefined : 'good')],
    !!unscored && [span(`${unscored} unscored`, 'dim')],
    latencyMs !== undefined && [span(duration(latencyMs), 'dim')],
  ]);
}

const plain = (line: Line): string =>
  spansOf(line)
    .map(({ text }) => text)
    .join('');

/** A ticket as plain text, neither wrapped nor cut. */
export function ticketText(view: TicketView): string[] {
  const { title, asked, turns, logged, problem } = view;
  const record = logged?.record;
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', heading, ...lines.map((line) => `  ${line}`)] : [];
  const said = turns.flatMap(({ role, text }) =>
    text.split('\n').map((line, at) => `${(at === 0 ? SPEAKERS[role] : '').padEnd(SPEAKER_WIDTH)}${line}`.trimEnd()),
  );
  const steps = record?.steps.map((step) => step.kind.padEnd(11) + plain(stepSummary(step))) ?? [];
  const checks = Object.entries(record?.metrics ?? {}).map(
    ([metric, { passed, reason }]) => `${passGlyph(passed).text} ${shortMetricName(metric).padEnd(12)} ${reason}`,
  );
  const judge = logged?.session.state.judge?.model;
  return [
    plain(joined([[title], !!judge && [`judge ${judge}`], outcomeOf(view)])),
    '',
    ...said,
    ...section('Error', problem?.split('\n') ?? []),
    ...section('Steps', record?.trace || problem ? steps : ['No trace.']),
    ...section('Checks', [...checks, ...(record?.violations ?? []).map((one) => `✘ ${describeViolation(one)}`)]),
    ...section('Cause', view.cause ? [view.cause] : []),
    ...section(
      'Expected',
      expectationTexts(asked.expected).map(([label, text]) => label.padEnd(SPEAKER_WIDTH) + text),
    ),
  ];
}
