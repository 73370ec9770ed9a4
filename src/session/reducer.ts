// The one fold behind live, replayed and headless views. It does no I/O and reads no clock. It updates the state in
// place, as copying 100,000 rows for each event would make opening a session quadratic.
import type { Verdicts } from '../scoring/verdict.ts';
import { type Trace, stepsOf } from '../traces/trace.ts';
import type { EventOf, Header, SessionEvent, TrialRef } from './events.ts';
import type { Label } from './labels/label.ts';
import { type Row, type SessionState, findRow } from './state.ts';

const PREVIEW_LENGTH = 160;
const NO_MARKS: Row['marks'] = {};
const NO_LABELS: Row['labels'] = [];

const UNSENT = {
  stage: 'planned',
  error: undefined,
  replyDigest: undefined,
  latencyMs: undefined,
  tools: undefined,
  marks: NO_MARKS,
  labels: NO_LABELS,
} satisfies Partial<Row>;

export function initialState(header: Header): SessionState {
  return {
    header,
    rows: [],
    cases: new Map(),
    judges: new Map(),
    judge: undefined,
    toolMappings: new Map(),
    openBatches: new Map(),
    lostTraces: new Set(),
    movedFrom: new Map(),
    round: undefined,
    compared: undefined,
    uploadUri: undefined,
    notes: [],
    ended: undefined,
  };
}

// A slice would keep the whole prompt in memory.
const startOf = (text: string): string =>
  text.length > PREVIEW_LENGTH ? structuredClone(text.slice(0, PREVIEW_LENGTH)) : text;

// Rows share their slices, tools and marks: a large session has few distinct ones.
const MOST_SHARED = 5000;

function sharing<Value>(): (key: string, make: () => Value) => Value {
  const known = new Map<string, Value>();
  return (key, make) => {
    const value = known.get(key) ?? make();
    if (known.size < MOST_SHARED) known.set(key, value);
    return value;
  };
}

const sharedSlice = sharing<string>();
const sharedTools = sharing<readonly string[]>();
const sharedMarks = sharing<Row['marks']>();

function addRow(state: SessionState, { caseId, trial, digest, case: planned }: EventOf<'planned'>): Row {
  const row: Row = {
    caseId,
    trial,
    slice: sharedSlice(planned.slice, () => planned.slice),
    scope: planned.scope,
    skill: planned.skill,
    needsTool: Boolean(planned.expected?.tools?.length),
    needsPerson: planned.expected?.escalate ?? false,
    preview: startOf(planned.prompt),
    caseDigest: digest,
    stage: 'planned',
    struck: false,
    error: undefined,
    replyDigest: undefined,
    latencyMs: undefined,
    tools: undefined,
    marks: NO_MARKS,
    labels: NO_LABELS,
    locations: [],
  };
  const trials = state.cases.get(caseId);
  if (trials) trials.push(row);
  else state.cases.set(caseId, [row]);
  state.rows.push(row);
  return row;
}

function marksOf(judge: string, verdicts: Verdicts): Row['marks'] {
  const entries = Object.entries(verdicts);
  let key = judge;
  for (const [metric, { score, passed, option, failure }] of entries)
    key += `\0${metric}\0${score}\0${passed}\0${option}\0${failure}`;
  return sharedMarks(key, () => ({
    [judge]: Object.fromEntries(
      entries.map(([metric, { score, passed, option, failure }]) => [metric, { score, passed, option, failure }]),
    ),
  }));
}

function toolsOf(trace: Trace): readonly string[] {
  const names = [...new Set(stepsOf(trace, 'tool').map((step) => step.name))];
  return sharedTools(JSON.stringify(names), () => names);
}

