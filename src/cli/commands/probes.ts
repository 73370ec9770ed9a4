import { Argument, type Command } from 'commander';
import { SCOPES, type Scope } from '../../cases/case.ts';
import { rescopeProbe } from '../../run/revise-probe.ts';
import { findSession } from '../../session/find.ts';
import { type CommonOptions, SESSION_NAME } from '../command.ts';
import { tell } from '../output.ts';
import { printSession } from '../present.ts';

export const examples: string[] = ['probes latest p-3fa1c2d0 strike', 'probes latest p-3fa1c2d0 in_scope'];

export function define(command: Command): void {
  command
    .argument('<session>', SESSION_NAME)
    .argument('<probe>', "the probe's id")
    .addArgument(
      new Argument('<where>', 'its new scope, which also restores a struck probe').choices(['strike', ...SCOPES]),
    )
    .action((name: string, caseId: string, where: Scope | 'strike', options: CommonOptions) => {
      const session = findSession(options.workDir, name);
      rescopeProbe(session, caseId, where === 'strike' ? null : where, options.workDir);
      tell(where === 'strike' ? `Struck ${caseId}.` : `${caseId} now counts as ${where}.`);
      printSession(session, options);
    });
}
