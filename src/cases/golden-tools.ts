import * as z from 'zod';
import { stated } from './case-columns.ts';
import type { ExpectedTool } from './case.ts';
import { type Row, optionNamed } from './tables/row.ts';
import { isRecord } from './tables/source.ts';

type ToolRow = Row<'expected_tools' | 'expected_arguments' | 'expected_outcome'>;

/** Names hold no commas, so people also separate them with one. */
export const NAME_SEPARATOR = /[|,;\n]/;

const OUTCOMES = {
  success: ['ok', 'succeeds', 'succeeded', 'true'],
  failure: ['fail', 'fails', 'failed', 'error', 'false'],
  any: ['either'],
};

const argumentsSchema = z.record(z.string(), z.unknown()).nullish();
const toolSchema = z.strictObject({
  name: z.string().trim().min(1),
  arguments: argumentsSchema,
  args: argumentsSchema,
  outcome: z.unknown().optional(),
});

function outcomeOf(row: ToolRow, value: unknown): ExpectedTool['outcome'] {
  if (value === undefined || value === null) return undefined;
  const outcome = optionNamed(JSON.stringify(value), OUTCOMES);
  if (!outcome) throw row.fault(`${JSON.stringify(value)} is not a tool's outcome.`, 'Write success, failure or any.');
  return outcome === 'success' ? undefined : outcome;
}

/** A column that says something of each expected tool, by name. With a single tool the name may be left out. */
function byTool(
  row: ToolRow,
  column: 'expected_arguments' | 'expected_outcome',
  names: string[],
): Map<string, unknown> {
  const value = row.structure(column);
  if (value === undefined) return new Map();
  if (isRecord(value) && Object.keys(value).every((key) => names.includes(key))) return new Map(Object.entries(value));
  const namesTools = isRecord(value) && Object.values(value).every(isRecord);
  if (names.length === 1 && !namesTools) return new Map(names.map((name) => [name, value]));
  const example = column === 'expected_outcome' ? '"failure"' : '{"transaction_id": "tx-1"}';
  throw row.fault(
    `${column} does not name this case's expected tools (${names.join(', ') || 'none'}).`,
    `Write it as {"${names[0] ?? 'issue_refund'}": ${example}}, with each tool also in expected_tools.`,
  );
}

/** A golden row's expected calls, whether spelt as objects or as names with two more columns. */
export function expectedTools(row: ToolRow): ExpectedTool[] | undefined {
  const parse = (item: unknown): z.infer<typeof toolSchema> => {
    const { data } = toolSchema.safeParse(typeof item === 'string' ? { name: item } : item);
    if (data && !/[{}[\]]/.test(data.name)) return data;
    throw row.fault(
      `${JSON.stringify(item).slice(0, 120)} is not an expected tool.`,
      'Write its name, or {"name": "…", "arguments": {…}, "outcome": "success"}.',
    );
  };
  const listed = row.items('expected_tools', NAME_SEPARATOR).map(parse);
  const names = listed.map(({ name }) => name);
  const argumentsByTool = byTool(row, 'expected_arguments', names);
  const outcomes = byTool(row, 'expected_outcome', names);
  const tools = listed.map(({ name, outcome, ...tool }) => {
    const given = tool.arguments ?? tool.args ?? parse({ name, args: argumentsByTool.get(name) }).args ?? {};
    return stated({
      name,
      arguments: Object.keys(given).length > 0 ? given : undefined,
      outcome: outcomeOf(row, outcome ?? outcomes.get(name)),
    });
  });
  return tools.length > 0 ? tools : undefined;
}
