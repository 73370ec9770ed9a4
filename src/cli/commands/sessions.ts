import type { Command } from 'commander';
import { agentTitle } from '../../agents/profile.ts';
import { safeLine } from '../../base/safe-text.ts';
import { textTable } from '../../base/text-table.ts';
import { savedSessions } from '../../run/open-session.ts';
import type { Summary } from '../../session/summary.ts';
import { caveats, headline } from '../../session/wording.ts';
import type { CommonOptions } from '../command.ts';
import { opensScreen, printResult, tell } from '../output.ts';
import { showScreen } from '../workbench.ts';

export const examples: string[] = ['sessions', 'sessions --json'];

function sessionLines(summaries: readonly Summary[]): string[] {
  if (summaries.length === 0) return ['There is no session yet. Try "trustdeck demo".'];
  const rows = summaries.map((summary) => [
    summary.session,
    summary.label ?? '',
    agentTitle(summary.agent),
    summary.kind,
    summary.finished ? summary.verdict : 'unfinished',
    String(summary.counts.total),
    [headline(summary)?.text ?? [], caveats(summary)].flat().join(', '),
  ]);
  return textTable([
    ['session', 'label', 'agent', 'kind', 'verdict', 'trials', ''],
    ...rows.map((row) => row.map(safeLine)),
  ]);
}

export function define(command: Command): void {
  command.action(async (options: CommonOptions) => {
    if (opensScreen(options))
      return showScreen(options, async (h) =>
        h((await import('../../../screens/browser/browser-screen.tsx')).BrowserScreen),
      );
    const { summaries, faults } = savedSessions(options.workDir);
    faults.forEach(tell);
    printResult(options, summaries, () => sessionLines(summaries));
  });
}
