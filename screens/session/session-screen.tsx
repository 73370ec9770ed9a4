import { type ReactElement, useCallback, useMemo, useState } from 'react';
import { judgeCalibration } from '../../src/analysis/calibration/standing.ts';
import { compareSessions } from '../../src/analysis/compare/compare.ts';
import { progressOf, timeLeft } from '../../src/run/progress.ts';
import { Scorer } from '../../src/session/scorer.ts';
import type { Session } from '../../src/session/session.ts';
import type { Row } from '../../src/session/state.ts';
import { summarize } from '../../src/session/summary.ts';
import { caseTitle, previewLines } from '../case/case-lines.ts';
import { CaseScreen } from '../case/case-screen.tsx';
import { useCaseKeys } from '../case/use-case-keys.tsx';
import { useCase } from '../case/use-case.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useDerived } from '../kit/derived.ts';
import { bind } from '../kit/keys.ts';
import { type Line, span } from '../kit/line.ts';
import { List } from '../kit/list.tsx';
import { Pane, Panes, interior, split } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { useTeammates } from '../kit/teammates.ts';
import { type Figures, HEADER_LINES, headerLines, sessionTitle, statusLine } from './header-lines.ts';
import { SESSION_KEYS } from './keys.ts';
import { rowLine, sliceWidthOf } from './row-line.ts';
import { useDestinations } from './use-destinations.tsx';
import { useRows } from './use-rows.ts';
import { useRun, useRunKeys } from './use-run.ts';
import { useSavedKeys } from './use-saved-keys.tsx';

const FAILURES = 'is:failed';
const NO_CASE = 'No case matches. Esc clears the filter.';

export interface SessionScreenProps {
  session: Session;
  /** Narrows the list, which is then headed by `title`. The figures stay those of the whole session. */
  rows?: readonly Row[];
  title?: string;
  filter?: string;
  /** Compared with the session as it goes. */
  baseline?: Session;
}

function figuresOf(session: Session, baseline: Session | undefined): Figures {
  return {
    summary: summarize(session),
    progress: progressOf(session.state),
    calibration: judgeCalibration(session).brief,
    comparison: baseline && compareSessions(baseline, session),
  };
}

/** A session, live or saved: its figures, its cases, and the one under the cursor. */
export function SessionScreen({
  session,
  rows: among,
  title = 'Cases',
  filter = '',
  baseline,
}: SessionScreenProps): ReactElement {
  const workbench = useWorkbench();
  const size = useBodySize(HEADER_LINES);
  const [listSize, caseSize] = split(size, 0.42);
  const controls = useRun(session);
  const { run } = controls;
  useTeammates(useMemo(() => [session], [session]));
  const figures = useDerived(
    session,
    useCallback(() => figuresOf(session, baseline), [session, baseline]),
  );
  const [pace, setPace] = useState({ run, done: figures.progress.done, elapsedMs: run?.elapsedMs ?? 0 });
  if (pace.run !== run) setPace({ run, done: progressOf(session.state).done, elapsedMs: run?.elapsedMs ?? 0 });

  const [query, setQuery] = useState(filter);
  const { rows, cursor, select, follow } = useRows(session, run, among, query, interior(listSize).height);
  const row = rows[cursor.index];
  const view = useCase(session, row);

  async function editFilter(): Promise<void> {
    const typed = await workbench.ask({
      label: '/',
      hint: 'words, is:failed, is:error, is:unscored, fails:<metric>',
      initial: query,
      onChange: setQuery,
    });
    setQuery(typed?.trim() ?? query);
  }
  const { tools, ...destinations } = useDestinations(session, baseline);
  const own = bind(
    SESSION_KEYS,
    {
      ...destinations,
      open:
        row &&
        (() =>
          workbench.open(
            <CaseScreen session={session} row={row} metric={view?.metric} among={rows} onStep={select} />,
          )),
      filter: editFilter,
      clear: query !== '' && (() => setQuery('')),
      failures: () =>
        setQuery((query.includes(FAILURES) ? query.replace(FAILURES, '') : `${query} ${FAILURES}`).trim()),
      tools: figures.summary.counts.traced > 0 && tools,
    },
    view?.detail.trace ? { open: '' } : {},
  );
  // A key that acts on a case holds the cursor there, so that a live run cannot move it away.
  const caseKeys = useCaseKeys(view).map((binding) => ({
    ...binding,
    run: binding.run && row && ((key: string) => (select(row), binding.run?.(key))),
  }));
  const keys = [
    useRunKeys(session, controls, figures.summary, follow),
    // In the order that the footer should favour.
    caseKeys.slice(0, 3),
    own,
    caseKeys.slice(3),
    useSavedKeys(run ? undefined : { dir: session.dir, open: () => session }),
    cursor.keys,
  ];

  const scorer = new Scorer(session.state);
  const sliceWidth = sliceWidthOf(rows.slice(cursor.top, cursor.top + interior(listSize).height));
  const listTitle: Line = [span(title, 'strong'), query !== '' && span(`  /${query}`, 'accent')];
  const leftMs = run && timeLeft(figures.progress, pace, run.elapsedMs);
  return (
    <Screen
      title={sessionTitle(figures.summary)}
      status={statusLine(figures, run, leftMs, size.width)}
      header={headerLines(figures, session.state, run !== undefined, size.width - 2)}
      keys={keys}
    >
      <Panes>
        <List
          size={listSize}
          title={listTitle}
          items={rows}
          cursor={cursor}
          lineOf={(item, width) => rowLine(item, scorer, run !== undefined, width, sliceWidth)}
          empty={query === '' ? 'There is no case here.' : NO_CASE}
        />
        <Pane
          size={caseSize}
          title={view ? caseTitle(view) : ''}
          lines={view ? previewLines(view, interior(caseSize), run?.inFlight.get(view.row)) : []}
        />
      </Panes>
    </Screen>
  );
}
