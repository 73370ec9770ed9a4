import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { type Edit, describeEdit } from '../../src/analysis/explain/clauses.ts';
import type { Cause, Rerun } from '../../src/analysis/explain/explanation.ts';
import {
  NOTHING_TO_EXPLAIN,
  causeName,
  describeTrace,
  groupedCauses,
  rerunTitle,
} from '../../src/analysis/explain/lines.ts';
import { CONSENT_WARNING, canExperiment, describePlan, planExplanation } from '../../src/analysis/explain/plan.ts';
import { knownExplanation } from '../../src/analysis/explain/suspected.ts';
import { count } from '../../src/base/wording.ts';
import type { Session } from '../../src/session/session.ts';
import { editLines } from '../compare/comparison-lines.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useScroll } from '../kit/cursor.ts';
import { bar } from '../kit/glyphs.ts';
import { bind } from '../kit/keys.ts';
import { type Line, cell, span } from '../kit/line.ts';
import { Pane, Panes, interior, split } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { wrapped } from '../kit/wrap.ts';
import { EXPLAIN_KEYS } from './keys.ts';

interface Progress {
  done: Rerun[];
  current?: Pick<Rerun, 'role' | 'undone'>;
}

function causeLines(causes: readonly Cause[], width: number): Line[] {
  if (causes.length === 0) return wrapped(NOTHING_TO_EXPLAIN, width, { tone: 'dim' });
  return groupedCauses(causes).flatMap(([first, ...others], at): Line[] => [
    ...(at > 0 ? [[]] : []),
    [first.confirmed ? span('✔ Confirmed  ', 'good') : span('? Suspected  ', 'warn'), span(causeName(first), 'strong')],
    ...first.edits.flatMap((edit) => wrapped(`The prompt ${describeEdit(edit)}`, width, { tone: 'accent' })),
    ...wrapped(first.finding, width),
    ...wrapped(describeTrace(first), width, { tone: 'dim' }),
    ...(others.length > 0 ? wrapped(`Likewise: ${others.map(causeName).join(', ')}.`, width, { tone: 'dim' }) : []),
  ]);
}

function experimentLines(edits: readonly Edit[], { done, current }: Progress, width: number): Line[] {
  const digits = String(Math.max(0, ...done.map(({ trials }) => trials))).length;
  const reruns = done.map((rerun): Line => {
    const share = rerun.passed / rerun.trials;
    const tally = cell(`${rerun.passed}/${rerun.trials}`, 2 * digits + 1, 'right');
    return [span(bar(share, 10), share > 0.5 ? 'good' : 'bad'), ` ${tally} pass  `, rerunTitle(rerun)];
  });
  if (current) reruns.push([span(`… ${rerunTitle(current)}`, 'accent')]);
  const numbered = edits.flatMap((edit, at) =>
    editLines(edit, width - 3).map((line, row): Line => [
      span(cell(row === 0 ? String(at + 1) : '', 3), 'dim'),
      ...line,
    ]),
  );
  return [...reruns, ...(reruns.length > 0 ? [[]] : []), ...numbered];
}

interface ExplainProps {
  baseline: Session;
  candidate: Session;
}

/** A regression's causes: suspected at first, and confirmed once the operator has run the experiment. */
export function ExplainScreen({ baseline, candidate }: ExplainProps): ReactElement {
  const workbench = useWorkbench();
  const plan = useMemo(() => planExplanation(baseline, candidate), [baseline, candidate]);
  const [explanation, setExplanation] = useState(() => knownExplanation(baseline, candidate, plan));
  const [progress, setProgress] = useState<Progress>();
  const [onReruns, setOnReruns] = useState(false);
  const [experiment, setExperiment] = useState<AbortController>();
  useEffect(() => () => experiment?.abort(), [experiment]);

  async function start(): Promise<void> {
    if (plan.needsConsent && !(await workbench.confirm(`${describePlan(plan)} ${CONSENT_WARNING} Go ahead?`))) return;
    const controller = new AbortController();
    const { signal } = controller;
    setExperiment(controller);
    setProgress({ done: [] });
    try {
      const { explainRegression } = await import('../../src/analysis/explain/explain.ts');
      const found = await explainRegression(baseline, candidate, {
        workDir: workbench.workDir,
        plan,
        consent: true,
        signal,
        onStart: (current) => setProgress((last) => ({ done: last?.done ?? [], current })),
        onRerun: (rerun) => setProgress((last) => ({ done: [...(last?.done ?? []), rerun] })),
      });
      setExplanation(found);
    } catch (error) {
      if (!signal.aborted) throw error;
      workbench.notify('The experiment was stopped.', 'warn');
    } finally {
      setProgress(undefined);
    }
  }

  const { width } = useBodySize();
  const possible = canExperiment(plan);
  const header = possible ? wrapped(describePlan(plan), width - 2) : [];
  const [left, right] = split(useBodySize(header.length));
  const causes = causeLines(explanation.causes, interior(left).width);
  const shown = progress ?? { done: explanation.reruns };
  const reruns = experimentLines(explanation.edits, shown, interior(right).width);
  const causeScroll = useScroll(causes.length, interior(left).height, explanation);
  const latest = progress ? progress.done.length + 1 - interior(right).height : 0;
  const rerunScroll = useScroll(reruns.length, interior(right).height, progress, latest);
  const keys = bind(
    EXPLAIN_KEYS,
    {
      start: possible && !progress && start,
      stop: !!progress && (() => experiment?.abort()),
      focus: () => setOnReruns(!onReruns),
    },
    { start: explanation.reruns.length > 0 ? 'run again' : undefined },
  );
  const calls = shown.done.reduce((sum, rerun) => sum + rerun.calls, 0);
  return (
    <Screen
      title={`explain ${plan.comparison.baseline.name} → ${plan.comparison.candidate.name}`}
      status={[progress && span('running · ', 'accent'), (calls > 0 || !!progress) && count(calls, 'agent call')]}
      header={header}
      keys={[keys, onReruns ? rerunScroll.keys : causeScroll.keys]}
    >
      <Panes>
        <Pane size={left} title="Causes" lines={causes} top={causeScroll.top} focused={!onReruns} />
        <Pane
          size={right}
          title={
            calls > 0 || progress ? 'Reruns, and the edits to the prompt' : 'Edits to the prompt: - dropped, + added'
          }
          lines={reruns}
          top={rerunScroll.top}
          focused={onReruns}
        />
      </Panes>
    </Screen>
  );
}
