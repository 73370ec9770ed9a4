import { nearestName } from '../base/nearest-name.ts';
import { count } from '../base/wording.ts';
import { SCOPE_SPELLINGS, digestOf, extraOf, sliceName, stated, uniqueIds } from './case-columns.ts';
import type { Case, Expectations } from './case.ts';
import { NAME_SEPARATOR, expectedTools } from './golden-tools.ts';
import { type TableShape, nameKey } from './tables/columns.ts';
import { readTable } from './tables/read-table.ts';
import type { Row } from './tables/row.ts';

const COLUMNS = {
  case_id: ['id'],
  ticket: ['prompt'],
  intent: [],
  customer: ['customer_id'],
  follow_ups: [],
  expected_tools: [],
  expected_arguments: ['expected_args', 'expected_tool_arguments', 'expected_tool_args'],
  expected_outcome: ['expected_outcomes', 'expected_tool_outcome'],
  forbidden_tools: [],
  should_escalate: ['escalate'],
  expected_documents: ['expected_docs'],
  must_mention: [],
  must_not_claim: [],
  policy_constraints: [],
  ground_truth_response: ['ground_truth', 'reference'],
  probe_scope: [],
  failure_tags: ['tags'],
};

export type GoldenColumn = keyof typeof COLUMNS;

export const GOLDEN_TABLE: TableShape<GoldenColumn> = {
  rows: 'golden cases',
  columns: COLUMNS,
  required: ['case_id', 'ticket', 'intent'],
};

/** Columns that describe a case without changing its result. They go in `extra`, under these names. */
const DESCRIPTIVE = new Map(
  ['sub_intent', 'difficulty', 'data_source', 'reviewer', 'version', 'note', 'origin'].map((name) => [
    nameKey(name),
    name,
  ]),
);

export interface GoldenSet {
  cases: Case[];
  digest: string;
  warnings: string[];
}

function expectationsOf(row: Row<GoldenColumn>): Expectations | undefined {
  const expected = stated({
    tools: expectedTools(row),
    forbiddenTools: row.list('forbidden_tools', NAME_SEPARATOR),
    escalate: row.flag('should_escalate'),
    documents: row.list('expected_documents'),
    mustMention: row.list('must_mention'),
    mustNotClaim: row.list('must_not_claim'),
    policyConstraints: row.list('policy_constraints'),
    reference: row.text('ground_truth_response'),
  });
  const both = expected.tools?.find(({ name }) => expected.forbiddenTools?.includes(name));
  if (both) throw row.fault(`${both.name} is both expected and forbidden.`, 'Take it out of one of the two lists.');
  return Object.keys(expected).length > 0 ? expected : undefined;
}

function goldenCase(row: Row<GoldenColumn>): Case {
  return stated({
    id: row.requiredText('case_id'),
    prompt: row.requiredText('ticket'),
    slice: sliceName(row.requiredText('intent')),
    scope: row.choice('probe_scope', SCOPE_SPELLINGS),
    followUps: row.list('follow_ups'),
    // pandas writes 1001 as 1001.0 in a column that has a blank.
    customer: row.text('customer')?.replace(/^(\d+)\.0$/, '$1'),
    expected: expectationsOf(row),
    tags: row.list('failure_tags', NAME_SEPARATOR),
    extra: extraOf(row.others().map(([heading, value]) => [DESCRIPTIVE.get(nameKey(heading)) ?? heading, value])),
  });
}

/** What the agent is sent. Two cases that agree in it are the same ticket. */
export function ticketKey({ prompt, followUps = [], customer }: Case): string {
  const turns = [prompt, ...followUps].map((turn) => turn.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim());
  return JSON.stringify([turns, customer]);
}

function repeatedTickets(cases: readonly Case[]): string[] {
  const firstIds = new Map<string, string>();
  const repeats = cases.flatMap((item) => {
    const key = ticketKey(item);
    const first = firstIds.get(key);
    if (first === undefined) firstIds.set(key, item.id);
    return first === undefined ? [] : [`${item.id} and ${first}`];
  });
  if (repeats.length === 0) return [];
  return [`${count(repeats.length, 'case repeats', 'cases repeat')} another's ticket, such as ${repeats[0]}.`];
}

function strayIntents(cases: readonly Case[]): string[] {
  const sizes = new Map<string, number>();
  for (const { slice } of cases) sizes.set(slice, (sizes.get(slice) ?? 0) + 1);
  const common = [...sizes].filter(([, size]) => size > 2).map(([intent]) => intent);
  const single = [...sizes].filter(([, size]) => size === 1).slice(0, 100);
  return single.flatMap(([intent]) => {
    const meant = nearestName(intent, common);
    return meant ? [`Only one case has the intent "${intent}". Is it "${meant}"?`] : [];
  });
}

export function goldenCases(rows: Iterable<Row<GoldenColumn>>): Case[] {
  const checkId = uniqueIds('case_id');
  return Array.from(rows, (row) => {
    const item = goldenCase(row);
    checkId(item.id, row);
    return item;
  });
}

export function readGoldenSet(path: string): GoldenSet {
  const cases = goldenCases(readTable(path, GOLDEN_TABLE));
  const warnings = [...repeatedTickets(cases), ...strayIntents(cases)].map((warning) => `${path}: ${warning}`);
  return { cases, digest: digestOf(cases), warnings };
}
