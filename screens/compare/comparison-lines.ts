import type { AgentChange } from '../../src/analysis/compare/agent-changes.ts';
import { wordDiff } from '../../src/analysis/compare/case-diff.ts';
import {
  type Cell,
  type Comparison,
  type Flip,
  findings,
  isImprovement,
  isRegression,
} from '../../src/analysis/compare/comparison.ts';
import {
  NO_AGENT_RECORD,
  VERDICT_TITLES,
  changeWithInterval,
  describeCell,
  describeMethod,
  describeSaving,
  describeUncompared,
  leftOutGroups,
  pStatement,
  points,
  signedPoints,
} from '../../src/analysis/compare/wording.ts';
import type { Edit } from '../../src/analysis/explain/clauses.ts';
import { count, rateWithInterval } from '../../src/base/wording.ts';
import { bar } from '../kit/glyphs.ts';
import { type Line, type Span, type Tone, cell as padded, joined, span } from '../kit/line.ts';
import { wrapped } from '../kit/wrap.ts';
import { diffLines } from './twin-panes.tsx';

const VERDICT_MARKS: Record<Comparison['verdict'], [string, Tone]> = {
  regression: ['▼', 'bad'],
  'no-regression-found': ['✔', 'good'],
  inconclusive: ['?', 'warn'],
};

export function verdictSpan({ verdict }: Comparison): Span {
  const [glyph, tone] = VERDICT_MARKS[verdict];
  return span(`${glyph} ${VERDICT_TITLES[verdict]}`, tone);
}

export function progressLine({ pairs, leftOut }: Comparison): Line {
  return [span('so far ', 'warn'), span(bar(pairs / (pairs + leftOut.pending.length), 12), 'accent')];
}

/** Only a significant change gets a colour and an arrow. */
export function heatSpan(cell: Cell | undefined): Span {
  if (!cell) return span('', 'dim');
  if (cell.regressed + cell.improved === 0) return span('·', 'dim');
  if (!cell.significant) return span(signedPoints(cell.difference));
  return span(`${isRegression(cell) ? '▼' : '▲'}${points(cell.difference)}`, isRegression(cell) ? 'bad' : 'good');
}

export function cellLines(cell: Cell | undefined): Line[] {
  if (!cell) return [[span('No case here is scored on this metric in both sessions.', 'dim')]];
  const rates = [
    rateWithInterval(cell.baseline, cell.baselineInterval),
    rateWithInterval(cell.candidate, cell.candidateInterval),
  ];
  const shown = cell.smallestDrop === null ? 'too few cases' : `a drop of ${points(cell.smallestDrop)} would show`;
  const standing = cell.significant ? span('significant', heatSpan(cell).tone) : span(shown, 'dim');
  return [
    joined([[rates.join(' → ')], [span(`${changeWithInterval(cell)} points`, 'strong')]]),
    joined([[`${cell.regressed} worse, ${cell.improved} better of ${cell.n}`], [pStatement(cell.p)], [standing]]),
  ];
}

export function flipLine(flip: Flip, metric: string, preview: string, idWidth: number): Line {
  const mark = flip.regressed.includes(metric) ? span('▼ ', 'bad') : span('▲ ', 'good');
  return [mark, padded(flip.caseId, idWidth), '  ', span(preview, 'dim')];
}

/** The pairs, then what was left out. */
export function coverageLine({ pairs, leftOut, warnings, earlyStop }: Comparison): Line {
  return joined([
    earlyStop && [span(describeSaving(earlyStop).slice(0, -1), 'accent')],
    [count(pairs, 'paired case')],
    warnings.length > 0 && [span(`! ${count(warnings.length, 'warning')}`, 'warn')],
    ...leftOutGroups(leftOut).map(({ title }): Line => [span(title, 'warn')]),
  ]);
}

export function detailLines(comparison: Comparison, width: number): Line[] {
  const { baseline, candidate, reasons, warnings, leftOut } = comparison;
  const each = (texts: readonly string[], lead: Span): Line[] =>
    texts.flatMap((text) => wrapped(text, width, { lead: [lead] }));
  const { text, tone } = verdictSpan(comparison);
  return [
    [span(text, tone)],
    ...each(reasons, span('  ')),
    ...each(findings(comparison, isImprovement).map(describeCell), span('▲ ', 'good')),
    ...each(describeUncompared(comparison), span('  ')),
    ...each(warnings, span('! ', 'warn')),
    [],
    ...[baseline, candidate].flatMap((side) =>
      each(
        [`${side.session}, ${side.agent}, judge ${side.judge ?? 'none'}`],
        span(side === baseline ? 'Baseline   ' : 'Candidate  ', 'dim'),
      ),
    ),
    ...each([describeMethod(comparison)], span('Test       ', 'dim')),
    ...leftOutGroups(leftOut).flatMap(({ title, caseIds }) => [
      [],
      [span(`Left out: ${title}`, 'strong')],
      ...each([caseIds.join(', ')], span('  ')),
    ]),
  ];
}

export function editLines({ kind, before = '', after = '' }: Edit, width: number): Line[] {
  if (kind === 'moved') return wrapped(`${before} (moved)`, width, { lead: [span('↕ ', 'warn')] });
  if (kind === 'dropped') return wrapped(before, width, { tone: 'bad', lead: [span('- ', 'bad')] });
  if (kind === 'added') return wrapped(after, width, { tone: 'good', lead: [span('+ ', 'good')] });
  const words = wordDiff(before, after);
  const signed = (sign: Span, [first = [], ...rest]: Line[]): Line[] => [[sign, ...first.slice(1)], ...rest];
  return [
    ...signed(span('- ', 'bad'), diffLines(words, 'baseline', width)),
    ...signed(span('+ ', 'good'), diffLines(words, 'candidate', width)),
  ];
}

export function changeLines(changes: readonly AgentChange[], width: number): Line[] {
  if (changes.length === 0) return wrapped(NO_AGENT_RECORD, width, { tone: 'dim' });
  return changes.flatMap(({ part, edits }): Line[] => [
    [span(part, 'title'), span(`  ${edits.length > 0 ? count(edits.length, 'edit') : 'the same'}`, 'dim')],
    ...edits.flatMap((edit) => editLines(edit, width)),
    [],
  ]);
}
