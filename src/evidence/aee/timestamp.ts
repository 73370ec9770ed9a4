const UTC_TIMESTAMP = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(?:Z|[+-]00:00)$/;

export interface Instant {
  wholeSeconds: string;
  fraction: string;
}

/** Reads RFC 3339 in the predicate's profile: uppercase letters, and no offset from UTC. */
export function readTimestamp(value: unknown): Instant | undefined {
  const [, wholeSeconds, fraction = ''] = (typeof value === 'string' && UTC_TIMESTAMP.exec(value)) || [];
  if (wholeSeconds === undefined) return undefined;
  // Date turns 30 February into March, and `toJSON` gives null for what it cannot read.
  const readBack: string | null = new Date(`${wholeSeconds}Z`).toJSON();
  return readBack?.startsWith(wholeSeconds) ? { wholeSeconds, fraction } : undefined;
}

/** Compares the digits, since a Date would drop all past the millisecond. */
export function isAfter(one: Instant, other: Instant): boolean {
  const digits = Math.max(one.fraction.length, other.fraction.length);
  const spelled = (instant: Instant): string => instant.wholeSeconds + instant.fraction.padEnd(digits, '0');
  return spelled(one) > spelled(other);
}
