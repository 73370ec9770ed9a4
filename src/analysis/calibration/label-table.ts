import * as z from 'zod';
import { InputError } from '../../base/errors.ts';
import { readTable } from '../../cases/tables/read-table.ts';
import { type Row as TableRow, numberIn, optionNamed } from '../../cases/tables/row.ts';
import { optionScores } from '../../scoring/metrics.ts';
import { type Label, SKIPPED } from '../../session/labels/label.ts';
import { newLabel } from '../../session/labels/new-label.ts';
import type { Session } from '../../session/session.ts';
import type { Row } from '../../session/state.ts';
import { loggedDraws } from './audit.ts';
import { caseIdFinder, rowOfCase } from './find-case.ts';
import { metricNamed, metricsOf } from './population.ts';

const COLUMNS = {
  case_id: ['id', 'case'],
  metric: [],
  label: [],
  annotator: ['labeller', 'labeler', 'rater', 'reviewer'],
  trial: [],
  mode: [],
  note: ['notes', 'comment'],
  reply: [],
  reply_digest: [],
  probability: [],
  drawn_among: [],
  rubric_version: [],
  revised: [],
  labelled_at: [],
} as const;
type Line = TableRow<keyof typeof COLUMNS>;

const FAULTS_SHOWN = 10;

/** What stands in for a column that the file lacks or leaves blank. */
export type ImportDefaults = Partial<Pick<Label, 'annotator' | 'metric' | 'mode'>>;

/** The option that a typed label means, in any letter case. `newLabel` refuses an unknown one. */
export function labelNamed(typed: string, metric: string): string {
  const own = Object.fromEntries([...Object.keys(optionScores(metric, undefined)), SKIPPED].map((name) => [name, []]));
  const spellings = { ...own, pass: ['passed', 'p', 'true'], fail: ['failed', 'f', 'false'] };
  const score = numberIn(typed);
  if (score === undefined) return optionNamed(typed, spellings) ?? typed;
  return score === 1 ? 'pass' : score === 0 ? 'fail' : typed;
}

const spaced = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

/** The row that a line labels, or undefined where the line describes a reply that this session does not hold. */
function rowOf(session: Session, caseId: string, line: Line): Row | undefined {
  const trial = line.wholeNumber('trial');
  const digest = line.text('reply_digest');
  const text = digest === undefined ? line.text('reply') : undefined;
  if (digest === undefined && text === undefined) return rowOfCase(session.state, caseId, trial);
  if (digest === undefined && !session.state.cases.has(caseId)) return rowOfCase(session.state, caseId, trial);
  const same = (session.state.cases.get(caseId) ?? []).filter((row) =>
    text === undefined ? row.replyDigest === digest : spaced(session.detail(row).reply?.text ?? '') === spaced(text),
  );
  return same.find((row) => row.trial === trial) ?? same[0];
}

function probabilityOf(line: Line): number | undefined {
  const text = line.text('probability');
  const probability = numberIn(text);
  if (text === undefined || (probability !== undefined && probability > 0 && probability <= 1)) return probability;
  throw new InputError(`probability is "${text}".`, 'Write a number above 0 and up to 1 there.');
}

/** A time that a spreadsheet has respelt, or that is yet to come, gives way to the time of the import. */
function timeOf(line: Line, now: string): string {
  const given = z.iso.datetime({ offset: true }).safeParse(line.text('labelled_at')).data;
  const at = given === undefined ? now : new Date(given).toISOString();
  return at < now ? at : now;
}

/** A row of a label file. Where it gives no label, `passedOver` says why. */
export type LabelLine = { line: number } & (
  | { label: Label; row: Row }
  | { passedOver: 'blank' }
  | ({ passedOver: 'other reply' } & Pick<Label, 'metric' | 'mode'>)
);

function lineReader(session: Session, defaults: ImportDefaults): (line: Line) => LabelLine {
  const [metrics, drawOf, now] = [metricsOf(session.state), loggedDraws(session), new Date().toISOString()];
  const caseIdOf = caseIdFinder(session.state);
  return (line) => {
    const filled = (column: 'metric' | 'annotator'): string => {
      const text = line.text(column) ?? defaults[column];
      if (text === undefined)
        throw new InputError(`there is no ${column}.`, `Fill that column in, or give --${column}.`);
      return text;
    };
    const typed = line.text('label');
    if (typed === undefined) return { line: line.line, passedOver: 'blank' };
    const metric = metricNamed(filled('metric'), metrics);
    const mode = line.choice('mode', { audit: [], review: [] }) ?? defaults.mode ?? 'review';
    const row = rowOf(session, caseIdOf(line.requiredText('case_id')), line);
    if (row === undefined) return { line: line.line, passedOver: 'other reply', metric, mode };
    const draw = drawOf(row, metric);
    const label = newLabel(session, row, {
      metric,
      mode,
      label: labelNamed(typed, metric),
      annotator: filled('annotator').normalize(),
      note: line.text('note'),
      probability: mode === 'audit' ? (probabilityOf(line) ?? draw?.probability) : undefined,
      drawnAmong: mode === 'audit' ? (line.wholeNumber('drawn_among') ?? draw?.drawnAmong) : undefined,
      rubricVersion: line.text('rubric_version'),
      revised: line.flag('revised') || undefined,
      at: timeOf(line, now),
    });
    return { line: line.line, label, row };
  };
}

/** Reads a table of labels against a session. It names the first few bad rows together, so one edit can mend them. */
export function readLabelTable(session: Session, path: string, defaults: ImportDefaults): LabelLine[] {
  const read = lineReader(session, defaults);
  const lines: LabelLine[] = [];
  const faults: InputError[] = [];
  for (const line of readTable(path, { rows: 'labels', columns: COLUMNS, required: ['case_id', 'label'] })) {
    try {
      lines.push(read(line));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message.startsWith(`${path}, line`) ? error : line.fault(error.message, error.advice ?? ''));
      if (faults.length === FAULTS_SHOWN) break;
    }
  }
  if (faults.length === 0) return lines;
  const advice = [...new Set(faults.map((fault) => fault.advice)), 'No label was imported.'];
  throw new InputError(faults.map(({ message }) => message).join('\n'), advice.join('\n'));
}
