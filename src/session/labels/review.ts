import { annotatorName } from '../../base/preferences.ts';
import type { Session } from '../session.ts';
import type { Row } from '../state.ts';
import { labelBy, newLabel } from './new-label.ts';

/**
 * Corrects one case, or with null takes the correction back. The label is on disk, and in the session's state, when
 * this returns. An earlier note stays unless another is given.
 */
export function reviewLabel(
  session: Session,
  row: Row,
  metric: string,
  label: string | null,
  note?: string,
  annotator: string = annotatorName(),
): void {
  const whose = { metric, annotator, mode: 'review' } as const;
  session.addLabels([newLabel(session, row, { ...whose, label, note: note ?? labelBy(row, whose)?.note })]);
}
