import { type ReactElement, useState } from 'react';
import { resolveAgent } from '../../src/agents/registry.ts';
import { openSession } from '../../src/run/open-session.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useCursor } from '../kit/cursor.ts';
import { bind } from '../kit/keys.ts';
import { type Line, cell, span } from '../kit/line.ts';
import { List } from '../kit/list.tsx';
import { Pane, interior } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { wrapped } from '../kit/wrap.ts';
import { type Field, type FieldName, checkValue, fieldsOf, initialForm, launchOf, rememberChoices } from './fields.ts';
import { NEW_RUN_KEYS } from './keys.ts';

const HELP_HEIGHT = 4;
const START_HELP = 'Enter starts the run with the settings below. Nothing is sent before that.';

function fieldLine({ title, choices, blank = '' }: Field, value: string | undefined): Line {
  const options = choices?.flatMap((choice) => [
    span(`${choice === value ? '◉' : '○'} ${choice}`, choice === value ? 'strong' : 'dim'),
    '  ',
  ]);
  return [cell(title, 18), ...(options ?? [value ? span(value, 'strong') : span(blank, 'dim')])];
}

/** The settings of a run on one agent. `target` must resolve. */
export function NewRunScreen({ target }: { target: string }): ReactElement {
  const workbench = useWorkbench();
  const [agent] = useState(() => resolveAgent(target));
  const [form, setForm] = useState(() => initialForm(agent));
  const { width, height } = useBodySize();
  const listSize = { width, height: height - HELP_HEIGHT };
  const items = [undefined, ...fieldsOf(form, agent)];
  const cursor = useCursor(items.length, interior(listSize).height);
  const [name, field] = items[cursor.index] ?? [];

  const start = (): Promise<void> =>
    workbench.busy(`Connecting to ${agent.name}`, async () => {
      const [{ launchRun }, { SessionScreen }] = await Promise.all([
        import('../../src/run/launch.ts'),
        import('../session/session-screen.tsx'),
      ]);
      const launch = await launchOf(form, target, workbench.workDir);
      const baseline = launch.settings.baseline === undefined ? undefined : openSession(launch.settings.baseline);
      const { watchAgainst } = await import('../../src/analysis/compare/live.ts');
      const run = await launchRun(launch);
      if (baseline) watchAgainst(baseline, run);
      workbench.replace(<SessionScreen session={run.session} baseline={baseline} />);
      rememberChoices(form, agent.target);
    });

  async function type(into: FieldName, edited: Field): Promise<void> {
    const text = (await workbench.ask({ label: `${edited.title}:`, initial: form[into] }))?.trim();
    if (text === undefined) return;
    checkValue(edited, text);
    setForm({ ...form, [into]: text });
  }

  const choices = field?.choices;
  const step = (by: number): (() => void) | undefined =>
    name &&
    choices &&
    (() => setForm({ ...form, [name]: choices.at((choices.indexOf(form[name] ?? '') + by) % choices.length) }));
  const keys = bind(
    NEW_RUN_KEYS,
    {
      change: name && field ? (step(1) ?? (() => type(name, field))) : start,
      next: step(1),
      previous: step(-1),
      start,
    },
    field ? {} : { change: 'start', start: '' },
  );
  return (
    <Screen title={`new run · ${agent.target}`} keys={[keys, cursor.keys]}>
      <List
        size={listSize}
        title="Settings"
        items={items}
        cursor={cursor}
        lineOf={(item) => (item ? fieldLine(item[1], form[item[0]]) : [span('Start the run', 'good')])}
        empty=""
      />
      <Pane
        size={{ width, height: HELP_HEIGHT }}
        title=""
        lines={wrapped(field?.help ?? START_HELP, width - 4, { tone: 'dim' })}
        note=""
      />
    </Screen>
  );
}
