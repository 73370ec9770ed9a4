import { useState } from 'react';
import { type Audit, type Draw, auditLabel, nextDraws } from '../../src/analysis/calibration/audit.ts';
import type { Label } from '../../src/session/labels/label.ts';
import { labelBy } from '../../src/session/labels/new-label.ts';
import type { Session } from '../../src/session/session.ts';

interface Place {
  audit: Audit;
  /** The cases labelled since the screen opened, oldest first. */
  done: readonly Draw[];
  /** How many the operator has drawn in all, these and earlier ones. */
  drawn: number;
  /** How many cases back the operator has gone. */
  back: number;
  /** It holds still while a live run adds replies. */
  next: Draw | undefined;
  /** The session's revision when `next` was drawn. */
  drawnAt: number;
  /** A note that waits for the label of `next`. */
  note: string | undefined;
}

export interface Draws {
  shown: Draw | undefined;
  /** The operator's label on the case shown, where they have gone back to it. */
  given: Label | undefined;
  /** The case whose verdict may be seen: the one shown if it is labelled, or else the one before. */
  revealed: Draw | undefined;
  note: string | undefined;
  /** The place of the case shown among all that the operator has drawn for this metric, from 1. */
  number: number;
  back: number;
  canGoBack: boolean;
  label: (label: string) => void;
  setNote: (note: string) => void;
  step: (by: 1 | -1) => void;
}

/** The operator's place in an audit. A new `audit` object starts afresh. */
export function useDraws(session: Session, audit: Audit): Draws {
  const whose = { ...audit, mode: 'audit' } as const;
  const atNext = (done: readonly Draw[]): Place => {
    const [next] = nextDraws(session, audit, 1);
    const drawn = session.state.rows.filter((row) => row.labels.length > 0 && labelBy(row, whose)).length;
    return { audit, done, drawn, back: 0, next, drawnAt: session.revision, note: undefined };
  };
  const [place, setPlace] = useState(() => atNext([]));
  const { done, back, next } = place;
  if (place.audit !== audit) setPlace(atNext([]));
  else if (next === undefined && place.drawnAt !== session.revision) setPlace({ ...atNext(done), back });

  const shown = back > 0 ? done.at(-back) : next;
  const given = back > 0 && shown ? labelBy(shown.row, whose) : undefined;
  return {
    shown,
    given,
    revealed: back > 0 ? shown : done.at(-1),
    note: back > 0 ? given?.note : place.note,
    number: place.drawn + 1 - back,
    back,
    canGoBack: back < done.length,
    label(label) {
      if (shown === undefined) return;
      auditLabel(session, audit, shown, label, back > 0 ? undefined : place.note);
      setPlace(back > 0 ? { ...place, back: back - 1 } : atNext([...done, shown]));
    },
    setNote(note) {
      if (shown && given) auditLabel(session, audit, shown, given.label, note);
      setPlace(back > 0 ? { ...place } : { ...place, note });
    },
    step: (by) => setPlace({ ...place, back: back - by }),
  };
}
