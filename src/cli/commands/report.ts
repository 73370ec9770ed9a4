import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import {
  DEFAULT_MAX_CASES,
  FORMAT_NAMES,
  REPORT_FORMATS,
  type ReportChoices,
  type ReportFormat,
} from '../../reports/formats.ts';
import { reportChunks, writeReport } from '../../reports/write-report.ts';
import { findSession } from '../../session/find.ts';
import { type CommonOptions, SESSION_NAME, integerBetween, numberBetween } from '../command.ts';
import { jsonLine, printChunks, printResult } from '../output.ts';

interface Options extends CommonOptions, ReportChoices {
  format?: ReportFormat;
  against?: string;
  out?: string;
}

const cost = numberBetween(0, 1e6);

export const examples = [
  'report latest --out dashboard.html',
  'report v2 --against v1 --format md',
  'report latest --format roi --tickets 40000 --human-cost 6 --agent-cost 0.4 --wrong-answer-cost 15',
];

/** One JSON object whose `content` is the report, without holding it all. */
function* asJson(about: object, chunks: Iterable<string>): Generator<string> {
  yield jsonLine({ ...about, content: '' }).slice(0, -3);
  for (const chunk of chunks) yield jsonLine(chunk).slice(1, -2);
  yield '"}\n';
}

async function report(name: string, options: Options): Promise<void> {
  const { workDir, out, json } = options;
  const suffix = extname(out ?? '').toLowerCase();
  const format = options.format ?? FORMAT_NAMES.find((one) => REPORT_FORMATS[one].suffix === suffix) ?? 'md';
  const session = findSession(workDir, name);
  const against = options.against === undefined ? undefined : findSession(workDir, options.against);
  const wanted = { ...options, format, against };
  const about = { session: session.state.header.id, format };
  // Nobody reads a dashboard's source in a terminal.
  if (out !== undefined || (format === 'html' && !json && process.stdout.isTTY)) {
    const path = writeReport(session, wanted);
    return printResult(options, { ...about, path }, () => [`Wrote ${path}`]);
  }
  const chunks = reportChunks(session, wanted);
  await printChunks(json ? asJson({ ...about, path: null }, chunks) : chunks);
}

export function define(command: Command): void {
  const formats = FORMAT_NAMES.map((format) => `  ${format.padEnd(10)}${REPORT_FORMATS[format].title}`);
  command
    .argument('<session>', SESSION_NAME)
    .addOption(new Option('--format <format>', 'by default, what --out is named as, or else md').choices(FORMAT_NAMES))
    .option('--against <session>', 'a baseline to compare with')
    .option('--out <file>', 'write this file instead of printing')
    .option('--max-cases <n>', 'html: cases in the explorer', integerBetween(0, 1_000_000), DEFAULT_MAX_CASES)
    .option('--tickets <n>', 'roi: tickets a month', integerBetween(1, 1e10))
    .option('--human-cost <dollars>', 'roi: a ticket handled by a person', cost)
    .option('--agent-cost <dollars>', 'roi: a ticket taken by the agent', cost)
    .option('--wrong-answer-cost <dollars>', 'roi: the harm of a wrong answer', cost)
    .option('--metric <name>', 'roi: the metric that means resolved (default: resolution_accuracy, then reward)')
    .addHelpText('after', ['\nFormats:', ...formats].join('\n'))
    .action(report);
}
