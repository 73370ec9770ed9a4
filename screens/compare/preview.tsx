import { type ReactElement, useMemo } from 'react';
import { diffCase } from '../../src/analysis/compare/case-diff.ts';
import type { Session } from '../../src/session/session.ts';
import type { Size } from '../kit/context.ts';
import { TwinPanes, replyLines } from './twin-panes.tsx';

interface PreviewProps {
  size: Size;
  baseline: Session;
  candidate: Session;
  names: [string, string];
  caseId: string | undefined;
  metric: string;
}

/** The two replies of the case under the cursor. */
export function Preview({ size, baseline, candidate, names, caseId, metric }: PreviewProps): ReactElement {
  const diff = useMemo(
    () => (caseId === undefined ? undefined : diffCase(baseline, candidate, caseId, metric)),
    [baseline, candidate, caseId, metric],
  );
  return <TwinPanes size={size} titles={names} lines={diff ? replyLines(diff, size) : [[], []]} />;
}
