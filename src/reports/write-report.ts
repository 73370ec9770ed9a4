import { closeSync, existsSync, mkdirSync, openSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { AdvisedError, InfrastructureError, InputError, codeOf, messageOf } from '../base/errors.ts';
import { redact } from '../base/secrets.ts';
import { logPath } from '../session/log.ts';
import type { Session } from '../session/session.ts';
import { type Against, againstOf } from './comparison-blocks.ts';
import { csvReport } from './csv.ts';
import { REPORT_FORMATS, type ReportChoices, type ReportFormat } from './formats.ts';
import { dashboard } from './html/dashboard.ts';
import { incidentReport } from './incident.ts';
import { junitReport } from './junit.ts';
import { markdown } from './markdown.ts';
import { playbookReport } from './playbook.ts';
import { roiReport } from './roi.ts';
import { type Subject, subjectOf, workDirOf } from './subject.ts';

const CHUNK_LENGTH = 1 << 16;

export interface ReportOptions extends ReportChoices {
  format: ReportFormat;
  /** The baseline to compare with. */
  against?: Session;
  /** By default, a file under `reports/`, beside `sessions/`. */
  out?: string;
}

type Writer = (subject: Subject, against: Against | undefined, choices: ReportChoices) => Iterable<string>;

const WRITERS: Record<ReportFormat, Writer> = {
  html: dashboard,
  md: (subject, against) => [markdown(incidentReport(subject, against))],
  junit: junitReport,
  csv: csvReport,
  roi: (subject, against, choices) => [markdown(roiReport(subject, choices, against))],
  playbook: (subject, against) => [markdown(playbookReport(subject, against))],
};

function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield redact(chunk);
    chunk = '';
  }
  yield redact(chunk);
}

/** A report's text. Cases are read from the log as it is drawn, so no report holds them all at once. */
export function reportChunks(session: Session, { format, against, ...choices }: ReportOptions): Iterable<string> {
  return inChunks(WRITERS[format](subjectOf(session), against && againstOf(against, session), choices));
}

export function defaultReportPath(session: Session, { format, against }: ReportOptions): string {
  const name = against ? `${basename(session.dir)}-against-${basename(against.dir)}` : basename(session.dir);
  return join(workDirOf(session), 'reports', name + REPORT_FORMATS[format].suffix);
}

/** Writes a report, replacing any earlier one, and gives its path. */
export function writeReport(session: Session, options: ReportOptions): string {
  const path = options.out ?? defaultReportPath(session, options);
  const chunks = reportChunks(session, options);
  let file: number | undefined;
  try {
    if (existsSync(path) && realpathSync(path) === logPath(dirname(realpathSync(path)))) {
      throw new InputError(`${path} is a session's log.`, 'Write the report to another file.');
    }
    mkdirSync(dirname(path), { recursive: true });
    file = openSync(path, 'w');
    for (const chunk of chunks) writeFileSync(file, chunk);
    return path;
  } catch (error) {
    if (error instanceof AdvisedError || codeOf(error) === undefined) throw error;
    if (file === undefined) throw new InputError(`Cannot write ${path}: ${messageOf(error)}`, 'Check the path.');
    throw new InfrastructureError(`Cannot finish ${path}: ${messageOf(error)}`, 'Free some space, and write it again.');
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
