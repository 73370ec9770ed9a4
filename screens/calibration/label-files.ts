import { existsSync } from 'node:fs';
import { exportedLabels } from '../../src/analysis/calibration/export-labels.ts';
import { importLabels, importedText } from '../../src/analysis/calibration/import-labels.ts';
import { writeSheet } from '../../src/analysis/calibration/sheet-files.ts';
import { count } from '../../src/base/wording.ts';
import type { Session } from '../../src/session/session.ts';
import type { Workbench } from '../kit/context.ts';

export async function importFromFile(workbench: Workbench, session: Session): Promise<void> {
  const path = (await workbench.ask({ label: 'Import labels from:' }))?.trim();
  if (!path) return;
  const isAudit = await workbench.confirm(
    'Were rows with no mode labelled blind, on every case or a random sample? Only such labels can measure the judge.',
  );
  const outcome = importLabels(session, path, { mode: isAudit ? 'audit' : 'review' });
  workbench.notify([importedText(outcome), ...outcome.warnings].join('\n'), outcome.skipped > 0 ? 'warn' : 'good');
}

export async function exportToFile(workbench: Workbench, session: Session): Promise<void> {
  const path = (await workbench.ask({ label: 'Export labels to:', initial: 'labels.csv' }))?.trim();
  if (!path || (existsSync(path) && !(await workbench.confirm(`Replace ${path}?`)))) return;
  const sheet = exportedLabels(session);
  writeSheet(sheet, path);
  workbench.notify(`Wrote ${count(sheet.rows.length, 'label')} to ${path}.`, 'good');
}
