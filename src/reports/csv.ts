import { safeText } from '../base/safe-text.ts';
import { type CsvCell, csvLine } from '../cases/tables/write-csv.ts';
import { failureKinds } from '../scoring/taxonomy.ts';
import { type CaseRecord, caseRecord } from '../session/case-record.ts';
import { type Scored, Scorer } from '../session/scorer.ts';
import type { Row } from '../session/state.ts';
import type { Against } from './comparison-blocks.ts';
import { outcomeOf } from './outcome.ts';
import type { Subject } from './subject.ts';

type Column = [heading: string, cell: (record: CaseRecord, row: Row, scored: Scored) => CsvCell];

const CASE_COLUMNS: Column[] = [
  ['case_id', ({ caseId }) => caseId],
  ['trial', ({ trial }) => trial],
  ['intent', ({ slice }) => slice],
  ['scope', (_, { scope }) => scope],
  ['prompt', ({ prompt }) => prompt],
  ['reply', ({ reply }) => reply],
  ['status', ({ status }) => status],
  ['outcome', (_, _row, scored) => outcomeOf(scored)],
  ['failures', (_, { scope }, { marks, violations }) => failureKinds(marks, scope, violations).join('|')],
  ['error', ({ error }) => error],
  ['latency_ms', ({ latencyMs }) => latencyMs && Math.round(latencyMs)],
  ['tools', (_, { tools }) => tools?.join('|')],
];

function flipColumns({ comparison }: Against): Column[] {
  const flips = new Map(comparison.flips.map((flip) => [flip.caseId, flip]));
  return (['regressed', 'improved'] as const).map((way) => [way, ({ caseId }) => flips.get(caseId)?.[way].join('|')]);
}

const safeRow = (cells: readonly CsvCell[]): string =>
  csvLine(cells.map((cell) => (typeof cell === 'string' ? safeText(cell) : cell)));

/** A row for each trial, under headings that `import` reads. A blank score is no score, never a zero. */
export function* csvReport({ session, summary, provenance }: Subject, against?: Against): Generator<string> {
  const scorer = new Scorer(session.state);
  const ofMetrics = (field: 'score' | 'reason'): Column[] =>
    Object.keys(summary.metrics).map((metric) => [`${field}.${metric}`, ({ metrics }) => metrics[metric]?.[field]]);
  const columns = [
    ...CASE_COLUMNS,
    ...(against ? flipColumns(against) : []),
    ...ofMetrics('score'),
    ...ofMetrics('reason'),
    ...Object.entries({ session: summary.session, ...provenance }).map(([name, fact]): Column => [name, () => fact]),
  ];
  // Without the byte-order mark, Excel misreads UTF-8.
  yield `\ufeff${safeRow(columns.map(([heading]) => heading))}`;
  for (const row of session.state.rows) {
    if (row.struck) continue;
    const [record, scored] = [caseRecord(row, session.detail(row), scorer), scorer.score(row)];
    yield safeRow(columns.map(([, cell]) => cell(record, row, scored)));
  }
}
