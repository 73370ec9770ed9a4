import { basename } from 'node:path';
import { messageOf } from '../../base/errors.ts';
import { verbose } from '../../base/verbose.ts';
import { sessionDirs } from '../find.ts';
import type { Session } from '../session.ts';
import { type Row, findRow } from '../state.ts';
import { annotatorFiles, readLines } from './label-files.ts';
import { type Label, labelSchema } from './label.ts';
import { evidenceDigest, labelBy, slotOf } from './new-label.ts';

/** The last word in each slot of a session's own files, withdrawals included. */
function labelsGivenIn(dir: string): Map<string, Label> {
  const given = new Map<string, Label>();
  try {
    for (const path of annotatorFiles(dir))
      for (const label of readLines(path, labelSchema)) given.set(slotOf(label), label);
  } catch (error) {
    // One damaged session must not fail every later run.
    verbose(`Labels were not carried: ${messageOf(error)}`);
  }
  return given;
}

/** A review label fits every trial that gave its reply. An audit label is one draw, so it goes to one of them. */
function rowsFor(session: Session, label: Label): Row[] {
  const same = (session.state.cases.get(label.caseId) ?? []).filter(
    (row) =>
      row.replyDigest === label.reply &&
      (label.evidence === undefined || label.evidence === evidenceDigest(session, row)),
  );
  const ownTrial = same.filter((row) => row.trial === label.trial);
  return label.mode === 'review' ? same : (ownTrial.length > 0 ? ownTrial : same).slice(0, 1);
}

function copiesFrom(dir: string, session: Session): Label[] {
  const matches = [...labelsGivenIn(dir).values()].map((label) => ({ label, rows: rowsFor(session, label) }));
  // Where some replies changed, the labels that still fit say nothing of those that did.
  const brokenSamples = new Set(
    matches.flatMap(({ label, rows }) => (label.mode === 'audit' && rows.length === 0 ? [label.metric] : [])),
  );
  return matches.flatMap(({ label, rows }) => {
    const stray = (label.mode === 'audit' && brokenSamples.has(label.metric)) || undefined;
    return rows.map(({ trial }) => ({ ...label, trial, carriedFrom: basename(dir), stray }));
  });
}

/**
 * Brings in the labels that the work folder's other sessions gave to the very same replies, and says how many. It
 * opens no other session's log, and calling it again changes nothing.
 */
export function carryLabels(session: Session, workDir: string): number {
  const newest = new Map<string, Label>();
  for (const dir of sessionDirs(workDir)) {
    for (const copy of dir === session.dir ? [] : copiesFrom(dir, session)) {
      const slot = slotOf(copy);
      if (copy.at > (newest.get(slot)?.at ?? '')) newest.set(slot, copy);
    }
  }
  if (newest.size === 0) return 0;
  const own = labelsGivenIn(session.dir);
  const carried = [...newest].flatMap(([slot, copy]) => {
    const row = findRow(session.state, copy);
    const inForce = row && labelBy(row, copy);
    const known = copy.label === null ? inForce === undefined : inForce?.at === copy.at;
    return own.has(slot) || known ? [] : [copy];
  });
  session.addLabels(carried);
  return carried.filter(({ label }) => label !== null).length;
}
