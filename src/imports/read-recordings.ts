import { statSync } from 'node:fs';
import { InputError } from '../base/errors.ts';
import { readRecordedReplies } from '../cases/recorded.ts';
import { opening } from '../cases/tables/source.ts';
import { METRICS } from '../scoring/metrics.ts';
import { markOfScore } from '../scoring/verdict.ts';
import { type JsonRecord, jsonRecords } from './json-records.ts';
import { CONVERSATIONS, MESSAGES } from './message-logs.ts';
import type { RecordFormat, Recording, Recordings } from './recording.ts';
import { SPANS } from './span-files.ts';
import { TAU2, TAU_BENCH } from './tau-bench.ts';
import { TRUSTBENCH } from './trustbench.ts';

/** The more particular come first: a tau2 simulation is also a conversation. */
const FORMATS: readonly RecordFormat[] = [TAU_BENCH, TAU2, TRUSTBENCH, SPANS, CONVERSATIONS, MESSAGES];

const KNOWN =
  'tau-bench and tau2 results, TrustBench runs, message logs, OTLP, Tempo, Jaeger and MLflow traces, and span lists';

const formatOf = (value: unknown): RecordFormat | undefined => FORMATS.find((format) => format.recognises(value));

const recordsIn = (path: string): Iterable<JsonRecord> => jsonRecords(path, (value) => formatOf(value) !== undefined);

function* allOf(format: RecordFormat, path: string): Generator<JsonRecord> {
  for (const record of recordsIn(path)) {
    if (format.recognises(record.value)) yield record;
    else throw record.fault(`this is not ${format.noun}, as the file's first record is.`);
  }
}

function* tableOfReplies(path: string, isJson: boolean): Generator<Recording> {
  let rows = 0;
  try {
    for (const { case: asked, trial, reply, error, scores } of readRecordedReplies(path, METRICS)) {
      const verdicts = Object.entries(scores ?? {}).map(
        ([metric, score]) => [metric, { ...markOfScore(score), reason: 'As recorded.' }] as const,
      );
      rows += 1;
      yield { case: asked, trial, reply: { text: reply }, error, verdicts: scores && Object.fromEntries(verdicts) };
    }
  } catch (fault) {
    if (!(fault instanceof InputError) || rows > 0 || !isJson) throw fault;
    throw new InputError(fault.message, `${fault.advice} Besides tables of replies, import reads ${KNOWN}.`);
  }
}

/** Recognises a file by its first record. What is no known recording is read as a table of replies. */
export function readRecordings(path: string): Recordings {
  if (statSync(path, { throwIfNoEntry: false })?.isFIFO())
    throw new InputError(`${path} is a pipe, and a recording is read more than once.`, 'Save it to a file first.');
  const isJson = /^\s*[[{]/.test(opening(path)) && !/\.(csv|tsv|ya?ml)$/i.test(path);
  const [first] = isJson ? recordsIn(path) : [];
  if (isJson && first === undefined)
    throw new InputError(`${path} holds no records.`, `Import reads tables of replies, ${KNOWN}.`);
  const format = first && formatOf(first.value);
  return format ? format.read(() => allOf(format, path), first) : { trials: tableOfReplies(path, isJson) };
}
