// The harness's boundary checks. Loading a schema library would take a fifth of a whole conformance run.
import { isAbsent, membersOf } from './values.ts';

type Guard<Value> = (value: unknown) => value is Value;

/** A guard for each member that matters. Others are let through. */
export type Shape = Record<string, Guard<unknown>>;
export type Fitting<Of extends Shape> = { [Name in keyof Of]: Of[Name] extends Guard<infer Value> ? Value : never };

export function optional<Value>(guard: Guard<Value>): Guard<Value | null | undefined> {
  return (value): value is Value | null | undefined => isAbsent(value) || guard(value);
}

export function oneOf<const Word>(words: readonly Word[]): Guard<Word> {
  return (value): value is Word => words.some((word) => word === value);
}

/** The object, or the name of its first member that does not fit. */
export function fitted<Of extends Shape>(value: unknown, shape: Of): Fitting<Of> | string {
  const members = membersOf(value);
  return Object.keys(shape).find((name) => !shape[name]?.(members[name])) ?? (members as Fitting<Of>);
}
