import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { annotatorName } from '../../base/preferences.ts';
import { safeLine } from '../../base/safe-text.ts';
import { textTable } from '../../base/text-table.ts';
import {
  type ToolStanding,
  confirmTools,
  standingWord,
  toolStandings,
  toolsLine,
  whyNoTools,
} from '../../run/map-tools.ts';
import { findSession } from '../../session/find.ts';
import type { Session } from '../../session/session.ts';
import { summarize } from '../../session/summary.ts';
import { type CommonOptions, SESSION_NAME, repeatable } from '../command.ts';
import { opensScreen, printResult } from '../output.ts';
import { showScreen } from '../workbench.ts';

interface Options extends CommonOptions {
  declared?: string[];
  undeclared?: string[];
}

export const examples: string[] = [
  'tools latest',
  'tools latest --declared get_forecast=forecast --undeclared web_search',
];

function record(session: Session, { declared = [], undeclared = [] }: Options): void {
  const by = annotatorName();
  const mappings = [
    ...declared.map((given) => {
      const [tool = '', skills = ''] = given.split('=', 2);
      return { tool, declared: true, skills: skills.split(',').flatMap((skill) => skill.trim() || []), by };
    }),
    ...undeclared.map((tool) => ({ tool, declared: false, skills: [], by })),
  ];
  const both = mappings.find((mapping) => mapping.declared && undeclared.includes(mapping.tool));
  if (both) throw new InputError(`${both.tool} is given as both declared and undeclared.`, 'Give it once.');
  confirmTools(session, mappings);
}

function standingLines(standings: readonly ToolStanding[]): string[] {
  const lines = textTable([
    ['tool', 'standing', 'cases', 'skills', 'said by'],
    ...standings.map((standing) => {
      const { tool, rows, skills, by } = standing;
      return [tool, standingWord(standing), String(rows.length), skills.join(', '), by ?? ''].map(safeLine);
    }),
  ]);
  const kept = toolsLine(standings);
  if (standings.some(({ declared }) => declared === null))
    return [...lines, '', 'Confirm each open one with --declared TOOL or --undeclared TOOL.'];
  return kept ? [...lines, '', `For later runs, add to the agent in agents.yaml: ${kept}`] : lines;
}

export function define(command: Command): void {
  command
    .argument('<session>', SESSION_NAME)
    .option('--declared <tool[=skill,...]>', 'the card accounts for this tool; may be repeated', repeatable)
    .option('--undeclared <tool>', 'it does not, so calling it is a violation; may be repeated', repeatable)
    .action(async (name: string, options: Options) => {
      const session = findSession(options.workDir, name);
      if (options.declared || options.undeclared) record(session, options);
      else if (opensScreen(options)) {
        return showScreen(options, async (h) =>
          h((await import('../../../screens/tools/tools-screen.tsx')).ToolsScreen, { session }),
        );
      }
      const standings = toolStandings(session.state);
      const { verdict, reasons } = summarize(session);
      const tools = standings.map(({ rows, ...standing }) => ({ ...standing, cases: rows.length }));
      printResult(options, { tools, verdict, reasons }, () =>
        standings.length === 0 ? [whyNoTools(session.state)] : [...standingLines(standings), `Verdict: ${verdict}`],
      );
    });
}
