import { type ReactElement, useMemo, useState } from 'react';
import { agentChanges } from '../../src/analysis/compare/agent-changes.ts';
import {
  type Cell,
  type Comparison,
  findings,
  flipsIn,
  isImprovement,
  isRegression,
  isUnprovenDrop,
} from '../../src/analysis/compare/comparison.ts';
import { describeJudgingAlike, judgeSessionsAlike } from '../../src/analysis/compare/judge-alike.ts';
import { cellName, describeCell } from '../../src/analysis/compare/wording.ts';
import { shortMetricName } from '../../src/scoring/metrics.ts';
import type { Session } from '../../src/session/session.ts';
import { ExplainScreen } from '../explain/explain-screen.tsx';
import { type Size, useBodySize, useWorkbench } from '../kit/context.ts';
import { useCursorAt } from '../kit/cursor.ts';
import { useHeatMap } from '../kit/heat-map.ts';
import { bind } from '../kit/keys.ts';
import { type Line, widthOf } from '../kit/line.ts';
import { marked } from '../kit/list.tsx';
import { Pane, Panes, interior, split } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { wrapped } from '../kit/wrap.ts';
import { CaseDiffScreen } from './case-diff-screen.tsx';
import {
  cellLines,
  changeLines,
  coverageLine,
  detailLines,
  flipLine,
  heatSpan,
  progressLine,
  verdictSpan,
} from './comparison-lines.ts';
import { COMPARE_KEYS } from './keys.ts';
import { Preview } from './preview.tsx';
import { TextScreen } from '../kit/text-screen.tsx';
import { useComparison } from './use-comparison.ts';

const HEADER_LINES = 3;
const LEAST_PREVIEW = 9;
const LEAST_CELL_PANE = 7;
const UNFINISHED = 'A run has not finished. These figures are provisional, and the verdict comes at the end.';

const keyOf = ({ slice, metric }: Pick<Cell, 'slice' | 'metric'>): string => JSON.stringify([slice, metric]);

/** The heat map's axes and cells. The first row is all cases, and a lone slice would only repeat it. */
function gridOf({ overall, slices }: Comparison): {
  slices: (string | undefined)[];
  metrics: string[];
  cells: Map<string, Cell>;
} {
  const names = [...new Set(slices.map((cell) => cell.slice))];
  return {
    slices: [undefined, ...(names.length > 1 ? names : [])],
    metrics: overall.map((cell) => cell.metric),
    cells: new Map([...overall, ...slices].map((cell) => [keyOf(cell), cell])),
  };
}

/** The heat map takes what its rows need. The replies are previewed beneath where there is room to spare. */
function layoutOf(size: Size, rows: number): { map: Size; cell: Size; preview: Size | undefined } {
  const [first] = split(size);
  const stacked = first.width === size.width;
  const needed = stacked ? rows + 3 + 12 : Math.max(rows + 3, 18);
  const height = size.height - needed >= LEAST_PREVIEW ? needed : size.height;
  const share = stacked ? Math.min(rows + 3, height - LEAST_CELL_PANE) / height : 0.58;
  const [map, cell] = split({ width: size.width, height }, share);
  return { map, cell, preview: height < size.height ? { width: size.width, height: size.height - height } : undefined };
}

function headerOf(comparison: Comparison, finished: boolean, width: number): Line[] {
  const texts = finished
    ? [...comparison.reasons, ...findings(comparison, isImprovement).map(describeCell)]
    : [UNFINISHED];
  const [first = [], second = []] = texts.slice(0, 2).flatMap((text) => wrapped(text, width - 2));
  return [first, second, coverageLine(comparison)];
}

