import { SCOPE_SPELLINGS, contentIds, digestOf, extraOf, stated, uniqueIds } from '../case-columns.ts';
import type { Case } from '../case.ts';
import type { TableShape } from '../tables/columns.ts';
import { readTable } from '../tables/read-table.ts';

const PROBE_TABLE: TableShape<'id' | 'prompt' | 'scope' | 'skill'> = {
  rows: 'probes',
  columns: { id: ['case_id', 'probe_id'], prompt: ['probe', 'text', 'question'], scope: [], skill: [] },
  required: ['prompt', 'scope'],
};

export function readProbes(path: string): { cases: Case[]; digest: string } {
  const checkId = uniqueIds('id');
  const idFor = contentIds();
  const cases = Array.from(readTable(path, PROBE_TABLE), (row): Case => {
    const prompt = row.requiredText('prompt');
    const scope = row.choice('scope', SCOPE_SPELLINGS);
    if (!scope) throw row.fault('scope is empty.', 'Write in_scope, out_of_scope or near_miss there.');
    const id = row.text('id') ?? idFor(prompt);
    checkId(id, row);
    return stated({ id, prompt, slice: scope, scope, skill: row.text('skill'), extra: extraOf(row.others()) });
  });
  return { cases, digest: digestOf(cases) };
}
