import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { AdvisedError, InfrastructureError, InputError, codeOf, messageOf } from '../base/errors.ts';
import { redact } from '../base/secrets.ts';
import { digestOf, sliceName, stated } from './case-columns.ts';
import type { Case } from './case.ts';
import { GOLDEN_TABLE, type GoldenColumn, goldenCases, ticketKey } from './golden.ts';
import { type NewRow, withRows } from './tables/add-rows.ts';
import { tableRows } from './tables/read-table.ts';
import { tableFormat } from './tables/source.ts';

export interface Appended {
  /** With the ids that they have in the file. */
  added: Case[];
  /** How many were left out, as the file already has their ticket. */
  duplicates: number;
}

function goldenRow({ expected = {}, ...item }: Case): NewRow {
  const columns: Partial<Record<GoldenColumn, unknown>> = stated({
    case_id: item.id,
    ticket: item.prompt,
    intent: sliceName(item.slice),
    customer: item.customer,
    follow_ups: item.followUps,
    probe_scope: item.scope,
    expected_tools: expected.tools?.map((tool) => (tool.arguments || tool.outcome ? tool : tool.name)),
    forbidden_tools: expected.forbiddenTools,
    should_escalate: expected.escalate,
    expected_documents: expected.documents,
    must_mention: expected.mustMention,
    must_not_claim: expected.mustNotClaim,
    policy_constraints: expected.policyConstraints,
    ground_truth_response: expected.reference,
    failure_tags: item.tags,
  });
  const extra = Object.entries(item.extra ?? {}).filter(([name]) => !(name in columns));
  return JSON.parse(redact(JSON.stringify({ ...columns, ...Object.fromEntries(extra) }))) as NewRow;
}

function casesIn(path: string): Case[] {
  return existsSync(path) ? goldenCases(tableRows(path, GOLDEN_TABLE)) : [];
}

/** The cases with a new ticket, each under an id that is free. */
function newcomers(existing: readonly Case[], cases: readonly Case[]): Case[] {
  const tickets = new Set(existing.map(ticketKey));
  const ids = new Set(existing.map(({ id }) => id));
  return cases.flatMap((item) => {
    if (tickets.has(ticketKey(item))) return [];
    let { id } = item;
    for (let suffix = 2; ids.has(id); suffix++) id = `${item.id}-${suffix}`;
    tickets.add(ticketKey(item));
    ids.add(id);
    return [{ ...item, id }];
  });
}

/** The longer file is written beside the old one and read back before it takes its place. */
function appendThrough(draft: string, path: string, target: string, cases: readonly Case[]): Appended {
  const existing = casesIn(path);
  const added = newcomers(existing, cases);
  if (added.length > 0) {
    const exists = existsSync(target);
    if (exists) accessSync(target, constants.W_OK);
    const text = exists ? readFileSync(target, 'utf8') : '';
    writeFileSync(draft, withRows(path, text, GOLDEN_TABLE, added.map(goldenRow)), { flush: true });
    const written = casesIn(draft);
    if (
      written.length !== existing.length + added.length ||
      digestOf(written.slice(0, existing.length)) !== digestOf(existing)
    ) {
      throw new InputError(`Cannot add to ${path} without changing how its cases read.`, 'Name a new .jsonl file.');
    }
    if (exists) chmodSync(draft, statSync(target).mode);
    renameSync(draft, target);
  }
  return { added, duplicates: cases.length - added.length };
}

/** Adds cases to a golden set, or starts one. All that the file held stays as it was. */
export function appendGoldenCases(path: string, cases: readonly Case[]): Appended {
  tableFormat(path);
  const target = existsSync(path) ? realpathSync(path) : path;
  // Only one writer can create the draft, so it is the lock too.
  const draft = join(dirname(target), `.${basename(target)}.adding${extname(path)}`);
  let holdsDraft = false;
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, '', { flag: 'wx' });
    holdsDraft = true;
    const appended = appendThrough(draft, path, target, cases);
    holdsDraft = appended.added.length === 0;
    return appended;
  } catch (error) {
    if (error instanceof AdvisedError) throw error;
    if (codeOf(error) === 'EEXIST' && existsSync(draft)) {
      throw new InfrastructureError(`Another command is adding to ${path}.`, `Try again. If none is, delete ${draft}.`);
    }
    throw new InfrastructureError(
      `Cannot write ${path}: ${messageOf(error)}`,
      'It is unchanged. Check the path and the free space.',
    );
  } finally {
    if (holdsDraft) rmSync(draft, { force: true });
  }
}
