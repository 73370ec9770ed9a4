import { existsSync, writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { STARTER_FILES } from '../../agents/config/starter-files.ts';
import { InfrastructureError, codeOf, messageOf } from '../../base/errors.ts';
import type { CommonOptions } from '../command.ts';
import { printResult } from '../output.ts';

export const examples = ['init'];

/** Whether the file was written. One that exists is left as it is. */
function writeNew(name: string, content: string): boolean {
  // A new agents.yaml would hide the user's agents.yml.
  if (existsSync(name.replace(/\.yaml$/, '.yml'))) return false;
  try {
    writeFileSync(name, content, { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw new InfrastructureError(
      `Cannot write ${name}: ${messageOf(error)}.`,
      'Run this in a folder that you can write to.',
    );
  }
}

export function define(command: Command): void {
  command.action((options: CommonOptions) => {
    const written: string[] = [];
    const kept: string[] = [];
    for (const [name, content] of Object.entries(STARTER_FILES)) (writeNew(name, content) ? written : kept).push(name);
    printResult(options, { written, kept }, () => [
      ...written.map((name) => `✔ Wrote ${name}`),
      ...kept.map((name) => `· Kept your ${name}`),
      '',
      "Put your agent's address in agents.yaml, then:",
      '  trustdeck doctor                              checks the setup',
      '  trustdeck pipeline my_agent                   probes the agent against its card',
      '  trustdeck eval my_agent --golden golden.yaml  runs your tickets',
    ]);
  });
}
