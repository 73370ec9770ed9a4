import { Box } from 'ink';
import { type ReactElement, useState } from 'react';
import { promoteLabel, withdrawExample } from '../../src/analysis/calibration/examples.ts';
import { calibrationLines, confusionRows } from '../../src/analysis/calibration/lines.ts';
import { textTable } from '../../src/base/text-table.ts';
import { count } from '../../src/base/wording.ts';
import type { Session } from '../../src/session/session.ts';
import { findRow } from '../../src/session/state.ts';
import { CaseScreen } from '../case/case-screen.tsx';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useCursor } from '../kit/cursor.ts';
import { FigureTable, figureTableHeight } from '../kit/figure-table.tsx';
import { bind } from '../kit/keys.ts';
import { joined, span } from '../kit/line.ts';
import { List } from '../kit/list.tsx';
import { Pane, Panes, interior, split } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { disagreementLine, figureLines, noteLines, previewLines, tableLines, tabsLine } from './calibration-lines.ts';
import { CALIBRATION_KEYS } from './keys.ts';
import { exportToFile, importFromFile } from './label-files.ts';
import { useCalibration } from './use-calibration.ts';
import { useJudging } from './use-judging.ts';

const LEAST_FIGURES_WIDTH = 48;
const LEAST_LIST_HEIGHT = 5;

export interface CalibrationProps {
  sessions: readonly Session[];
  annotator?: string;
  /** The id of the judge to open on. */
  judge?: string;
  metrics?: readonly string[];
  /** The metric to open on. By default it is the one with the most labels. */
  first?: string;
  /** Set where an audit opened this screen, so that `a` goes back to it. */
  fromAudit?: boolean;
}