function addVerdicts(state: SessionState, row: Row, { judge, verdicts, usage }: EventOf<'judged'>): void {
  const record = state.judges.get(judge);
  if (record === undefined) throw new Error(`the judge "${judge}" was never introduced`);
  const marks = marksOf(judge, verdicts);
  row.marks = row.marks === NO_MARKS ? marks : { ...row.marks, ...marks };
  for (const metric in verdicts) record.metrics.add(metric);
  if (usage === undefined) return;
  record.usage.inputTokens += usage.inputTokens;
  record.usage.outputTokens += usage.outputTokens;
  if (usage.dollars !== undefined) record.usage.dollars = (record.usage.dollars ?? 0) + usage.dollars;
}

function applyToRow(state: SessionState, event: Extract<SessionEvent, TrialRef>): Row {
  const row = findRow(state, event);
  if (event.type === 'planned') return row ?? addRow(state, event);
  if (row === undefined) throw new Error(`the case "${event.caseId}" was never planned`);
  switch (event.type) {
    case 'dispatched':
      row.stage = 'sent';
      break;
    case 'requeued':
      Object.assign(row, UNSENT);
      state.lostTraces.delete(row);
      [state.ended, state.compared] = [undefined, undefined];
      break;
    case 'replied':
      row.stage = 'replied';
      row.replyDigest = event.digest;
      row.latencyMs = event.reply.latencyMs;
      break;
    case 'failed':
      row.stage = 'failed';
      row.error = event.error;
      break;
    case 'traced':
      row.tools = toolsOf(event.trace);
      // Verdicts that were given without these steps no longer stand.
      row.marks = NO_MARKS;
      break;
    case 'trace-lost':
      state.lostTraces.add(row);
      break;
    case 'judged':
      addVerdicts(state, row, event);
  }
  return row;
}

function rescope(state: SessionState, { caseId, scope }: EventOf<'rescoped'>): void {
  for (const row of state.cases.get(caseId) ?? []) {
    row.struck = scope === null;
    if (scope === null) continue;
    const planned = state.movedFrom.get(caseId) ?? row.scope;
    if (planned === undefined || planned === scope) state.movedFrom.delete(caseId);
    else state.movedFrom.set(caseId, planned);
    if (row.slice === row.scope) row.slice = scope;
    row.scope = scope;
  }
}

/** Folds in one event, which stands in the log at `offset` and is `length` bytes long. */
export function applyEvent(state: SessionState, event: SessionEvent, offset: number, length: number): void {
  if ('trial' in event) {
    const row = applyToRow(state, event);
    row.locations = row.locations.concat(offset, length);
    return;
  }
  switch (event.type) {
    case 'judge':
      state.judge = event.judge;
      if (state.judges.has(event.judge.id)) break;
      state.judges.set(event.judge.id, {
        info: event.judge,
        metrics: new Set(),
        usage: { inputTokens: 0, outputTokens: 0 },
      });
      break;
    case 'rescoped':
      rescope(state, event);
      break;
    case 'tool-mapped':
      state.toolMappings.set(event.tool, event);
      break;
    case 'round':
      state.round = event.round;
      break;
    case 'batch':
      if (event.collected) state.openBatches.delete(event.batchId);
      else state.openBatches.set(event.batchId, event.judge);
      break;
    case 'compared':
      state.compared = event;
      break;
    case 'uploaded':
      state.uploadUri = event.uri;
      break;
    case 'note':
      if (!state.notes.includes(event.text)) state.notes.push(event.text);
      break;
    case 'ended':
      state.ended = event;
  }
}

/** Folds in one label. It is passed over unless its row has the very reply that was labelled. */
export function applyLabel(state: SessionState, label: Label): void {
  const row = findRow(state, label);
  if (row?.replyDigest !== label.reply) return;
  const others = row.labels.filter(
    ({ annotator, metric, mode }) => annotator !== label.annotator || metric !== label.metric || mode !== label.mode,
  );
  const byTime = (a: Label, b: Label): number =>
    a.at === b.at ? a.annotator.localeCompare(b.annotator) : a.at < b.at ? -1 : 1;
  row.labels = label.label === null ? others : [...others, label].sort(byTime);
}
