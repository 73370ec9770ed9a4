import { TokenParser, TokenType, Tokenizer } from '@streamparser/json';
import type * as z from 'zod';
import { AdvisedError, type InputError, messageOf } from '../base/errors.ts';
import { faultAt, textChunks } from '../cases/tables/source.ts';
import { type Fields, MOST_NESTING, fieldsOf, isFields } from '../traces/json-values.ts';
import { withNullForNaN } from './python-json.ts';

const MOST_RECORD_MIB = 64;

/** The keys under which the formats wrap their records. */
const WRAPPERS = new Set<unknown>([
  'resourceSpans',
  'resource_spans',
  'batches',
  'scopeSpans',
  'scope_spans',
  'instrumentationLibrarySpans',
  'spans',
  'data',
  'result',
  'trace',
  'traces',
  'simulations',
  'cases',
  'conversations',
]);

/** One span, run, conversation or message of a file. */
export class JsonRecord {
  readonly value: unknown;
  /** The list that it stands in. Undefined for a whole document. */
  readonly list: unknown;
  /** The outermost object around it, without its records. It fills as the file is read. */
  readonly envelope: Fields;
  private readonly path: string;
  private readonly line: number;

  constructor(path: string, line: number, value: unknown, list: unknown, envelope: Fields) {
    this.path = path;
    this.line = line;
    this.value = value;
    this.list = list;
    this.envelope = envelope;
  }

  fault(cause: string, advice: string = 'Correct or remove that record.'): InputError {
    return faultAt(this.path, this.line, cause, advice);
  }

  parse<Value>(schema: z.ZodType<Value>, noun: string): Value {
    const parsed = schema.safeParse(this.value);
    if (parsed.success) return parsed.data;
    const [issue] = parsed.error.issues;
    throw this.fault(`${noun} has a bad "${issue?.path.join('.')}" (${issue?.message}).`);
  }
}

/** Ids and nanosecond times are integers of up to 128 bits. Those that a number would round stay as their digits. */
class ExactTokenizer extends Tokenizer {
  protected override parseNumber(digits: string): number {
    const number = Number(digits);
    return (Number.isSafeInteger(number) || !/^-?\d+$/.test(digits) ? number : digits) as number;
  }
}

const isWrapper = (value: unknown): boolean =>
  Array.isArray(value) || Object.entries(fieldsOf(value)).some(([key, inner]) => WRAPPERS.has(key) && isWrapper(inner));

/** After this many unknown items, what holds them is a table and no record. */
const MOST_PASSED_OVER = 1000;

/** Tells records from what wraps them. Values come innermost first, each with the values `around` it. */
class RecordSorter {
  private readonly isKnown: (value: unknown) => boolean;
  private readonly wrappers = new WeakSet<object>();
  /** An unknown item may only be part of a record that happens to have a field such as `data`. */
  private doubted: { record: JsonRecord; around: unknown[]; followers: number } | undefined;

  constructor(isKnown: (value: unknown) => boolean) {
    this.isKnown = isKnown;
  }

  sort(record: JsonRecord, around: unknown[]): JsonRecord[] {
    const { value } = record;
    const holders = around.filter(isFields);
    const wraps = isFields(value) && this.wrappers.has(value);
    const known = !wraps && this.isKnown(value);
    if (known) for (const holder of holders) this.wrappers.add(holder);
    if (known && this.doubted?.around.includes(value)) this.doubted = undefined;
    if (!known && !wraps && !isWrapper(value) && !isEmptyBatch(value)) {
      this.doubted ??= { record, around, followers: 0 };
      this.doubted.followers += 1;
    }
    const { doubted } = this;
    if (doubted === undefined) return known ? [record] : [];
    if (!known && holders.length > 0 && doubted.followers < MOST_PASSED_OVER) return [];
    this.doubted = undefined;
    return known ? [doubted.record, record] : [doubted.record];
  }
}

/**
 * Streams the records of a JSON or JSONL file, however they are wrapped. A record is a document or a list's item that
 * `isKnown`, or that is not just a wrapper of others.
 */
export function* jsonRecords(path: string, isKnown: (value: unknown) => boolean): Generator<JsonRecord> {
  const tokenizer = new ExactTokenizer({ separator: '' });
  const parser = new TokenParser({ separator: '' });
  const ready: JsonRecord[] = [];
  const openedAt: number[] = [];
  let [line, valueLine, pending] = [1, 1, 0];
  tokenizer.onToken = (info): void => {
    const { token } = info;
    const opens = token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET;
    if (opens && openedAt.push(line) > MOST_NESTING)
      throw faultAt(path, line, `this is nested over ${MOST_NESTING} levels deep.`, 'Flatten it.');
    valueLine = (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET ? openedAt.pop() : line) ?? line;
    parser.write(info);
  };
  const sorter = new RecordSorter(isKnown);
  parser.onValue = ({ value, parent, stack }): void => {
    if (stack.length > 0 && !Array.isArray(parent)) return;
    if (!stack.every(({ key }) => typeof key !== 'string' || WRAPPERS.has(key))) return;
    if (stack.length > 1 && !isFields(value)) return;
    if (Array.isArray(parent)) parent.pop();
    pending = 0;
    const around = stack.map((level) => level.value);
    ready.push(...sorter.sort(new JsonRecord(path, valueLine, value, parent, fieldsOf(around[1])), around));
  };
  try {
    for (const chunk of withNullForNaN(textChunks(path))) {
      for (const piece of chunk.split(/^/m)) {
        tokenizer.write(piece);
        if (piece.endsWith('\n')) line += 1;
      }
      if ((pending += chunk.length) > MOST_RECORD_MIB * 2 ** 20)
        throw faultAt(path, line, `this record is over the limit of ${MOST_RECORD_MIB} MiB.`, 'Shorten or remove it.');
      yield* ready.splice(0);
    }
    tokenizer.end();
    if (openedAt.length > 0) throw new Error('cut short');
  } catch (error) {
    yield* ready.splice(0);
    if (error instanceof AdvisedError) throw error;
    const found = /^Unexpected (?:\w+ \()?(".+?")/.exec(messageOf(error))?.[1];
    const cause = `this is not valid JSON (${found ? `unexpected ${found}` : 'it ends too soon'}).`;
    throw faultAt(path, line, cause, 'Export the file again, or correct the JSON there.');
  }
  yield* ready;
}

/** OTLP leaves empty lists out, so a batch with no spans has only its scope or resource. */
function isEmptyBatch(value: unknown): boolean {
  return isFields(value) && Object.keys(value).every((key) => /^(scope|resource|schema_?url)$/i.test(key));
}

/** The whole envelope of a file, where the `key` that is needed stands after its records. */
export function envelopeWith(key: string, records: () => Iterable<JsonRecord>, first: JsonRecord): Fields {
  if (key in first.envelope) return first.envelope;
  let envelope: Fields | undefined;
  for (const record of records()) envelope ??= record.envelope;
  return envelope ?? {};
}