/** How far the judge can be trusted, a metric at a time, and where it went wrong. */
export function CalibrationScreen({ sessions, metrics, first, fromAudit, ...props }: CalibrationProps): ReactElement {
  const workbench = useWorkbench();
  const { workDir } = workbench;
  const [main] = sessions;
  const [judge, setJudge] = useState(props.judge);
  const [annotator, setAnnotator] = useState(props.annotator);
  const judging = useJudging(sessions, () => setJudge(undefined));
  const { calibration, annotators, measureAgain } = useCalibration(sessions, { workDir, annotator, judge, metrics });
  const names = Object.keys(calibration.metrics);
  const [mostLabelled = ''] = names.toSorted(
    (a, b) => (calibration.metrics[b]?.labels.audit ?? 0) - (calibration.metrics[a]?.labels.audit ?? 0),
  );
  const [chosen, setChosen] = useState(first ?? mostLabelled);
  const metric = names.includes(chosen) ? chosen : mostLabelled;
  const measured = calibration.metrics[metric];

  const size = useBodySize(1);
  const confusion = measured?.n ? confusionRows(measured) : [];
  const [headings = [], ...counts] = confusion;
  const tableWidth = (textTable(confusion)[0]?.length ?? 0) + headings.length + 3;
  const hasTable =
    counts.length > 0 &&
    size.width - tableWidth >= LEAST_FIGURES_WIDTH &&
    size.height >= figureTableHeight(counts.length) + 10;
  const figuresWidth = size.width - (hasTable ? tableWidth : 0);
  const figures = measured ? figureLines(measured, figuresWidth - 4) : [];
  const notes = measured
    ? [...(hasTable ? [] : tableLines(confusion)), ...noteLines(calibration, metric, measured, size.width - 4)]
    : [];
  const paneHeight = (lines: number, room: number): number => (lines > 0 && room >= 3 ? Math.min(lines + 2, room) : 0);
  const figuresHeight = Math.max(
    hasTable ? figureTableHeight(counts.length) : 0,
    paneHeight(figures.length, Math.min(10, size.height - 3)),
  );
  const notesHeight = paneHeight(notes.length, size.height - figuresHeight - LEAST_LIST_HEIGHT);
  const rest = { width: size.width, height: size.height - figuresHeight - notesHeight };
  const [left, right] = split(rest, 0.45);
  const disagreements = measured?.disagreements ?? [];
  const hasPreview = disagreements.length > 0 && (left.width < rest.width || rest.height >= 16);

  const cursor = useCursor(disagreements.length, interior(hasPreview ? left : rest).height);
  const selected = disagreements[cursor.index];
  const session = sessions.find(({ state }) => state.header.id === selected?.session);
  const row = session && selected && findRow(session.state, selected);
  const at = session && row && selected && measured ? { session, row, selected, judge: measured.judge } : undefined;

  const turn = (by: number): void => {
    setChosen(names.at((names.indexOf(metric) + by) % names.length) ?? metric);
    cursor.moveTo(0);
  };
  const judges = calibration.judges.filter((each) => metric in each.metrics).map(({ id }) => id);
  const keys = bind(
    CALIBRATION_KEYS,
    {
      open: at && (() => workbench.open(<CaseScreen session={at.session} row={at.row} metric={metric} />)),
      promote:
        at &&
        (async () => {
          if (at.selected.example) {
            withdrawExample(at.row, workDir, metric);
            measureAgain();
            return workbench.notify('It is no longer a rubric example.', 'good');
          }
          const note = await workbench.ask({ label: 'Tell the judge why:', initial: at.selected.note });
          if (note === undefined) return;
          promoteLabel(at.session, at.row, workDir, { metric, annotator: at.selected.annotator, note });
          measureAgain();
          workbench.notify('It is now a rubric example. Press J to judge with it, or e to undo.', 'good');
        }),
      audit:
        main &&
        (async () => {
          if (fromAudit) return workbench.back();
          // The audit screen opens this one, so it is loaded here only when it is wanted.
          const { AuditScreen } = await import('../audit/audit-screen.tsx');
          workbench.open(<AuditScreen session={main} metric={metric || undefined} />);
        }),
      judgeAgain: judging.toggle,
      otherJudge:
        judges.length > 1 && (() => setJudge(judges[(judges.indexOf(measured?.judge ?? '') + 1) % judges.length])),
      nextMetric: names.length > 1 && (() => turn(1)),
      previousMetric: names.length > 1 && (() => turn(-1)),
      annotator: annotators.length > 1 && (() => setAnnotator(annotators[annotators.indexOf(annotator ?? '') + 1])),
      importLabels: main && sessions.length === 1 && (() => importFromFile(workbench, main)),
      exportLabels: main && sessions.length === 1 && (() => exportToFile(workbench, main)),
      page: () => workbench.page(calibrationLines(calibration).join('\n')),
    },
    { judgeAgain: judging.progress && 'stop judging', promote: selected?.example ? 'undo example' : undefined },
  );

  const subject =
    sessions.length === 1 && main
      ? (main.state.header.label ?? main.state.header.id)
      : count(sessions.length, 'session');
  return (
    <Screen
      title={joined([['calibration'], [subject]])}
      status={joined([judging.progress, annotator !== undefined && [span(`against ${annotator}`, 'warn')]])}
      header={[tabsLine(calibration, metric, size.width - 2)]}
      keys={[keys, cursor.keys]}
    >
      {figuresHeight > 0 && (
        <Box height={figuresHeight} flexShrink={0}>
          <Pane
            size={{ width: figuresWidth, height: figuresHeight }}
            title={`Judge ${measured?.judge}`}
            note={judges.length > 1 ? 'o shows the next judge' : ''}
            lines={figures}
          />
          {hasTable && (
            <FigureTable
              rows={counts.map((cells) => Object.fromEntries(cells.map((value, column) => [headings[column], value])))}
            />
          )}
        </Box>
      )}
      {notesHeight > 0 && (
        <Pane
          size={{ ...size, height: notesHeight }}
          title="Notes"
          lines={notes}
          note={notes.length > notesHeight - 2 ? 'v shows all' : ''}
        />
      )}
      <Panes>
        <List
          size={hasPreview ? left : rest}
          title="Disagreements"
          items={disagreements}
          cursor={cursor}
          lineOf={(item) => disagreementLine(item, measured?.levels.length !== 2)}
          empty={
            measured?.n ? 'The judge agrees with every label.' : 'Press a to label cases blind, or i to import labels.'
          }
        />
        {hasPreview && (
          <Pane
            size={right}
            title={row?.caseId ?? ''}
            lines={at ? previewLines(at.session, at.row, metric, at.judge, at.selected, interior(right).width) : []}
          />
        )}
      </Panes>
    </Screen>
  );
}
