import { explainError } from '../../src/base/errors.ts';
import { type ReportRow, isClean } from '../../src/evidence/conformance/report.ts';
import type { Vector } from '../../src/evidence/conformance/suite.ts';
import { briefAnswer, conformanceLine } from '../../src/evidence/conformance/wording.ts';
import type { JsonObject } from '../../src/evidence/json/values.ts';
import { bar, passGlyph, verdictWord } from '../kit/glyphs.ts';
import { type Line, cell, joined, span } from '../kit/line.ts';
import { wrapped } from '../kit/wrap.ts';
import type { LiveRun } from './live-run.ts';

/** A vector, with its row once it has ended. */
export interface Item {
  vector: Vector;
  row: ReportRow | undefined;
}

export function itemsOf({ plan, rows }: LiveRun): Item[] {
  if (plan === undefined || plan.suite.refusals.length > 0) return [];
  return plan.suite.trials.map(({ vector }, at) => ({ vector, row: rows[at] }));
}

export function matches({ vector, row }: Item, query: string): boolean {
  const negated = query.startsWith('!');
  const text = [vector.id, vector.kind, briefAnswer(vector.expected), row && briefAnswer(row.observed), row?.reasons];
  const wanted = query.slice(negated ? 1 : 0).toLowerCase();
  return wanted === '' || text.join(' ').toLowerCase().includes(wanted) !== negated;
}

export function itemLine({ vector, row }: Item, width: number, longestId: number): Line {
  const idWidth = Math.min(longestId, Math.floor(width * 0.45));
  const answerWidth = Math.floor((width - idWidth - 7) / 2);
  const passed = row?.status === 'PASS';
  return [
    row ? passGlyph(passed) : span('·', 'dim'),
    ` ${cell(vector.id, idWidth)}  `,
    span(cell(briefAnswer(vector.expected), answerWidth), 'dim'),
    row && span(` ${passed ? '=' : '≠'} ${briefAnswer(row.observed)}`, passed ? undefined : 'bad'),
  ];
}

function valueText(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueText).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function memberLines(title: string, members: JsonObject, width: number): Line[] {
  const given = Object.entries(members).filter(([, value]) => value !== null && JSON.stringify(value) !== '[]');
  const text = given.map(([name, value]) => `${name}: ${valueText(value)}`).join(' · ');
  return wrapped(text, width, { lead: [span(`${title}  `, 'strong')] });
}

export function detailLines({ vector, row }: Item, width: number): Line[] {
  return [
    ...(row?.reasons ?? []).flatMap((reason) => wrapped(reason, width, { tone: 'bad', lead: [span('✘ ', 'bad')] })),
    ...memberLines('Expected', vector.expected, width),
    ...(row ? memberLines('Observed', row.observed, width) : [[span('No answer yet.', 'dim')]]),
  ];
}

export function statusLine({ plan, rows, report, error }: LiveRun): Line {
  if (error) return [span('✘ not run', 'bad')];
  if (report) return [verdictWord(isClean(report) ? 'pass' : 'fail')];
  const [ended, all] = [rows.filter(Boolean).length, plan?.suite.trials.length ?? 0];
  return [`${ended}/${all} `, span(bar(ended / all, 12), 'accent')];
}

export function headerLines({ plan, rows, report }: LiveRun, reportPath: string): Line[] {
  const having = (status: string): number => rows.filter((row) => row?.status === status).length;
  const failed = having('FAIL');
  const refusal = report?.refusals[0];
  return [
    joined([
      [span(`✔ ${having('PASS')} pass`, 'good')],
      [span(`✘ ${failed} fail`, failed > 0 ? 'bad' : 'dim')],
      report && [conformanceLine(report)],
    ]),
    refusal
      ? [span(`✘ refused: ${refusal}`, 'bad')]
      : joined([plan && [span(`from ${plan.source}`, 'dim')], report && [span(`wrote ${reportPath}`, 'dim')]]),
  ];
}

/** Why there are no vectors to show, if that is not the filter's doing. */
export function whyEmpty({ plan, error, waitingFor }: LiveRun): string | undefined {
  if (error) return explainError(error);
  if (plan === undefined) return `${waitingFor}…`;
  const { refusals } = plan.suite;
  return refusals.length > 0 ? ['The corpus was refused, so nothing ran:', ...refusals].join('\n  ') : undefined;
}
