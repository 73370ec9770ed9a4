import { Box } from 'ink';
import { type ReactElement, useMemo, useState } from 'react';
import type { Audit } from '../../src/analysis/calibration/audit.ts';
import { calibrationOf } from '../../src/analysis/calibration/calibrate.ts';
import { evidenceOf, rubricOf } from '../../src/analysis/calibration/evidence.ts';
import { auditMetrics } from '../../src/analysis/calibration/population.ts';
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
import { wrapped } from '../kit/wrap.ts';
import {
  conversationExhibits,
  exhibitLines,
  kappaSoFar,
  keyOfOption,
  progressLine,
  revealLine,
  rubricLines,
} from './audit-lines.ts';
import { AUDIT_KEYS } from './keys.ts';
import { useDraws } from './use-draws.ts';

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
  const [metrics] = useState(() => [
    ...new Set([...auditMetrics(session.state), ...(chosen.metric ? [chosen.metric] : [])]),
  ]);
  const [audit, setAudit] = useState<Audit>(() => ({
    ...chosen,
    metric: chosen.metric ?? metrics[0] ?? '',
    annotator: chosen.annotator ?? annotatorName(),
  }));
  const [showsRubric, setShowsRubric] = useState(false);
  const { metric } = audit;
  const draws = useDraws(session, audit);
  const row = draws.shown?.row;
  const { revision } = session;
  const rubric = useMemo(() => rubricOf(session, metric, workDir), [session, metric, workDir]);
  const { measured, detail } = useMemo(
    () => ({ revision, measured: calibrationOf([session], metric, { workDir }), detail: row && session.detail(row) }),
    [session, metric, workDir, row, revision],
  );

  const size = useBodySize(2);
  const [left, right] = split(size, 0.62);
  const isWide = left.height === size.height;
  const question =
    isWide || showsRubric ? [] : wrapped(rubric.question, size.width - 2, { tone: 'strong' }).slice(0, 3);
  const main = isWide ? left : { ...size, height: size.height - question.length };
  const { width, height } = interior(main);
  const exhibits = detail
    ? [
        ...(draws.note ? [{ title: 'Note', text: draws.note }] : []),
        ...conversationExhibits(detail),
        ...evidenceOf(detail, metric, session.state.header.agent),
      ]
    : [];
  const caseLines = detail ? exhibitLines(exhibits, width) : wrapped(nothingLeft(session, audit), width);
  const coversCase = showsRubric && !isWide;
  const lines = coversCase ? rubricLines(rubric, width) : caseLines;
  const scroll = useScroll(lines.length, height, coversCase ? rubric : row);

  const options = Object.keys(rubric.options);
  const isNamed = !options.includes('pass');
  const give = (label: string | undefined): void => {
    if (label !== undefined) draws.label(label);
  };
  const turn = (by: number): void =>
    setAudit({ ...audit, metric: metrics.at((metrics.indexOf(metric) + by) % metrics.length) ?? metric });
  // A case that the rubric covers cannot be read, and so cannot be labelled.
  const canLabel = row !== undefined && !coversCase;
  const keys = bind(
    AUDIT_KEYS,
    {
      pass: canLabel && !isNamed && (() => give('pass')),
      fail: canLabel && !isNamed && (() => give('fail')),
      option: canLabel && isNamed && ((key) => give(options[Number(key) - 1])),
      skip: canLabel && !draws.given && (() => give(SKIPPED)),
      earlier: draws.canGoBack && (() => draws.step(-1)),
      later: draws.back > 0 && (() => draws.step(1)),
      note:
        canLabel &&
        (async () => {
          const note = await workbench.ask({ label: 'Note:', initial: draws.note });
          if (note !== undefined) draws.setNote(note);
        }),
      rubric: !isWide && (() => setShowsRubric(!showsRubric)),
      calibration: () => workbench.open(<CalibrationScreen sessions={[session]} first={metric} fromAudit />),
      nextMetric: metrics.length > 1 && (() => turn(1)),
      previousMetric: metrics.length > 1 && (() => turn(-1)),
      more: () => scroll.scrollTo(scroll.top + height - 1),
      page: canLabel && (() => workbench.page(exhibits.map(({ title, text }) => `${title}:\n${text}\n`).join('\n'))),
      secondOpinion: () => setAudit({ ...audit, secondOpinion: !audit.secondOpinion }),
      async annotator() {
        const annotator = (await workbench.ask({ label: 'Your name:', initial: audit.annotator }))?.trim();
        if (!annotator) return;
        savePreferences({ annotator });
        setAudit({ ...audit, annotator });
      },
    },
    coversCase ? { rubric: 'case' } : {},
  );
  const optionHints = (canLabel && isNamed ? options : []).map((option, index) => ({
    ...AUDIT_KEYS.entries.option,
    keys: [keyOfOption(option, index)],
    hint: option,
    run: () => give(option),
  }));
  const closeRubric = { keys: ['esc'], help: 'Close the rubric', run: () => setShowsRubric(false) };

  const header = [
    progressLine(measured, size.width - 2),
    draws.revealed
      ? revealLine(session, draws.revealed.row, audit, draws.back > 0 ? 'This one:' : 'Last one:', size.width - 2)
      : BLIND,
  ];
  const caseTitle = joined([
    [span(row?.caseId ?? 'Done', 'strong')],
    draws.back > 0 && [span(`${draws.back} back`, 'warn')],
  ]);
  return (
    <Screen
      title={joined([[audit.secondOpinion ? 'second opinions' : 'audit'], [span(shortMetricName(metric), 'strong')]])}
      status={joined([kappaSoFar(measured), [span(audit.annotator, 'dim')]])}
      header={header}
      keys={[optionHints, keys, scroll.keys, coversCase ? [closeRubric] : []]}
    >
      <Panes>
        <Pane size={main} title={coversCase ? 'Rubric' : caseTitle} lines={lines} top={scroll.top} focused />
        {isWide ? (
          <Pane size={right} title="Rubric" lines={rubricLines(rubric, interior(right).width)} />
        ) : (
          <Box paddingLeft={1}>
            <Lines width={size.width - 1} lines={question} />
          </Box>
        )}
      </Panes>
    </Screen>
  );
}
