import { conversationOf } from '../agents/reply.ts';
import { type Comparison, findings, isRegression } from '../analysis/compare/comparison.ts';
import { cellName, describeCell } from '../analysis/compare/wording.ts';
import { safeLine } from '../base/safe-text.ts';
import { caseRecord, describeViolation } from '../session/case-record.ts';
import { Scorer } from '../session/scorer.ts';
import type { Session } from '../session/session.ts';
import { type SliceFigures, figuresBySlice } from '../session/slices.ts';
import type { Row } from '../session/state.ts';
import type { Against } from './comparison-blocks.ts';
import { clipped } from './document.ts';
import { type Markup, markup } from './markup.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import { failedReasons } from './session-blocks.ts';
import type { Subject } from './subject.ts';

const LONGEST_OUTPUT = 10_000;

interface Suite {
  name: string;
  results: Outcome[];
  seconds: number;
  /** Made as they are written. */
  testCases: () => Iterable<Markup>;
}

function explanationOf(session: Session, row: Row, scorer: Scorer): Markup | undefined {
  const result = outcomeOf(scorer.score(row));
  if (result === 'passed') return undefined;
  if (row.error) return markup`<error type="${row.error.kind}" message="${safeLine(row.error.message)}"/>`;
  if (row.stage !== 'replied') return markup`<skipped message="Not run."/>`;
  const detail = session.detail(row);
  const record = caseRecord(row, detail, scorer);
  if (result === 'unscored') {
    const why = Object.values(record.metrics)[0]?.reason ?? 'No judge has seen it.';
    return markup`<skipped message="Unscored. ${safeLine(why)}"/>`;
  }
  const failed = failedReasons(record);
  const reasons = [...failed.map((pair) => pair.join(': ')), ...record.violations.map(describeViolation)];
  const said = conversationOf(record.prompt, detail.reply).map(({ role, text }) => `${role}: ${text}`);
  const type = failed[0]?.[0] ?? 'tool_violation';
  const output = clipped([...reasons, '', ...said].join('\n'), LONGEST_OUTPUT);
  return markup`<failure type="${type}" message="${safeLine(reasons[0] ?? '')}">${output}</failure>`;
}

function sliceSuite(session: Session, scorer: Scorer, { slice, rows }: SliceFigures): Suite {
  function* testCases(): Generator<Markup> {
    for (const row of rows) {
      const repeated = (session.state.cases.get(row.caseId)?.length ?? 0) > 1;
      const name = safeLine(repeated ? `${row.caseId} (trial ${row.trial})` : row.caseId);
      const time = ((row.latencyMs ?? 0) / 1000).toFixed(3);
      yield markup`<testcase classname="${safeLine(slice)}" name="${name}" time="${time}">${explanationOf(session, row, scorer)}</testcase>`;
    }
  }
  const seconds = rows.reduce((sum, { latencyMs = 0 }) => sum + latencyMs, 0) / 1000;
  return { name: slice, results: rows.map((row) => outcomeOf(scorer.score(row))), seconds, testCases };
}

/** A failed test for each regression; otherwise one test, which an inconclusive comparison skips. */
function comparisonSuite(comparison: Comparison): Suite {
  const suite = { name: `against ${comparison.baseline.name}`, seconds: 0 };
  const test = (name: string, body?: Markup): Markup =>
    markup`<testcase classname="${safeLine(suite.name)}" name="${name}" time="0">${body}</testcase>`;
  const regressions = findings(comparison, isRegression).map((cell) =>
    test(cellName(cell), markup`<failure type="regression" message="${describeCell(cell)}"/>`),
  );
  if (regressions.length > 0)
    return { ...suite, results: regressions.map(() => 'failed'), testCases: () => regressions };
  const isOpen = comparison.verdict === 'inconclusive';
  const reasons = comparison.reasons.join(' ');
  const body = isOpen ? markup`<skipped message="${reasons}"/>` : markup`<system-out>${reasons}</system-out>`;
  return { ...suite, results: [isOpen ? 'unscored' : 'passed'], testCases: () => [test('no regression', body)] };
}

function totals(results: readonly Outcome[]): Markup {
  const of = (kind: Outcome): number => results.filter((result) => result === kind).length;
  return markup`tests="${results.length}" failures="${of('failed')}" errors="${of('error')}" skipped="${of('unscored') + of('pending')}"`;
}

/** A suite for each slice and a test for each trial. An unscored one is skipped, and so neither passes nor fails. */
export function* junitReport({ session, summary, provenance }: Subject, against?: Against): Generator<string> {
  const scorer = new Scorer(session.state);
  const suites = figuresBySlice(session.state).map((slice) => sliceSuite(session, scorer, slice));
  if (against) suites.push(comparisonSuite(against.comparison));
  if (suites.length === 0) suites.push({ name: 'no cases', results: [], seconds: 0, testCases: () => [] });
  const facts = { session: summary.session, verdict: summary.verdict, ...provenance };
  const properties = markup`${Object.entries(facts).map(
    ([name, value]) => markup`      <property name="${name}" value="${safeLine(value)}"/>\n`,
  )}`;

  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  const all = totals(suites.flatMap(({ results }) => results));
  yield markup`<testsuites name="${safeLine(provenance.agent)}" ${all}>\n`.source;
  for (const { name, results, seconds, testCases } of suites) {
    const times = markup`time="${seconds.toFixed(3)}" timestamp="${summary.createdAt.slice(0, 19)}"`;
    yield markup`  <testsuite name="${safeLine(name)}" ${totals(results)} ${times}>\n`.source;
    yield markup`    <properties>\n${properties}    </properties>\n`.source;
    for (const testCase of testCases()) yield `    ${testCase.source}\n`;
    yield '  </testsuite>\n';
  }
  yield '</testsuites>\n';
}
