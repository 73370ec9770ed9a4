import { type ReactElement, useMemo, useState } from 'react';
import type { Audit } from '../../src/analysis/calibration/audit.ts';
import { calibrationOf } from '../../src/analysis/calibration/calibrate.ts';
import { rubricOf } from '../../src/analysis/calibration/evidence.ts';
import { auditMetrics, metricInHand } from '../../src/analysis/calibration/population.ts';
import { unfinishedText } from '../../src/analysis/calibration/wording.ts';
import { annotatorName, savePreferences } from '../../src/base/preferences.ts';
import { shortMetricName } from '../../src/scoring/metrics.ts';
import { SKIPPED } from '../../src/session/labels/label.ts';
import type { Session } from '../../src/session/session.ts';
import { CalibrationScreen } from '../calibration/calibration-screen.tsx';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useScroll } from '../kit/cursor.ts';
import { bind } from '../kit/keys.ts';
import { type Line, joined, span } from '../kit/line.ts';
import { Lines } from '../kit/lines.tsx';
import { useLive } from '../kit/live.ts';
import { Pane, Panes, interior, split } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { MOST_WRAPPED, wrapped } from '../kit/wrap.ts';
import { TraceScreen } from '../trace/trace-screen.tsx';
import { answerLine, kappaSoFar, keyOfOption, progressLine, revealLine, rubricLines } from './audit-lines.ts';
import { useCaseLayout } from './case-layout.ts';
import { AUDIT_KEYS } from './keys.ts';
import { useDraws } from './use-draws.ts';
import { useTeammates } from '../kit/teammates.ts';

const LIVE_MS = 1000;
const BLIND: Line = [span("The judge's verdict and the agent's version stay hidden until you label.", 'dim')];

function nothingLeft({ state }: Session, { metric, secondOpinion }: Audit): string {
  if (secondOpinion) return `No one else has a ${metric} label that awaits your opinion.\n\nPress o for fresh cases.`;
  const waiting = state.ended ? '' : ' More will show as replies come in.';
  return `No case is left to draw for ${metric}.${waiting}\n\nPress c for the calibration, or o to give second opinions.`;
}

