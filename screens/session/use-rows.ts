import { useCallback, useState } from 'react';
import type { Run } from '../../src/run/run.ts';
import { filterRows } from '../../src/session/filter.ts';
import { Scorer, hasFailed } from '../../src/session/scorer.ts';
import type { Session } from '../../src/session/session.ts';
import type { Row } from '../../src/session/state.ts';
import { type Cursor, useCursorAt } from '../kit/cursor.ts';
import { useDerived } from '../kit/derived.ts';

export interface Rows {
  rows: readonly Row[];
  cursor: Cursor;
  select: (row: Row) => void;
  /** Lets the cursor go back to following the run. */
  follow: () => void;
}

function firstTrouble(session: Session, rows: readonly Row[]): number {
  const scorer = new Scorer(session.state);
  return rows.findIndex((row) => !row.struck && (row.stage === 'failed' || hasFailed(scorer.score(row))));
}

/** The reply that has been on its way the longest or, between calls, the last one that came. */
function liveIndex(run: Run, rows: readonly Row[]): number {
  const [oldest] = run.inFlight.keys();
  const at = oldest ? rows.indexOf(oldest) : -1;
  return at >= 0 ? at : rows.findLastIndex(({ stage }) => stage !== 'planned');
}

/**
 * The rows that match a filter, and a cursor that stays on its row as the list changes. Until the operator moves it, it
 * follows a run, and otherwise rests on the first failure.
 */
export function useRows(
  session: Session,
  run: Run | undefined,
  among: readonly Row[] | undefined,
  query: string,
  height: number,
): Rows {
  const matching = useDerived(
    session,
    useCallback(() => filterRows(session.state, query, among), [session, query, among]),
  );
  const [held, hold] = useState<{ row: Row | undefined; index: number; keptUnder?: string }>();
  // A row that a label took out of the filter stays until the cursor leaves, so that the next key cannot hit another.
  const kept = held?.keptUnder === query && held.row && !matching.includes(held.row) ? held.row : undefined;
  const rows = kept && held ? matching.toSpliced(held.index, 0, kept) : matching;
  let index = held?.index ?? (run ? liveIndex(run, rows) : firstTrouble(session, rows));
  if (held?.row && rows[index] !== held.row && rows.includes(held.row)) index = rows.indexOf(held.row);
  index = Math.max(0, Math.min(index, rows.length - 1));
  const settles = held ? held.index !== index || held.row !== rows[index] : run?.phase !== 'running';
  if (settles) hold({ ...held, row: rows[index], index });
  return {
    rows,
    cursor: useCursorAt(index, rows.length, height, (to) => hold({ row: rows[to], index: to })),
    select: (row) => hold({ row, index, keptUnder: query }),
    follow: () => hold(undefined),
  };
}
