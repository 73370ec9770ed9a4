import type { Command } from 'commander';
import type { LiveRun } from '../../../screens/conformance/live-run.ts';
import { InfrastructureError, InputError } from '../../base/errors.ts';
import { CORPORA } from '../../evidence/conformance/corpora.ts';
import { type ConformanceRequest, type Plan, planConformance } from '../../evidence/conformance/plan.ts';
import { PINNED_RELEASE } from '../../evidence/conformance/release.ts';
import {
  type ConformanceReport,
  DEFAULT_REPORT,
  type ReportRow,
  isClean,
  saveReport,
} from '../../evidence/conformance/report.ts';
import { runConformance } from '../../evidence/conformance/run.ts';
import { closingLines, openingLines, rowLines } from '../../evidence/conformance/wording.ts';
import { type CommonOptions, numberBetween } from '../command.ts';
import { withInterrupts } from '../interrupts.ts';
import { opensScreen, printLines, printResult, tell } from '../output.ts';
import { showScreen } from '../workbench.ts';

interface Options extends CommonOptions, ConformanceRequest {
  report: string;
  listCorpora?: boolean;
}

export const examples: string[] = [
  'conformance',
  'conformance --verifier "aee-verify -validity-only -json"',
  'conformance --corpus anchored-chain --verifier ./my-verifier',
  'conformance --runtime "node my-adapter.js"',
];

/** Probity's exit codes, which are not those of the other commands. */
const EXIT = { clean: 0, failed: 1, notRun: 2 };

const STOPPED = new InfrastructureError('The run was stopped before its end, and no report was written.');

/** Prints the rows in the corpus's order, each as soon as those before it have ended. */
async function runPlainly(plan: Plan, options: Options): Promise<ConformanceReport> {
  const print = options.json ? () => {} : printLines;
  const idWidth = Math.max(0, ...plan.suite.trials.map(({ vector }) => vector.id.length));
  const waiting = new Map<number, string[]>();
  let next = 0;
  let flushing: NodeJS.Immediate | undefined;
  function flush(): void {
    const ready: string[] = [];
    for (let lines; (lines = waiting.get(next)); next++) ready.push(...lines);
    if (ready.length > 0) print(ready);
    flushing = undefined;
  }
  print(openingLines(plan));
  function onRow(row: ReportRow, index: number): void {
    waiting.set(index, rowLines(row, idWidth));
    flushing ??= setImmediate(flush);
  }
  // The programs under test are in process groups of their own, which Ctrl-C does not reach.
  const stop = new AbortController();
  const report = await withInterrupts(
    () => stop.abort(STOPPED),
    () => runConformance(plan, { onRow, signal: stop.signal }),
  );
  flush();
  saveReport(report, options.report);
  return report;
}

/** The operator may run other corpora from the screen. The last run is the one that counts. */
async function runOnScreen(plan: Plan, options: Options): Promise<ConformanceReport> {
  let last: LiveRun | undefined;
  await showScreen(options, async (createElement) => {
    const { ConformanceScreen } = await import('../../../screens/conformance/conformance-screen.tsx');
    const onRun = (started: LiveRun): void => void (last = started);
    return createElement(ConformanceScreen, { request: options, plan, reportPath: options.report, onRun });
  });
  if (last?.report) return last.report;
  throw last?.error ?? STOPPED;
}

async function run(options: Options): Promise<void> {
  if (options.listCorpora) {
    const names = CORPORA.map(({ name }) => name);
    return printResult(options, names, () => names);
  }
  const plan = await planConformance(options, tell);
  const report = await (opensScreen(options) ? runOnScreen : runPlainly)(plan, options);
  printResult(options, report, () => closingLines(report, options.report));
  process.exitCode = isClean(report) ? EXIT.clean : EXIT.failed;
}

export function define(command: Command): void {
  command
    .option('--corpus <name>', 'one of --list-corpora (default: vectors)')
    .option('--vectors <dir>', "a corpus's folder, in place of a release")
    .option('--release <version>', `the release of Probity's vectors to get (default: ${PINNED_RELEASE})`)
    .option('--verifier <command>', "the verifier to test (env: AEE_EXTERNAL_VERIFIER; default: Trustdeck's own)")
    .option('--runtime <command>', 'test this adapter on writes whose replies get lost')
    .option('--report <file>', 'where the report goes', DEFAULT_REPORT)
    .option(
      '--timeout <seconds>',
      "the limit for one run (default: the contract's, 60 to 120)",
      numberBetween(0.1, 3600),
    )
    .option('--list-corpora', 'print the names of the corpora that can be run')
    .addHelpText('after', '\nExit status: 0 clean, 1 a vector failed or the corpus was refused, 2 nothing was run.')
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.clean : EXIT.notRun))
    .action(async (options: Options) => {
      if (options.runtime === undefined) options.verifier ??= process.env.AEE_EXTERNAL_VERIFIER || undefined;
      await run(options).catch((error: unknown) => {
        // Here 1 means that a verifier failed, so bad input must not exit with it.
        throw error instanceof InputError ? new InfrastructureError(error.message, error.advice) : error;
      });
    });
}