/** Blind labelling: one drawn case at a time, one key a label. */
export function AuditScreen({ session, ...chosen }: { session: Session } & Partial<Audit>): ReactElement {
  const workbench = useWorkbench();
  const { workDir } = workbench;
  useLive(session, LIVE_MS);
  const sessions = useMemo(() => [session], [session]);
  useTeammates(sessions);
  const [metrics] = useState(() => [
    ...new Set([...auditMetrics(session.state), ...(chosen.metric ? [chosen.metric] : [])]),
  ]);
  const [audit, setAudit] = useState<Audit>(() => ({
    ...chosen,
    metric: chosen.metric ?? metricInHand(session.state),
    annotator: chosen.annotator ?? annotatorName(),
  }));
  const [showsRubric, setShowsRubric] = useState(false);
  const { metric } = audit;
  const draws = useDraws(session, audit);
  const row = draws.shown?.row;
  const { revision } = session;
  const rubric = useMemo(() => rubricOf(session, metric, workDir), [session, metric, workDir]);
  const measured = useMemo(
    () => ({ revision, ...calibrationOf(sessions, metric, { workDir }) }),
    [sessions, metric, workDir, revision],
  );

  const unfinished = unfinishedText(measured.trials);
  const size = useBodySize(unfinished ? 3 : 2);
  const [left, right] = split({ ...size, height: size.height - 1 }, 0.62);
  const isWide = left.width < size.width;
  const coversCase = showsRubric && !isWide;
  const room = { width: left.width, height: size.height - 1 };
  const asked = isWide || coversCase ? undefined : rubric.question;
  const layout = useCaseLayout({ session, row, metric, note: draws.note, asked }, room);
  const main = { ...room, height: room.height - layout.question.length };
  const { width, height } = interior(main);
  const caseLines = row ? layout.lines : wrapped(nothingLeft(session, audit), width);
  const lines = coversCase ? rubricLines(rubric, width) : caseLines;
  const scroll = useScroll(lines.length, height, coversCase ? rubric : row);

  const options = Object.keys(rubric.options);
  const optionKeys = options.map(keyOfOption);
  const give = (key: string): void => {
    const option = options[optionKeys.indexOf(key)];
    if (option !== undefined) draws.label(option);
    else workbench.notify(`Press ${options.map((name, at) => `${optionKeys[at]} for ${name}`).join(', ')}.`, 'warn');
  };
  const turn = (by: number): void =>
    setAudit({ ...audit, metric: metrics.at((metrics.indexOf(metric) + by) % metrics.length) ?? metric });
  // A case that the rubric covers cannot be read, and so cannot be labelled.
  const canLabel = row !== undefined && !coversCase;
  const isCut = layout.exhibits.some(({ text }) => text.length > MOST_WRAPPED);
  const keys = bind(
    AUDIT_KEYS,
    {
      pass: canLabel && give,
      fail: canLabel && give,
      option: canLabel && give,
      skip: canLabel && !draws.given && (() => draws.label(SKIPPED)),
      earlier: draws.canGoBack && (() => draws.step(-1)),
      later: draws.back > 0 && (() => draws.step(1)),
      note:
        canLabel &&
        (async () => {
          const typed = await workbench.ask({ label: 'Note:', initial: draws.note });
          if (typed !== undefined) draws.setNote(typed);
        }),
      rubric: !isWide && (() => setShowsRubric(!showsRubric)),
      trace: row?.tools && (() => workbench.open(<TraceScreen session={session} row={row} blind />)),
      calibration: () => workbench.open(<CalibrationScreen sessions={sessions} first={metric} fromAudit />),
      nextMetric: metrics.length > 1 && (() => turn(1)),
      previousMetric: metrics.length > 1 && (() => turn(-1)),
      more: () => scroll.scrollTo(scroll.top + height - 1),
      page:
        canLabel && (() => workbench.page(layout.exhibits.map(({ title, text }) => `${title}:\n${text}\n`).join('\n'))),
      secondOpinion: () => setAudit({ ...audit, secondOpinion: !audit.secondOpinion }),
      async annotator() {
        const annotator = (await workbench.ask({ label: 'Your name:', initial: audit.annotator }))?.trim();
        if (!annotator) return;
        savePreferences({ annotator });
        setAudit({ ...audit, annotator });
      },
    },
    { rubric: coversCase ? 'case' : undefined, page: isCut ? 'whole case' : undefined },
  );
  const closeRubric = { keys: ['esc'], help: 'Close the rubric', run: () => setShowsRubric(false) };

  const header = [
    progressLine(measured, size.width - 2),
    draws.revealed
      ? revealLine(session, draws.revealed.row, audit, draws.back > 0 ? 'This one:' : 'Last one:', size.width - 2)
      : BLIND,
    ...(unfinished ? [[span(unfinished, 'warn')]] : []),
  ];
  const unread = coversCase ? 0 : layout.said - scroll.top - height;
  const answers = canLabel ? answerLine(options, draws.given?.label ?? undefined, unread, size.width - 2) : [];
  // An id may name the agent's version, or the outcome that the case was written for.
  const isSeen = draws.given !== undefined && draws.given.label !== SKIPPED;
  const caseTitle = joined([
    [span(row === undefined ? 'Done' : isSeen ? row.caseId : `Case ${draws.number}`, 'strong')],
    draws.back > 0 && [span(`${draws.back} back`, 'warn')],
  ]);
  return (
    <Screen
      title={joined([[audit.secondOpinion ? 'second opinions' : 'audit'], [span(shortMetricName(metric), 'strong')]])}
      status={joined([kappaSoFar(measured), [span(audit.annotator, 'dim')]])}
      header={header}
      keys={[keys, scroll.keys, coversCase ? [closeRubric] : []]}
    >
      <Panes>
        <Pane size={main} title={coversCase ? 'Rubric' : caseTitle} lines={lines} top={scroll.top} focused />
        {isWide && <Pane size={right} title="Rubric" lines={rubricLines(rubric, interior(right).width)} />}
      </Panes>
      <Lines width={size.width} lines={[...layout.question, answers].map((line) => [' ', ...line])} />
    </Screen>
  );
}
