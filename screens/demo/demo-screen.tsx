import { type ReactElement, useEffect, useState } from 'react';
import { DEMO_CAVEAT, DEMO_STEPS, type DemoResult, type DemoStep, runDemo } from '../../src/analysis/demo.ts';
import { explainError } from '../../src/base/errors.ts';
import { progressOf } from '../../src/run/progress.ts';
import type { Run } from '../../src/run/run.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useCursorAt } from '../kit/cursor.ts';
import { bar, passGlyph } from '../kit/glyphs.ts';
import { bind } from '../kit/keys.ts';
import { type Line, span, spread } from '../kit/line.ts';
import { List } from '../kit/list.tsx';
import { useLive } from '../kit/live.ts';
import { Pane, interior } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { wrapped } from '../kit/wrap.ts';
import { DEMO_KEYS } from './keys.ts';

const STEPS = Object.keys(DEMO_STEPS) as DemoStep[];

function useDemo(): { results: DemoResult[]; run: Run | undefined; failed: boolean } {
  const workbench = useWorkbench();
  const [results, setResults] = useState<DemoResult[]>([]);
  const [run, onRun] = useState<Run>();
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    const leaving = new AbortController();
    async function collect(): Promise<void> {
      for await (const result of runDemo({ workDir: workbench.workDir, signal: leaving.signal, onRun }))
        setResults((earlier) => [...earlier, result]);
    }
    collect().catch((error: unknown) => {
      if (leaving.signal.aborted) return;
      setFailed(true);
      workbench.notify(explainError(error), 'bad');
    });
    return () => leaving.abort();
  }, [workbench]);
  useLive(run?.session);
  return { results, run: run?.isOver ? undefined : run, failed };
}

function progressLine(run: Run | undefined): Line {
  if (!run) return [span('working…', 'dim')];
  const { done, total } = progressOf(run.session.state);
  return [`${done}/${total} `, span(bar(done / total, 12), 'accent')];
}

async function screenOf(step: DemoStep, [first, second]: DemoResult['sessions']): Promise<ReactElement> {
  if (!second)
    return import('../session/session-screen.tsx').then(({ SessionScreen }) => <SessionScreen session={first} />);
  const Pair =
    step === 'explain'
      ? (await import('../explain/explain-screen.tsx')).ExplainScreen
      : (await import('../compare/compare-screen.tsx')).CompareScreen;
  return <Pair baseline={first} candidate={second} />;
}

/** The whole loop on the example agents, a step at a time. */
export function DemoScreen(): ReactElement {
  const workbench = useWorkbench();
  const { results, run, failed } = useDemo();
  const { width, height } = useBodySize();
  const listSize = { width, height: Math.min(STEPS.length + 2, height - 4) };
  const detailSize = { width, height: height - listSize.height };
  const [chosen, choose] = useState<number>();
  const cursor = useCursorAt(
    chosen ?? Math.max(0, results.length - 1),
    STEPS.length,
    interior(listSize).height,
    choose,
  );
  const result = results[cursor.index];
  const sessions: DemoResult['sessions'] | undefined =
    result?.sessions ?? (cursor.index === results.length ? run && [run.session] : undefined);
  const step = STEPS[cursor.index] ?? 'honest';

  function stepLine(name: DemoStep, room: number, at: number): Line {
    const done = results[at];
    if (done)
      return spread([passGlyph(done.good), ' ', DEMO_STEPS[name]], [span(done.brief, passGlyph(done.good).tone)], room);
    if (at > results.length || failed) return [span(`· ${DEMO_STEPS[name]}`, 'dim')];
    return spread([span('▸ ', 'accent'), DEMO_STEPS[name]], progressLine(run), room);
  }
  const room = interior(detailSize).width;
  const lines = (result?.lines ?? [DEMO_CAVEAT]).flatMap((line) => wrapped(line, room));
  const keys = bind(DEMO_KEYS, { open: sessions && (async () => workbench.open(await screenOf(step, sessions))) });
  return (
    <Screen title="demo" status={[span('simulated agents · judge builtin', 'dim')]} keys={[keys, cursor.keys]}>
      <List size={listSize} title="The whole loop" items={STEPS} cursor={cursor} lineOf={stepLine} empty="" />
      <Pane
        size={detailSize}
        title={DEMO_STEPS[step]}
        lines={lines}
        note={lines.length > interior(detailSize).height ? 'enter shows the rest' : ''}
      />
    </Screen>
  );
}
