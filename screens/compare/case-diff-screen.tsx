import { type ReactElement, useMemo, useState } from 'react';
import { type CaseDiff, changedVerdicts, diffRows } from '../../src/analysis/compare/case-diff.ts';
import { caseDiffLines } from '../../src/analysis/compare/case-lines.ts';
import { Pairing } from '../../src/analysis/compare/pairing.ts';
import { describeAttribution } from '../../src/analysis/root-cause/attribute.ts';
import type { Session } from '../../src/session/session.ts';
import { CaseScreen } from '../case/case-screen.tsx';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useScroll } from '../kit/cursor.ts';
import { bind } from '../kit/keys.ts';
import { type Line, joined, span } from '../kit/line.ts';
import { useLive } from '../kit/live.ts';
import { Panes, interior } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { wrapped } from '../kit/wrap.ts';
import { stepSummary } from '../trace/step-summary.ts';
import { CASE_DIFF_KEYS } from './keys.ts';
import { TwinPanes, replyLines } from './twin-panes.tsx';

interface CaseDiffProps {
  baseline: Session;
  candidate: Session;
  names: [string, string];
  metric: string;
  caseIds: readonly string[];
  initial: number;
}

function headerOf(diff: CaseDiff, width: number): Line[] {
  const labelled = (label: string, text: string): Line[] => {
    const [first = [], second, third] = wrapped(text, width - 4, { lead: [span(label.padEnd(10), 'dim')] });
    return second ? [first, [...second, !!third && ' …']] : [first];
  };
  const changed = changedVerdicts(diff);
  const why = diff.cause ? describeAttribution(diff.cause) : changed[0]?.reason;
  return [
    ...labelled('Customer', diff.candidate.prompt),
    [span('Changed   ', 'dim'), ...joined(changed.map(({ text, worse }) => [span(text, worse ? 'bad' : 'good')]))],
    ...(why ? labelled(diff.cause ? 'Cause' : 'Before', why) : []),
  ];
}

function traceLines(diff: CaseDiff, side: 'baseline' | 'candidate'): Line[] {
  if (!diff[side].trace) return [[span('There is no trace.', 'dim')]];
  return diff.steps.map(({ [side]: step, same }, at) => {
    const mark = at === diff.firstDifference ? span('▶ ', 'warn') : same ? '  ' : span('≠ ', 'warn');
    return [mark, ...(step ? [span(step.kind.padEnd(10), 'accent'), ...stepSummary(step)] : [span('–', 'dim')])];
  });
}

function traceTitle({ baseline, candidate, firstDifference }: CaseDiff): string {
  if (firstDifference !== null) return 'Trace, ▶ first difference';
  return baseline.trace && candidate.trace ? 'Trace, with the same steps' : 'Trace';
}

const stepToShow = ({ firstDifference, steps, cause }: CaseDiff): number =>
  firstDifference ?? steps.findIndex(({ candidate }) => cause?.step && candidate?.id === cause.step.id);

/** A flipped case in both sessions: the replies word against word, and the traces step against step. */
export function CaseDiffScreen({ baseline, candidate, names, metric, caseIds, initial }: CaseDiffProps): ReactElement {
  const workbench = useWorkbench();
  const [index, setIndex] = useState(initial);
  const [onTraces, setOnTraces] = useState(false);
  const caseId = caseIds[index] ?? '';
  const rows = useMemo(
    () => new Pairing(baseline.state, candidate.state).flippedTrial(caseId, metric),
    [baseline, candidate, caseId, metric],
  );
  if (!rows) throw new Error(`The case "${caseId}" is not in both sessions.`);
  // A label given on the case's own screen shows on coming back.
  useLive(candidate);
  const [before, after] = [rows[0].labels, rows[1].labels];
  const diff = useMemo(
    () =>
      diffRows(
        baseline,
        candidate,
        [
          { ...rows[0], labels: before },
          { ...rows[1], labels: after },
        ],
        metric,
      ),
    [baseline, candidate, rows, metric, before, after],
  );

  const header = headerOf(diff, useBodySize().width);
  const { width, height } = useBodySize(header.length);
  const replies = replyLines(diff, { width, height });
  const longest = Math.max(replies[0].length, replies[1].length);
  const forReplies = Math.max(
    3,
    Math.min(longest + 2, Math.max(height >> 1, height - Math.max(3, diff.steps.length + 2))),
  );
  const [replySize, traceSize] = [
    { width, height: forReplies },
    { width, height: height - forReplies },
  ];
  const traces = useMemo((): [Line[], Line[]] => [traceLines(diff, 'baseline'), traceLines(diff, 'candidate')], [diff]);
  const replyScroll = useScroll(longest, interior(replySize).height, caseId);
  const traceScroll = useScroll(diff.steps.length, interior(traceSize).height, caseId, stepToShow(diff) - 1);

  const keys = bind(CASE_DIFF_KEYS, {
    next: index + 1 < caseIds.length && (() => setIndex(index + 1)),
    previous: index > 0 && (() => setIndex(index - 1)),
    focus: () => setOnTraces(!onTraces),
    candidate: () => workbench.open(<CaseScreen session={candidate} row={rows[1]} metric={metric} />),
    baseline: () => workbench.open(<CaseScreen session={baseline} row={rows[0]} metric={metric} />),
    page: () => workbench.page(caseDiffLines(diff).join('\n')),
  });
  return (
    <Screen
      title={`compare · ${caseId}`}
      status={[span(`${index + 1} of ${caseIds.length}`, 'dim')]}
      header={header}
      keys={[keys, onTraces ? traceScroll.keys : replyScroll.keys]}
    >
      <Panes>
        <TwinPanes size={replySize} titles={names} lines={replies} top={replyScroll.top} focused={!onTraces} />
        <TwinPanes
          size={traceSize}
          titles={['Trace', traceTitle(diff)]}
          lines={traces}
          top={traceScroll.top}
          focused={onTraces}
        />
      </Panes>
    </Screen>
  );
}
