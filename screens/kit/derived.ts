import { useContext, useEffect, useState } from 'react';
import { ShownContext } from './context.ts';
import type { Source } from './live.ts';

const LEAST_GAP_MS = 250;
/** Deriving may take one part in this many of the time. */
const TIME_SHARE = 20;

function timed<Value>(
  derive: () => Value,
  revision: number,
): { derive: () => Value; revision: number; value: Value; dueAt: number } {
  const startedAt = performance.now();
  const value = derive();
  const now = performance.now();
  return { derive, revision, value, dueAt: now + Math.max(LEAST_GAP_MS, TIME_SHARE * (now - startedAt)) };
}

/**
 * A value that costs a pass over all of a session's rows. It is made again soon after `source` changes, less often the
 * more it costs, and at once when `derive`, which must be memoised, is a new function.
 */
export function useDerived<Value>(source: Source & { revision: number }, derive: () => Value): Value {
  const shown = useContext(ShownContext);
  const [kept, keep] = useState(() => timed(derive, source.revision));
  const last = kept.derive === derive ? kept : timed(derive, source.revision);
  if (last !== kept) keep(last);
  useEffect(() => {
    if (!shown) return undefined;
    let timer: NodeJS.Timeout | undefined;
    const schedule = (): void => {
      timer ??= setTimeout(
        () => keep(timed(last.derive, source.revision)),
        Math.max(0, last.dueAt - performance.now()),
      );
    };
    if (source.revision !== last.revision) schedule();
    const unsubscribe = source.subscribe(schedule);
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [source, shown, last]);
  return last.value;
}
