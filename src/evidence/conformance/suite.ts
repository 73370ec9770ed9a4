import type { JsonObject } from '../json/values.ts';

/** How one run of the program under test ended: by its exit, by a signal of its own making, or by the harness. */
export type Reply =
  | { status: number; stdout: string; stderr: string }
  | { crash: string }
  | { failure: string; timedOut?: true };

/** Runs the program under test with more arguments and environment variables. */
export type Program = (args: string[], env?: Record<string, string>) => Promise<Reply>;

export interface Vector {
  id: string;
  file: string;
  kind: string;
  expected: JsonObject;
}

export interface Finding {
  observed: JsonObject;
  /** Whether every run of the program came to its own end. */
  verifierRan: boolean;
  conformanceReasons: string[];
  /** Undefined where the vector compares no reason codes. */
  reasonParityFindings?: string[];
}

export interface Trial {
  vector: Vector;
  /** `scratch` is a folder for files that the program needs, removed after the last trial. */
  run(program: Program, scratch: string): Promise<Finding>;
}

export type Outcome = Vector & Finding;

/** What shows only across vectors. */
export interface Review {
  outcomes: Outcome[];
  notes: string[];
  refusals: string[];
}

/** A corpus, ready to run. */
export interface Suite {
  trials: Trial[];
  /** Why the corpus cannot be trusted. With any, nothing runs. */
  refusals: string[];
  /** The vectors that this harness cannot run. */
  notExercised?: string[];
  timeoutSeconds: number;
  review?(outcomes: Outcome[]): Review;
}
