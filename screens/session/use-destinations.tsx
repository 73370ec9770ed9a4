import type { ReactElement } from 'react';
import type { Session } from '../../src/session/session.ts';
import { useWorkbench } from '../kit/context.ts';
import { TextScreen } from '../kit/text-screen.tsx';

type Destination = 'results' | 'audit' | 'compare' | 'calibration' | 'tools' | 'about';

/** Opens the other screens of a session. Each is loaded only then. */
export function useDestinations(
  session: Session,
  baseline: Session | undefined,
): Record<Destination, () => Promise<void>> {
  const workbench = useWorkbench();
  const opens = (load: () => Promise<ReactElement>) => async (): Promise<void> => workbench.open(await load());
  return {
    results: opens(() =>
      import('../results/results-screen.tsx').then(({ ResultsScreen }) => <ResultsScreen session={session} />),
    ),
    audit: opens(() =>
      import('../audit/audit-screen.tsx').then(({ AuditScreen }) => <AuditScreen session={session} />),
    ),
    compare: opens(() =>
      baseline
        ? import('../compare/compare-screen.tsx').then(({ CompareScreen }) => (
            <CompareScreen baseline={baseline} candidate={session} />
          ))
        : import('../browser/browser-screen.tsx').then(({ BrowserScreen }) => <BrowserScreen candidate={session} />),
    ),
    calibration: opens(() =>
      import('../calibration/calibration-screen.tsx').then(({ CalibrationScreen }) => (
        <CalibrationScreen sessions={[session]} />
      )),
    ),
    tools: opens(() =>
      import('../tools/tools-screen.tsx').then(({ ToolsScreen }) => <ToolsScreen session={session} />),
    ),
    about: opens(() =>
      import('./about-lines.ts').then(({ aboutLines }) => (
        <TextScreen title="info" heading={session.state.header.id} linesAt={aboutLines(session)} />
      )),
    ),
  };
}
