import type { AgentProfile } from '../agents/profile.ts';
import type { Reply } from '../agents/reply.ts';
import type { Case } from '../cases/case.ts';
import type { Verdicts } from '../scoring/verdict.ts';
import type { Step } from '../traces/trace.ts';
import type { JsonRecord } from './json-records.ts';

/** One recorded trial of a case. It has a reply or an error. */
export interface Recording {
  case: Case;
  /** A number that is absent or taken becomes the next free one. */
  trial?: number;
  reply?: Reply;
  error?: string;
  /** Absent where the file does not show what the agent did. */
  steps?: Step[];
  traceId?: string;
  /** An outside judge's. */
  verdicts?: Verdicts;
}

export interface Recordings {
  agent?: Partial<AgentProfile>;
  label?: string;
  trials: Iterable<Recording>;
}

export interface RecordFormat {
  /** One record, as a message names it: "a span". */
  noun: string;
  recognises(value: unknown): boolean;
  /** Each call of `records` reads the file anew. `first` is its first record. */
  read(records: () => Iterable<JsonRecord>, first: JsonRecord): Recordings;
}
