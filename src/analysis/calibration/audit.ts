import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { sha256 } from '../../base/digest.ts';
import { appendLines, readLines } from '../../session/labels/label-files.ts';
import { type Label, SKIPPED, labelSchema } from '../../session/labels/label.ts';
import { labelBy, newLabel } from '../../session/labels/new-label.ts';
import type { Session } from '../../session/session.ts';
import { type Row, rowKey } from '../../session/state.ts';
import { drawTime, leaningChance } from '../../stats/draws.ts';
import { seededRandom } from '../../stats/random.ts';
import { populationOf } from './population.ts';

/** Who audits what. */
export interface Audit {
  metric: string;
  annotator: string;
  /** Draw from the cases that others have labelled, to measure how far people agree. */
  secondOpinion?: boolean;
}

/** A drawn case. Its chance betrays the verdict, so it is never shown. */
export interface Draw extends Pick<Label, 'probability' | 'drawnAmong'> {
  row: Row;
}

/**
 * The next cases of an audit. Each annotator has their own fixed order, so two people seldom meet, and leaving and
 * coming back is no way round a hard case.
 */
export function nextDraws({ state }: Session, { metric, annotator, secondOpinion }: Audit, count: number): Draw[] {
  const { outcomeOf, sizes, total, done } = populationOf(state, metric);
  const groups = Object.values(sizes).filter((size) => size > 0).length;
  const random = seededRandom(Number.parseInt(sha256(`${state.header.id}\n${metric}\n${annotator}`).slice(0, 7), 16));
  const next: (Draw & { time: number })[] = [];
  for (const row of state.rows) {
    // Every row takes its number, so that the order holds as a live run's replies come in.
    const number = random();
    const outcome = outcomeOf(row);
    if (outcome === undefined) continue;
    const chance = secondOpinion ? 1 : leaningChance(sizes[outcome], groups, total);
    const time = drawTime(chance, number);
    if (time >= (next[count - 1]?.time ?? Infinity)) continue;
    const audits = row.labels.filter((label) => label.metric === metric && label.mode === 'audit');
    const isLabelled = audits.some(({ label }) => label !== SKIPPED);
    if (isLabelled !== Boolean(secondOpinion) || audits.some((label) => label.annotator === annotator)) continue;
    const place = next.findLastIndex((earlier) => earlier.time <= time) + 1;
    next.splice(place, 0, secondOpinion ? { row, time } : { row, time, probability: chance, drawnAmong: done });
    next.length = Math.min(count, next.length);
  }
  return next;
}

/** Records a drawn case's label, or with null takes it back. It is on disk when this returns. */
export function auditLabel(
  session: Session,
  { metric, annotator }: Audit,
  { row, probability, drawnAmong }: Draw,
  label: string | null,
  note?: string,
): void {
  const whose = { metric, annotator, mode: 'audit' } as const;
  const earlier = labelBy(row, whose);
  const changed = earlier !== undefined && earlier.label !== SKIPPED && earlier.label !== label;
  const judgement = { ...whose, label, note: note ?? earlier?.note, probability, drawnAmong };
  session.addLabels([newLabel(session, row, { ...judgement, revised: changed || earlier?.revised })]);
}

const loggedDrawSchema = labelSchema
  .pick({ metric: true, probability: true, drawnAmong: true })
  .extend({ row: z.string() });

const drawsFile = (session: Session): string => join(session.dir, 'draws.jsonl');

/** Keeps the chances of draws that are handed out, so that their labels are weighted when they come back. */
export function logDraws(session: Session, metric: string, draws: readonly Draw[]): void {
  const lines = draws.map(({ row, probability, drawnAmong }) => ({
    row: rowKey(row),
    metric,
    probability,
    drawnAmong,
  }));
  if (lines.length > 0) appendLines(drawsFile(session), lines);
}

/** Looks up the draws that were handed out. */
export function loggedDraws(session: Session): (row: Row, metric: string) => Draw | undefined {
  const lines = existsSync(drawsFile(session)) ? readLines(drawsFile(session), loggedDrawSchema) : [];
  const logged = new Map(Array.from(lines, (line) => [`${line.metric}\n${line.row}`, line]));
  return (row, metric) => {
    const line = logged.get(`${metric}\n${rowKey(row)}`);
    return line && { ...line, row };
  };
}
