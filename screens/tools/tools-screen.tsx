import { type ReactElement, useCallback, useMemo, useState } from 'react';
import { annotatorName } from '../../src/base/preferences.ts';
import { count } from '../../src/base/wording.ts';
import {
  type ToolStanding,
  callOf,
  confirmTools,
  standingWord,
  toolStandings,
  toolsLine,
  whyNoTools,
} from '../../src/run/map-tools.ts';
import type { Session } from '../../src/session/session.ts';
import type { Row } from '../../src/session/state.ts';
import { summarize } from '../../src/session/summary.ts';
import type { StepOf } from '../../src/traces/trace.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useCursor } from '../kit/cursor.ts';
import { useDerived } from '../kit/derived.ts';
import { passGlyph, verdictWord } from '../kit/glyphs.ts';
import { bind } from '../kit/keys.ts';
import { type Line, span, spread } from '../kit/line.ts';
import { List } from '../kit/list.tsx';
import { Pane, Panes, interior, split } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import { wrapped } from '../kit/wrap.ts';
import { glimpse } from '../trace/step-summary.ts';
import { TraceScreen } from '../trace/trace-screen.tsx';
import { TOOLS_KEYS } from './keys.ts';

function standingLine(standing: ToolStanding, width: number): Line {
  const glyph = passGlyph(standing.declared);
  const cases = count(standing.rows.length, 'case').padStart(10);
  return spread([glyph, ` ${standing.tool}`], [span(standingWord(standing), glyph.tone), span(cases, 'dim')], width);
}

function detailLines(
  session: Session,
  { by, skills }: ToolStanding,
  row: Row | undefined,
  call: StepOf<'tool'> | undefined,
  width: number,
): Line[] {
  const field = (label: string, text: string | null | undefined): Line[] =>
    text ? wrapped(text, width, { lead: [span(label.padEnd(11), 'dim')] }).slice(0, 3) : [];
  const onCard = session.state.header.agent.card?.skills ?? [];
  return [
    ...field('Said by', by),
    ...field('Asked', row && `${row.preview} (${row.slice})`),
    ...field('Arguments', glimpse(call?.arguments)),
    ...field(call?.error === undefined ? 'Result' : 'Error', glimpse(call?.error ?? call?.result)),
    ...(onCard.length > 0 ? [[], [span('Skills on the card', 'strong')]] : []),
    ...onCard.map(({ id, name, description }): Line => [
      skills.includes(id) ? span('✔ ', 'good') : '  ',
      span(id, 'accent'),
      `  ${description || name}`,
    ]),
  ];
}

/** Where the operator says which of the tools seen in a session its card accounts for. */
export function ToolsScreen({ session }: { session: Session }): ReactElement {
  const workbench = useWorkbench();
  const [answers, setAnswers] = useState(0);
  // An answer shows at once, while a run's changes are throttled.
  const derive = useCallback(
    () => ({ standings: toolStandings(session.state), verdict: summarize(session).verdict, answers }),
    [session, answers],
  );
  const { standings, verdict } = useDerived(session, derive);
  const body = useBodySize(1);
  const [listSize, detailSize] = split(body, 0.4);
  const isOpen = ({ declared }: ToolStanding): boolean => declared === null;
  const cursor = useCursor(standings.length, interior(listSize).height, Math.max(0, standings.findIndex(isOpen)));
  const [sample, setSample] = useState(0);
  const selected = standings[cursor.index];
  const tool = selected?.tool ?? '';
  const row = selected?.rows[sample % selected.rows.length];
  const call = useMemo(() => callOf(session, tool, row), [session, tool, row]);

  function record(declared: boolean, skills: string[]): void {
    confirmTools(session, [{ tool, declared, skills, by: annotatorName() }]);
    setAnswers(answers + 1);
    workbench.notify(`${tool} is ${declared ? 'declared' : 'undeclared'}.`, 'good');
  }
  function confirm(declared: boolean, skills: string[]): void {
    record(declared, skills);
    const open = standings.flatMap((standing, at) => (isOpen(standing) && standing !== selected ? [at] : []));
    cursor.moveTo(open.find((at) => at > cursor.index) ?? open[0] ?? cursor.index);
    setSample(0);
  }
  async function askSkills(): Promise<void> {
    const typed = await workbench.ask({ label: 'Skill ids, with commas:', initial: selected?.skills.join(', ') });
    const skills = typed?.split(',').flatMap((skill) => skill.trim() || []);
    if (skills) record(true, skills);
  }

  const kept = toolsLine(standings);
  const keys = bind(TOOLS_KEYS, {
    declared: selected && (() => confirm(true, selected.skills)),
    undeclared: selected && (() => confirm(false, [])),
    skills: selected && session.state.header.agent.card && askSkills,
    trace: row && (() => workbench.open(<TraceScreen session={session} row={row} stepId={call?.id} />)),
    sample: (selected?.rows.length ?? 0) > 1 && (() => setSample(sample + 1)),
    copy: kept !== undefined && (() => workbench.copy(kept)),
  });
  const open = standings.filter(isOpen).length;
  const advice: Line =
    open > 0
      ? [span(`? ${count(open, 'tool')} to confirm. `, 'warn'), "Does the agent's card account for it?"]
      : [kept && span('For later runs, add to agents.yaml (y copies): ', 'dim'), kept];
  return (
    <Screen
      title={`tools of ${session.state.header.agent.name}`}
      status={[verdictWord(verdict)]}
      header={[advice]}
      keys={[keys, cursor.keys]}
    >
      <Panes>
        <List
          size={selected ? listSize : body}
          title="Tools"
          items={standings}
          cursor={cursor}
          lineOf={standingLine}
          empty={whyNoTools(session.state)}
        />
        {selected && (
          <Pane
            size={detailSize}
            title={tool}
            lines={detailLines(session, selected, row, call, interior(detailSize).width)}
          />
        )}
      </Panes>
    </Screen>
  );
}
