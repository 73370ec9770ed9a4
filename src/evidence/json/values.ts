// Guards for parsed JSON. The verifiers use these rather than schemas, since each faulty member has a reason code of its own.

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The members of an object, and none for any other value. */
export function membersOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** The items of an array, and none for any other value. */
export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function isAbsent(value: unknown): value is null | undefined {
  return value === undefined || value === null;
}

export function isString(value: unknown): value is string {
  return typeof value === 'string';
}

export function isStringList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every(isString);
}

/** Strings that ascend by UTF-16 code unit, with none repeated. */
export function isSortedSet(value: unknown): value is string[] {
  return isStringList(value) && value.every((item, at) => at === 0 || (value[at - 1] ?? '') < item);
}

/** A whole number from 0 up. */
export function isCount(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0;
}

/** 32 bytes in lowercase hex: a SHA-256 digest or an Ed25519 public key. */
export function isHex64(value: unknown): value is string {
  return isString(value) && /^[0-9a-f]{64}$/.test(value);
}

/** `value` if the closed `vocabulary` holds it. */
export function wordFrom<Word extends string>(vocabulary: readonly Word[], value: unknown): Word | undefined {
  return vocabulary.find((word) => word === value);
}

/** Whether the text holds a code point above U+FFFF, which languages sort differently. */
export function leavesBasicPlane(text: string): boolean {
  return /[\u{10000}-\u{10ffff}]/u.test(text);
}
