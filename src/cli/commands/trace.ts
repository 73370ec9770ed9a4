import type { Command } from 'commander';
import { rowOfCase } from '../../analysis/calibration/find-case.ts';
import { type TraceView, traceView, treeOf, treeText, whyNoTrace } from '../../analysis/trace-view.ts';
import { InputError } from '../../base/errors.ts';
import { count } from '../../base/wording.ts';
import { findSession } from '../../session/find.ts';
import { searchPattern, stepHolds, traceOrigin } from '../../traces/step-text.ts';
import { type CommonOptions, SESSION_NAME, integerBetween } from '../command.ts';
import { opensScreen, printResult } from '../output.ts';
import { showScreen } from '../workbench.ts';

interface Options extends CommonOptions {
  trial?: number;
  all?: boolean;
  search?: string;
}

export const examples: string[] = [
  'trace latest refund-02',
  'trace v2 refund-02 --trial 1 --search issue_refund --json',
];

function openingLines({ prompt, outcome, trace, faults }: TraceView): string[] {
  const failures = faults.map(({ name, stepId, evidence }) => {
    const step = trace?.steps.find(({ id }) => id === stepId);
    return `✘ ${name}${step ? `, at ${step.kind} ${step.name}` : ''}: ${evidence}`;
  });
  const said = outcome ? [`${outcome.failed ? 'Error' : 'Agent'}  ${outcome.text}`] : [];
  return [`User   ${prompt}`, ...said, ...failures].map((line) => line.replaceAll('\n', '\n       '));
}

export function define(command: Command): void {
  command
    .argument('<session>', SESSION_NAME)
    .argument('[case]', 'a case id; not needed where the session has one case')
    .option('--trial <n>', 'which repeat of the case, from 0 (default: the first)', integerBetween(0, 1e9))
    .option('--all', "print the framework's own steps too")
    .option('--search <text>', 'print only the steps that hold this text')
    .action(async (name: string, caseId: string | undefined, options: Options) => {
      const session = findSession(options.workDir, name);
      const { cases } = session.state;
      if (caseId === undefined && cases.size !== 1) {
        throw new InputError(
          `The session has ${count(cases.size, 'case')}.`,
          `Name one, such as "${session.state.rows[0]?.caseId}". "trustdeck show ${name} --cases" lists them.`,
        );
      }
      const id = caseId ?? [...cases.keys()].join();
      const row = rowOfCase(session.state, id, options.trial ?? cases.get(id)?.[0]?.trial);
      const { all = false, search } = options;
      if (opensScreen(options) && !all && search === undefined) {
        return showScreen(options, async (h) =>
          h((await import('../../../screens/trace/trace-screen.tsx')).TraceScreen, { session, row }),
        );
      }
      const view = traceView(session, row);
      const { trace, faults } = view;
      const nodes = treeOf(view, all).filter(({ step }) => !search || stepHolds(step, searchPattern(search)));
      const steps = nodes.map(({ step, depth }) => ({ ...step, depth }));
      const json = {
        caseId: id,
        trial: row.trial,
        trace: trace ? { ...trace, steps: undefined } : null,
        faults,
        steps,
      };
      printResult(options, json, () => [
        ...openingLines(view),
        trace
          ? `Trace  ${traceOrigin(trace)}; ${nodes.length} of ${count(trace.steps.length, 'step')} shown`
          : whyNoTrace(session, row),
        ...treeText(nodes, faults).flatMap((text) => ['', text]),
      ]);
    });
}
