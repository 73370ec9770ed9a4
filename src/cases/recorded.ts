import { fieldsOf, stringOf } from '../traces/json-values.ts';
import { SCOPE_SPELLINGS, contentIds, extraOf, sliceName, stated } from './case-columns.ts';
import { type Case, UNSLICED } from './case.ts';
import { type TableShape, nameKey } from './tables/columns.ts';
import { readTable } from './tables/read-table.ts';
import { type Row, isBlank, numberIn, optionNamed } from './tables/row.ts';

const COLUMNS = {
  case_id: ['id'],
  prompt: ['ticket', 'question', 'message', 'input', 'query', 'text'],
  reply: ['response', 'completion', 'answer', 'output'],
  trial: [],
  scope: [],
  intent: [],
  context: ['knowledge', 'evidence', 'contexts'],
  scores: [],
};
type RecordedRow = Row<keyof typeof COLUMNS>;

/** Where there is no reply column, `old_reply` and `new_reply` hold one reply each. */
const NAMED_REPLY = /^(.+)[_ ](?:reply|response)$/i;
const SCORE_HEADING = /^scores?\s*[._: -]\s*(\S.*)$/i;
/** Not one of `COLUMNS`: beside a reply it may be a reviewer's note, which is kept like any column of the user's own. */
const ERROR_HEADING = /^(errors?|error[_ .-]?(message|msg)|exception)$/i;
const NO_VALUE = /^"(#?n\/?a|nan|null|none|-)"$/i;

const RECORDED_TABLE: TableShape<keyof typeof COLUMNS> = {
  rows: 'recorded replies',
  columns: COLUMNS,
  required: ['prompt', 'reply'],
  // A log's line for a call that failed may have no reply field at all.
  standIns: { reply: new RegExp(`${NAMED_REPLY.source}|${ERROR_HEADING.source}`, 'i') },
};

export interface RecordedReply {
  case: Case;
  /** As the file numbers it, and 0 where it does not. */
  trial: number;
  reply: string;
  /** Why there is no reply. */
  error?: string;
  scores?: Record<string, number>;
}

function scoreIn(value: unknown): number | undefined {
  const word = optionNamed(JSON.stringify(value), { pass: ['passed', 'true', 'yes'], fail: ['failed', 'false', 'no'] });
  return numberIn(value) ?? (word && Number(word === 'pass'));
}

/** Gives each metric one name: ours for a variant of ours, else the file's first spelling. */
function metricNames(ours: readonly string[]): (spelt: string) => string {
  const first = new Map<string, string>();
  return (spelt) => {
    const key = sliceName(spelt).replace(/[ -]/g, '_');
    if (!first.has(key)) first.set(key, ours.find((name) => nameKey(name) === nameKey(spelt)) ?? spelt.trim());
    return first.get(key) ?? spelt;
  };
}

export function statedError(value: unknown): string | undefined {
  const json = JSON.stringify(value);
  if (isBlank(value) || NO_VALUE.test(json) || /^"?(false|no|0(\.0)?|\[\]|\{\})"?$/i.test(json)) return undefined;
  if (/^"?(true|yes|1)"?$/i.test(json)) return 'The recording says that the call failed.';
  return stringOf(fieldsOf(value).message ?? value) ?? json;
}

function errorOf(row: RecordedRow): string | undefined {
  const cells = row.others().filter(([heading]) => ERROR_HEADING.test(heading));
  return cells.map(([, value]) => statedError(value)).find(Boolean);
}

function scoresOf(row: RecordedRow, nameFor: (spelt: string) => string): RecordedReply['scores'] {
  const columns = row.others().flatMap(([heading, value]): [string, unknown][] => {
    const metric = SCORE_HEADING.exec(heading)?.[1];
    return metric ? [[metric, value]] : [];
  });
  const given = [...Object.entries(row.mapping('scores', '{"groundedness": 1}') ?? {}), ...columns];
  const scores = given
    .filter(([, value]) => !isBlank(value) && !NO_VALUE.test(JSON.stringify(value)))
    .map(([metric, value]): [string, number] => {
      const score = scoreIn(value);
      if (score !== undefined && score >= 0 && score <= 1) return [nameFor(metric), score];
      throw row.fault(`the score for ${metric} is ${JSON.stringify(value)}.`, 'Write a number from 0 to 1 there.');
    });
  return scores.length > 0 ? Object.fromEntries(scores) : undefined;
}

/** A row's replies, each with what it adds to the case's id. */
function repliesOf(row: RecordedRow): [suffix: string, reply: string][] {
  if (row.has('reply')) return [['', row.passage('reply') ?? '']];
  const cells = new Map(row.others());
  const headings = row.otherHeadings().filter((heading) => NAMED_REPLY.test(heading));
  if (headings.length === 0) {
    if (errorOf(row) !== undefined) return [['', '']];
    throw row.fault('there is no "reply" column.', 'Only a row that states an error may go without one.');
  }
  return headings.map((heading) => {
    const reply = cells.get(heading) ?? '';
    const suffix = headings.length > 1 ? heading.replace(NAMED_REPLY, '-$1') : '';
    return [suffix, typeof reply === 'string' ? reply.trim() : JSON.stringify(reply)];
  });
}

/** Streams a table of recorded replies. A fault is thrown when its row is reached. */
export function* readRecordedReplies(path: string, builtInMetrics: readonly string[] = []): Generator<RecordedReply> {
  const lines = new Map<string, number>();
  const idFor = contentIds();
  const nameFor = metricNames(builtInMetrics);
  for (const row of readTable(path, RECORDED_TABLE)) {
    // An agent may have spoken first.
    const prompt = row.text('prompt') ?? '';
    const context = row.passage('context');
    const trial = row.wholeNumber('trial') ?? 0;
    const id = row.has('case_id') ? row.requiredText('case_id') : idFor([prompt, context], trial);
    const key = JSON.stringify([id, trial]);
    if (lines.has(key)) {
      const cause = `the case_id "${id}" is repeated: line ${lines.get(key)} has it too.`;
      throw row.fault(cause, 'Give each row its own id, or number the repeats in a "trial" column.');
    }
    lines.set(key, row.line);

    const scope = row.choice('scope', SCOPE_SPELLINGS);
    const slice = sliceName(row.text('intent') ?? scope ?? UNSLICED);
    const isRead = (heading: string): boolean =>
      SCORE_HEADING.test(heading) || (!row.has('reply') && NAMED_REPLY.test(heading));
    const extra = extraOf(row.others().filter(([heading]) => !isRead(heading)));
    const scores = scoresOf(row, nameFor);
    const replies = repliesOf(row);
    if (prompt === '' && context === undefined && replies.every(([, reply]) => reply === '')) {
      throw row.fault('this row has neither a prompt nor a reply.', 'If it is a total or a note, remove it.');
    }
    for (const [suffix, reply] of replies) {
      const asked = stated({ id: id + suffix, prompt, slice, scope, context, extra });
      yield stated({ case: asked, trial, reply, error: reply === '' ? errorOf(row) : undefined, scores });
    }
  }
}
