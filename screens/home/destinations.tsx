// Where the home screen leads. Each is loaded only when it is chosen, so that the first frame comes at once.
import type { ReactElement } from 'react';
import { defaultModelName } from '../../src/models/names.ts';
import { TextScreen } from '../kit/text-screen.tsx';
import { wrapped } from '../kit/wrap.ts';

export async function demo(): Promise<ReactElement> {
  const { DemoScreen } = await import('../demo/demo-screen.tsx');
  return <DemoScreen />;
}

export async function newRun(target: string): Promise<ReactElement> {
  const { NewRunScreen } = await import('../new-run/new-run-screen.tsx');
  return <NewRunScreen target={target} />;
}

export async function session(dir: string): Promise<ReactElement> {
  const [{ SessionScreen }, { openSession }] = await Promise.all([
    import('../session/session-screen.tsx'),
    import('../../src/run/open-session.ts'),
  ]);
  return <SessionScreen session={openSession(dir)} />;
}

export async function imported(file: string, workDir: string): Promise<ReactElement> {
  const [{ importFile }, { carryLabels }] = await Promise.all([
    import('../../src/imports/import-file.ts'),
    import('../../src/session/labels/carry.ts'),
  ]);
  const made = importFile(file, { workDir });
  carryLabels(made, workDir);
  return session(made.dir);
}

export async function ticket(target: string | undefined, workDir: string): Promise<ReactElement> {
  const { TicketScreen } = await import('../ticket/ticket-screen.tsx');
  const settings = { judgeModel: defaultModelName() };
  return (
    <TicketScreen opening={target === undefined ? undefined : { plan: { workDir, target, settings }, tickets: [] }} />
  );
}

export async function browser(): Promise<ReactElement> {
  const { BrowserScreen } = await import('../browser/browser-screen.tsx');
  return <BrowserScreen />;
}

export async function card(target: string): Promise<ReactElement> {
  const [{ readCard }, { cardLines }] = await Promise.all([
    import('../../src/agents/read-card.ts'),
    import('../../src/agents/cards/card-lines.ts'),
  ]);
  const reading = await readCard(target);
  const linesAt = (width: number): ReturnType<typeof wrapped> =>
    cardLines(reading).flatMap((line) => wrapped(line, width));
  return <TextScreen title="card" heading={reading.card.name} linesAt={linesAt} />;
}

export async function doctor(): Promise<ReactElement> {
  const { checkLines, examine } = await import('../../src/run/doctor/examine.ts');
  const lines = checkLines(await examine());
  return (
    <TextScreen title="doctor" heading="Setup" linesAt={(width) => lines.flatMap((line) => wrapped(line, width))} />
  );
}

export async function conformance(): Promise<ReactElement> {
  const { ConformanceScreen } = await import('../conformance/conformance-screen.tsx');
  return <ConformanceScreen />;
}
