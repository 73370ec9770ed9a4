import type { Verdict } from '../verdict.ts';

type Pointers = Pick<Verdict, 'stepId' | 'rule' | 'failure'>;

export const passed = (reason: string, pointers?: Pointers): Verdict => ({
  score: 1,
  passed: true,
  reason,
  ...pointers,
});
export const failed = (reason: string, pointers?: Pointers): Verdict => ({
  score: 0,
  passed: false,
  reason,
  ...pointers,
});

/** A tool's arguments or result, as text to search. */
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