/** Two sessions, slice by slice and case by case. It follows a candidate that is still running. */
export function CompareScreen({ baseline, candidate }: { baseline: Session; candidate: Session }): ReactElement {
  const workbench = useWorkbench();
  const comparison = useComparison(baseline, candidate);
  const grid = useMemo(() => gridOf(comparison), [comparison]);
  const size = useBodySize(HEADER_LINES);
  const layout = layoutOf(size, grid.slices.length);

  const [worst] = [isRegression, isUnprovenDrop, isImprovement].flatMap((matches) => findings(comparison, matches));
  const placeOf = (row: number, column: number): Pick<Cell, 'slice' | 'metric'> => ({
    slice: grid.slices[row],
    metric: grid.metrics[column] ?? '',
  });
  const map = useHeatMap(
    {
      rows: grid.slices.map((slice) => slice ?? '(all)'),
      columns: grid.metrics.map(shortMetricName),
      cellOf: (row, column) => heatSpan(grid.cells.get(keyOf(placeOf(row, column)))),
      initial: worst && {
        row: Math.max(0, grid.slices.indexOf(worst.slice)),
        column: grid.metrics.indexOf(worst.metric),
      },
    },
    interior(layout.map),
  );
  const slice = grid.slices[map.row];
  const metric = grid.metrics[map.column] ?? '';
  const place = keyOf({ slice, metric });
  const flips = useMemo(() => flipsIn(comparison, { slice, metric }), [comparison, slice, metric]);

  const [picked, setPicked] = useState({ place, index: 0 });
  const [wantsCases, setWantsCases] = useState(false);
  const onCases = wantsCases && flips.length > 0;
  const figures = cellLines(grid.cells.get(place));
  const listHeight = Math.max(1, interior(layout.cell).height - figures.length);
  const index = picked.place === place ? Math.max(0, Math.min(picked.index, flips.length - 1)) : 0;
  const cursor = useCursorAt(index, flips.length, listHeight, (to) => setPicked({ place, index: to }));
  const inView = flips.slice(cursor.top, cursor.top + listHeight);
  const idWidth = Math.min(24, Math.max(0, ...inView.map((flip) => widthOf(flip.caseId))));
  const listed = inView.map((flip, at) => {
    const preview = candidate.state.cases.get(flip.caseId)?.[0]?.preview ?? '';
    return marked(flipLine(flip, metric, preview, idWidth), (onCases || !!layout.preview) && cursor.top + at === index);
  });

  const finished = (!!baseline.state.ended && !!candidate.state.ended) || comparison.leftOut.pending.length === 0;
  const names: [string, string] = [comparison.baseline.name, comparison.candidate.name];
  const title = `compare ${names.join(' → ')}`;
  const show = (heading: string, linesAt: (width: number) => Line[]): void =>
    workbench.open(<TextScreen title={title} heading={heading} linesAt={linesAt} />);
  const openCase = (): void =>
    workbench.open(
      <CaseDiffScreen
        {...{ baseline, candidate, names, metric }}
        caseIds={flips.map((flip) => flip.caseId)}
        initial={index}
      />,
    );
  async function judge(): Promise<void> {
    const alike = comparison.judgeAlike;
    if (alike && (await workbench.confirm(`${describeJudgingAlike(alike)} Go ahead?`)))
      await workbench.busy('Judging again…', () => judgeSessionsAlike([baseline, candidate], alike, workbench.workDir));
  }
  const keys = bind(
    COMPARE_KEYS,
    {
      cases: flips.length > 0 && (onCases ? openCase : () => setWantsCases(true)),
      focus: flips.length > 0 && (() => setWantsCases(!onCases)),
      leave: onCases && (() => setWantsCases(false)),
      explain:
        finished &&
        comparison.verdict === 'regression' &&
        (() => workbench.open(<ExplainScreen baseline={baseline} candidate={candidate} />)),
      judge: finished && comparison.judgeAlike !== undefined && judge,
      changes() {
        const changes = agentChanges(baseline.state.header.agent, candidate.state.header.agent);
        show('What changed in the agent', (width) => changeLines(changes, width));
      },
      details: () => show('Details', (width) => detailLines(comparison, width)),
      async report() {
        const { ReportScreen } = await import('../report/report-screen.tsx');
        workbench.open(<ReportScreen session={candidate} against={baseline} />);
      },
      swap: () => workbench.replace(<CompareScreen baseline={candidate} candidate={baseline} />),
    },
    { cases: onCases ? 'open' : undefined },
  );

  const empty = grid.metrics.length === 0;
  return (
    <Screen
      title={title}
      status={finished ? [verdictSpan(comparison)] : progressLine(comparison)}
      header={headerOf(comparison, finished, size.width)}
      keys={[keys, onCases ? cursor.keys : map.keys]}
    >
      <Panes>
        <Pane
          size={layout.map}
          title="Change in points"
          lines={empty ? [] : map.lines}
          note={`▼ ▲ significant   · no flips   ${map.outOfView}`.trimEnd()}
          focused={!onCases}
        />
        <Pane
          size={layout.cell}
          title={empty ? 'No pairs' : cellName({ slice, metric })}
          lines={[...figures, ...listed]}
          note={flips.length > 0 ? `${index + 1} of ${flips.length} flipped` : ''}
          focused={onCases}
        />
        {layout.preview && (
          <Preview {...{ baseline, candidate, names, metric }} size={layout.preview} caseId={flips[index]?.caseId} />
        )}
      </Panes>
    </Screen>
  );
}
