import type { Command } from 'commander';
import { caseRecords } from '../../session/case-record.ts';
import { FILTER_HELP, checkFilter, filterRows } from '../../session/filter.ts';
import { findSession } from '../../session/find.ts';
import { type CommonOptions, SESSION_NAME } from '../command.ts';
import { jsonLine, opensScreen, printChunks } from '../output.ts';
import { printSession, showSession } from '../present.ts';

export const examples: string[] = ['show latest', 'show v2 --json', 'show v2 --cases --filter "refund is:failed"'];

function* asLines(records: Iterable<unknown>): Generator<string> {
  for (const record of records) yield jsonLine(record);
}

function* asArray(records: Iterable<unknown>): Generator<string> {
  let before = '[';
  for (const record of records) {
    yield before + jsonLine(record);
    before = ',';
  }
  yield before === '[' ? '[]\n' : ']\n';
}

export function define(command: Command): void {
  command
    .argument('<session>', SESSION_NAME)
    .option('--cases', 'print each case as a line of JSON; with --json, as one array')
    .option('--filter <words>', `only the cases that match: ${FILTER_HELP}`)
    .action(async (name: string, options: CommonOptions & { cases?: boolean; filter?: string }) => {
      const { cases, filter, json } = options;
      checkFilter(filter ?? '');
      const session = findSession(options.workDir, name);
      if (!cases && opensScreen(options)) return showSession(session, options, filter);
      if (!cases && filter === undefined) return void printSession(session, options);
      const records = caseRecords(session, filterRows(session.state, filter ?? ''));
      await printChunks(json ? asArray(records) : asLines(records));
    });
}
