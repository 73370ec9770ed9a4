import { join } from 'node:path';
import type { Command } from 'commander';
import { type Harvest, harvestFailures } from '../../analysis/harvest.ts';
import { safeLine } from '../../base/safe-text.ts';
import { count } from '../../base/wording.ts';
import { findSession } from '../../session/find.ts';
import { type CommonOptions, SESSION_NAME } from '../command.ts';
import { printResult } from '../output.ts';

const LISTED = 20;

export const examples = ['harvest latest', 'harvest nightly --out golden/regressions.csv'];

function harvestLines({ added, duplicates, failed, withoutTicket }: Harvest, file: string): string[] {
  if (failed === 0) return ['No case failed, so nothing was added. Errors and unjudged cases are not failures.'];
  const unchecked = added.filter(({ expected, scope }) => !expected && !scope).length;
  return [
    `${count(failed, 'case')} failed. Added ${count(added.length, 'case')} to ${file}.`,
    ...added.slice(0, LISTED).map(({ id, tags = [] }) => safeLine(`+ ${id} (${tags.join(', ')})`)),
    ...(added.length > LISTED ? [`  and ${count(added.length - LISTED, 'other')}`] : []),
    ...(duplicates > 0 ? [`Left out ${count(duplicates, 'duplicate')}.`] : []),
    ...(withoutTicket > 0 ? [`Left out ${count(withoutTicket, 'case')} with no words from the user.`] : []),
    ...(unchecked > 0
      ? [`Add expected_tools or must_mention to the ${count(unchecked, 'case')} with no expectations.`]
      : []),
    ...(added.length > 0 ? [`Run the set with: trustdeck eval <agent> --golden ${file}`] : []),
  ];
}

export function define(command: Command): void {
  command
    .argument('<session>', SESSION_NAME)
    .option('--out <file>', 'the golden set to add to (default: regressions.jsonl in the work folder)')
    .action((name: string, options: CommonOptions & { out?: string }) => {
      const file = options.out ?? join(options.workDir, 'regressions.jsonl');
      const harvest = harvestFailures(findSession(options.workDir, name), file);
      const json = { file, ...harvest, added: harvest.added.length, caseIds: harvest.added.map(({ id }) => id) };
      printResult(options, json, () => harvestLines(harvest, file));
    });
}
