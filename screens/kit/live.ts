import { useContext, useEffect, useReducer } from 'react';
import { ShownContext } from './context.ts';

/** Anything that tells of its changes, such as a session or a run. */
export interface Source {
  subscribe(listener: () => void): () => void;
}

const FRAME_MS = 120;

/**
 * Draws the screen again when `source` changes: at once after a quiet spell, and otherwise at most every `everyMs`. A
 * covered screen is left alone until it shows again. It gives a number that goes up each time, for `useMemo`.
 */
export function useLive(source: Source | undefined, everyMs: number = FRAME_MS): number {
  const shown = useContext(ShownContext);
  const [tick, redraw] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    if (source === undefined) return undefined;
    if (!shown) return redraw;
    let timer: NodeJS.Timeout | undefined;
    let drawnAt = -Infinity;
    const draw = (): void => {
      timer = undefined;
      drawnAt = performance.now();
      redraw();
    };
    const unsubscribe = source.subscribe(() => {
      timer ??= setTimeout(draw, Math.max(0, drawnAt + everyMs - performance.now()));
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [source, shown, everyMs]);
  return tick;
}
