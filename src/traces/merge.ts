import { type Step, type Trace, stepsOf, traceSchema } from './trace.ts';

const MATCHES = traceSchema.shape.matchedBy.options;

/** The less certain of two kinds of match. */
export const weakerMatch = (a: Trace['matchedBy'], b: Trace['matchedBy']): Trace['matchedBy'] =>
  MATCHES.indexOf(a) > MATCHES.indexOf(b) ? a : b;

/** Steps with no clock keep their order, after the rest. */
export const inTimeOrder = (steps: readonly Step[]): Step[] =>
  steps.toSorted((a, b) => (a.startMs ?? Number.MAX_VALUE) - (b.startMs ?? Number.MAX_VALUE));

const isInBand = (step: Step): boolean => step.id.startsWith('in-band-');

/** A case's exported trace with the in-band calls that it lacks. Undefined where there is neither. */
export function withInBandSteps(exported: Trace | undefined, inBand: readonly Step[]): Trace | undefined {
  const traced = stepsOf(exported, 'tool').map((step) => step.name);
  const missing = inBand
    .filter(({ name }) => !traced.includes(name) || traced.splice(traced.indexOf(name), 1).length === 0)
    .map((step, at) => ({ ...step, id: `in-band-${at}` }));
  if (exported) return { ...exported, steps: [...exported.steps, ...missing] };
  return missing.length > 0 ? { source: 'in-band', matchedBy: 'reply', steps: missing } : undefined;
}

/** A later turn's exported trace, after the exported steps of the turns before it. The wait between them is left out. */
export function withEarlierSteps(earlier: Trace | undefined, later: Trace): Trace {
  if (earlier === undefined || earlier.source === 'in-band') return later;
  const before = earlier.steps.filter((step) => !isInBand(step));
  const endMs = before.reduce((end, { startMs = 0, durationMs = 0 }) => Math.max(end, startMs + durationMs), 0);
  const after = later.steps.map((step) =>
    step.startMs === undefined ? step : { ...step, startMs: endMs + step.startMs },
  );
  return { ...later, matchedBy: weakerMatch(earlier.matchedBy, later.matchedBy), steps: [...before, ...after] };
}

/** The trace that was recorded, with the steps that came after it. */
export function withLateSteps(recorded: Trace | undefined, late: Trace): Trace {
  const earlier = recorded?.steps ?? [];
  const byId = new Map([...late.steps, ...earlier.filter((step) => !isInBand(step))].map((step) => [step.id, step]));
  const exported = recorded === undefined || recorded.source === 'in-band' ? late : recorded;
  const merged = { ...exported, matchedBy: weakerMatch(exported.matchedBy, late.matchedBy) };
  return withInBandSteps({ ...merged, steps: inTimeOrder([...byId.values()]) }, earlier.filter(isInBand)) ?? late;
}
