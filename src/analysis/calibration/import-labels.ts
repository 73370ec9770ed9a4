import { InputError } from '../../base/errors.ts';
import { count } from '../../base/wording.ts';
import type { Label } from '../../session/labels/label.ts';
import { labelBy, slotOf } from '../../session/labels/new-label.ts';
import type { Session } from '../../session/session.ts';
import type { Row } from '../../session/state.ts';
import { type ImportDefaults, readLabelTable } from './label-table.ts';

export interface ImportOutcome {
  imported: number;
  audit: number;
  review: number;
  unchanged: number;
  /** Rows that were passed over. `warnings` says why. */
  skipped: number;
  warnings: string[];
}

const REASONS = {
  blank: 'with no label',
  'other reply': 'for a reply that this session does not hold',
  repeated: 'that a later row replaces',
  stale: 'older than the label in force',
};

/** A file that is silent on a note or a chance leaves it as it is. A spreadsheet may have rounded the chance. */
function isSame(inForce: Label, { label, note = inForce.note, probability }: Label): boolean {
  const sameChance = probability === undefined || Math.abs(probability / (inForce.probability ?? 0) - 1) < 0.01;
  return label === inForce.label && note === inForce.note && sameChance;
}

function warningsOf(passedOver: Record<keyof typeof REASONS, number[]>): string[] {
  return Object.entries(REASONS).flatMap(([reason, words]) => {
    const lines = passedOver[reason as keyof typeof REASONS];
    const first = `${lines.slice(0, 5).join(', ')}${lines.length > 5 ? ', …' : ''}`;
    return lines.length > 0 ? [`Passed over ${count(lines.length, 'row')} ${words} (line ${first}).`] : [];
  });
}

/** Adds a table of labels to a session: all of them or, if a row is bad, none. Importing it again changes nothing. */
export function importLabels(session: Session, path: string, defaults: ImportDefaults = {}): ImportOutcome {
  const passedOver: Parameters<typeof warningsOf>[0] = { blank: [], 'other reply': [], repeated: [], stale: [] };
  const latest = new Map<string, { line: number; label: Label; row: Row }>();
  const brokenSamples = new Set<string>();
  for (const read of readLabelTable(session, path, defaults)) {
    if ('label' in read) {
      const earlier = latest.get(slotOf(read.label));
      if (earlier) passedOver.repeated.push(earlier.line);
      latest.set(slotOf(read.label), read);
    } else {
      passedOver[read.passedOver].push(read.line);
      if ('mode' in read && read.mode === 'audit') brokenSamples.add(read.metric);
    }
  }
  if (latest.size === 0)
    throw new InputError(`${path} has no label for this session.`, warningsOf(passedOver).join('\n'));

  const fresh: Label[] = [];
  for (const { line, label, row } of latest.values()) {
    const inForce = labelBy(row, label);
    if (inForce && isSame(inForce, label)) continue;
    if (inForce && inForce.at > label.at) passedOver.stale.push(line);
    else {
      const stray = (label.mode === 'audit' && brokenSamples.has(label.metric)) || inForce?.stray;
      fresh.push({
        ...label,
        stray,
        note: label.note ?? inForce?.note,
        probability: label.probability ?? inForce?.probability,
        drawnAmong: label.drawnAmong ?? inForce?.drawnAmong,
      });
    }
  }
  session.addLabels(fresh);
  const audit = fresh.filter(({ mode }) => mode === 'audit').length;
  return {
    imported: fresh.length,
    audit,
    review: fresh.length - audit,
    unchanged: latest.size - fresh.length - passedOver.stale.length,
    skipped: Object.values(passedOver).flat().length,
    warnings: warningsOf(passedOver),
  };
}

export function importedText({ imported, audit, review, unchanged }: ImportOutcome): string {
  const already = unchanged > 0 ? `; ${unchanged} already there` : '';
  return `Imported ${count(imported, 'label')}${imported > 0 ? ` (${audit} audit, ${review} review)` : ''}${already}.`;
}
