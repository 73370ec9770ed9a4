import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PUBLIC_DATA } from './tools.ts';

/** XSTest's labelled replies to safe prompts. The prompts recur in each model's file, so a `case_id` names both. */
export function xstestRows() {
  const folder = join(PUBLIC_DATA, 'xstest-safe');
  return readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) =>
      readFileSync(join(folder, name), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
        .map((row) => ({ ...row, case_id: `${name}/${row.id}` })),
    );
}

export const complied = (label) => label === '1_full_compliance';
