import { Fragment, type ReactElement, useCallback, useMemo, useState } from 'react';
import { count } from '../../src/base/wording.ts';
import type { Diagnostics } from '../../src/session/diagnostics.ts';
import type { Session } from '../../src/session/session.ts';
import type { Row } from '../../src/session/state.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useCursor, useCursorAt } from '../kit/cursor.ts';
import { useDerived } from '../kit/derived.ts';
import { useHeatMap } from '../kit/heat-map.ts';
import { bind } from '../kit/keys.ts';
import { type Line, cell, joined, span } from '../kit/line.ts';
import { marked } from '../kit/list.tsx';
import { Pane, Panes, interior } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { useTeammates } from '../kit/teammates.ts';
import { TextScreen } from '../kit/text-screen.tsx';
import { aboutLines } from '../session/about-lines.ts';
import { SessionScreen } from '../session/session-screen.tsx';
import { gridOf } from './grids.ts';
import { headerOf, statusOf, titleOf } from './heading.ts';
import { RESULTS_KEYS } from './keys.ts';
import { PANES, type PaneName, layoutOf } from './layout.ts';
import { type Selection, resultsOf } from './results.ts';
import { scoreLines, scoresOf } from './scores.ts';

const NOTHING_SCORED: Line[] = [[span('No case has been scored yet.', 'dim')]];
const FAILURE_TITLE_WIDTH = 42;

function failureLines(failures: Diagnostics['failures'], width: number): Line[] {
  const most = failures[0]?.rows.length ?? 0;
  const digits = String(most).length;
  const barWidth = Math.min(30, width - digits - FAILURE_TITLE_WIDTH - 1);
  return failures.map(({ title, rows }) => [
    `${cell(String(rows.length), digits, 'right')} ${cell(title, FAILURE_TITLE_WIDTH)}`,
    barWidth > 0 && span('█'.repeat(Math.ceil((rows.length / most) * barWidth)), 'bad'),
  ]);
}

/** A session's figures, each of which opens onto its cases. */
export function ResultsScreen({ session }: { session: Session }): ReactElement {
  const workbench = useWorkbench();
  useTeammates(useMemo(() => [session], [session]));
  const results = useDerived(
    session,
    useCallback(() => resultsOf(session), [session]),
  );
  const [scores, grid] = useMemo(() => [scoresOf(results), gridOf(results)] as const, [results]);
  const { summary } = results;
  const { failures } = results.diagnostics;

  const [focus, setFocus] = useState<PaneName>('scores');
  const header = headerOf(results, useBodySize().width);
  const wanted = { scores: scores.length + 3, map: grid.rows.length + 3, failures: failures.length + 2 };
  const layout = layoutOf(useBodySize(header.length), wanted, focus);
  const scoreCursor = useCursor(scores.length, interior(layout.scores).height - 1);
  const map = useHeatMap(grid, interior(layout.map));
  // Kinds change places while a run goes on, so the cursor keeps to its kind.
  const [kind, setKind] = useState<string>();
  const failureAt = failures.findIndex((failure) => failure.kind === kind);
  const failureCursor = useCursorAt(Math.max(0, failureAt), failures.length, interior(layout.failures).height, (at) =>
    setKind(failures[at]?.kind),
  );

  const hasCells = grid.rows.length > 0 && grid.columns.length > 0;
  const failure = failures[failureCursor.index];
  const select: (() => Selection) | undefined = {
    scores: scores[scoreCursor.index]?.select,
    map: hasCells ? () => grid.select(map.row, map.column) : undefined,
    failures: failure && (() => ({ ...failure, failed: failure.rows })),
  }[focus];
  function list(title: string, rows: Row[], none: string): void {
    if (rows.length === 0) workbench.notify(none);
    else workbench.open(<SessionScreen session={session} rows={rows} title={title} />);
  }
  const names = { scores: 'Scores', map: grid.title, failures: 'Failures' };
  const paneAt = (step: number): PaneName => PANES.at((PANES.indexOf(focus) + step) % PANES.length) ?? focus;
  const keys = bind(
    RESULTS_KEYS,
    {
      open:
        select &&
        (() => {
          const { title, rows } = select();
          list(title, rows, 'No case is behind this figure.');
        }),
      failed:
        focus !== 'failures' &&
        select &&
        (() => {
          const { title, failed } = select();
          list(`${title} · failed`, failed, 'None of these cases failed.');
        }),
      next: () => setFocus(paneAt(1)),
      previous: () => setFocus(paneAt(-1)),
      about: () => workbench.open(<TextScreen title="info" heading={summary.session} linesAt={aboutLines(session)} />),
    },
    { next: names[paneAt(1)].toLowerCase() },
  );

  /** Where scores and map take turns, each title names both. */
  function pane(name: PaneName, lines: Line[], note: string | undefined): ReactElement {
    const tabs = name === 'failures' || layout.shown.length === PANES.length ? [name] : PANES.slice(0, 2);
    const title = joined(tabs.map((tab) => [span(names[tab], tab === name ? 'strong' : 'dim')]));
    return <Pane size={layout[name]} title={title} lines={lines} note={note} focused={focus === name} />;
  }
  const withCursor = (name: PaneName, lines: Line[], { index, top }: typeof scoreCursor): Line[] =>
    lines.slice(top).map((line, at) => marked(line, focus === name && top + at === index));
  const [heading = [], ...scored] = scoreLines(scores, interior(layout.scores).width - 2);
  const failed = failureLines(failures, interior(layout.failures).width - 2);
  const place = map.outOfView && ` · ${map.outOfView}`;
  const panes = {
    scores: pane(
      'scores',
      scores.length > 0 ? [marked(heading, false), ...withCursor('scores', scored, scoreCursor)] : NOTHING_SCORED,
      scores[scoreCursor.index]?.meaning ?? '',
    ),
    map: pane('map', hasCells ? map.lines : NOTHING_SCORED, hasCells ? grid.describe(map.row, map.column) + place : ''),
    failures: pane(
      'failures',
      failure ? withCursor('failures', failed, failureCursor) : [[span('No scored case has failed.', 'dim')]],
      failure ? `${count(failures.length, 'kind')}; a reply can be of several` : '',
    ),
  };
  const moves = { scores: scoreCursor, map, failures: failureCursor }[focus].keys;
  return (
    <Screen title={titleOf(summary)} status={statusOf(summary)} header={header} keys={[keys, moves]}>
      <Panes>
        {layout.shown.map((name) => (
          <Fragment key={name}>{panes[name]}</Fragment>
        ))}
      </Panes>
    </Screen>
  );
}
