import type { Size } from '../kit/context.ts';

export const PANES = ['scores', 'map', 'failures'] as const;
export type PaneName = (typeof PANES)[number];

const SIDE_BY_SIDE_WIDTH = 140;
const LEAST_MAP = 8;
const LEAST_FAILURES = 4;

export interface Layout extends Record<PaneName, Size> {
  /** The panes on show, in the order of drawing. */
  shown: PaneName[];
}

/** Room for the panes, given the height that each wants. Where all three do not fit, scores and map take turns. */
export function layoutOf({ width, height }: Size, wanted: Record<PaneName, number>, focus: PaneName): Layout {
  const full = (rows: number): Size => ({ width, height: rows });
  if (width >= SIDE_BY_SIDE_WIDTH && height >= wanted.scores + LEAST_MAP) {
    const top = Math.max(wanted.scores, Math.min(wanted.failures, height - wanted.map));
    const left = Math.round(width * 0.6);
    return {
      shown: ['scores', 'failures', 'map'],
      scores: { width: left, height: top },
      failures: { width: width - left, height: top },
      map: full(height - top),
    };
  }
  const spare = height - wanted.scores - wanted.map;
  if (spare >= LEAST_FAILURES) {
    return { shown: [...PANES], scores: full(wanted.scores), map: full(wanted.map), failures: full(spare) };
  }
  const upper = focus === 'scores' ? 'scores' : 'map';
  const lower = focus === 'failures' ? Math.min(wanted.failures, Math.floor(height / 2)) : 0;
  const top = Math.min(wanted[upper], height - Math.max(LEAST_FAILURES, lower));
  return { shown: [upper, 'failures'], scores: full(top), map: full(top), failures: full(height - top) };
}
