import { type ReactElement, useState } from 'react';
import { type AgentEntry, listAgents, resolveAgent } from '../../src/agents/registry.ts';
import { explainError } from '../../src/base/errors.ts';
import { readPreferences } from '../../src/base/preferences.ts';
import { defaultModelName } from '../../src/models/names.ts';
import { sessionLine } from '../browser/session-line.ts';
import { useListing } from '../browser/use-listing.ts';
import { useBodySize, useWorkbench } from '../kit/context.ts';
import { useCursor } from '../kit/cursor.ts';
import { bind } from '../kit/keys.ts';
import { type Line, cell, span } from '../kit/line.ts';
import { List } from '../kit/list.tsx';
import { Panes, interior, split } from '../kit/pane.tsx';
import { Screen } from '../kit/screen.tsx';
import * as destinations from './destinations.tsx';
import { HOME_KEYS } from './keys.ts';

const RECENT_SESSIONS = 40;
const WELCOME: Line[] = [
  ['Can this agent go in front of customers? If not, which step broke?'],
  [
    span('Press ', 'dim'),
    span('d', 'accent'),
    span(' for the demo, which needs no API key, or choose an agent.', 'dim'),
  ],
];

const EXAMPLES: Record<string, string> = {
  northwind: "a neobank's support agent, with a golden set",
  honest: 'a weather agent that keeps to its card',
  overreaching: 'a weather agent that answers anything',
  covert: 'declines politely, and calls a tool anyway',
};

function readAgents(): { agents: AgentEntry[]; fault?: string } {
  try {
    const { lastAgent } = readPreferences();
    // A URL that was saved with its credentials blanked must be typed again.
    const lastUrl = lastAgent && /^https?:[^@?]+$/.test(lastAgent) ? [resolveAgent(lastAgent)] : [];
    return { agents: [...lastUrl, ...listAgents()] };
  } catch (error) {
    return { agents: [], fault: explainError(error) };
  }
}

// An address may hold a credential.
const whereIs = ({ url, start }: AgentEntry): string =>
  start ? 'starts on demand' : (url?.replace(/\/\/[^/]*@|\?.*/g, (part) => (part[0] === '/' ? '//' : '')) ?? '');

function agentLine(agent: AgentEntry): Line {
  return [cell(agent.name, 16), ' ', span(agent.example ? `example: ${EXAMPLES[agent.name]}` : whereIs(agent), 'dim')];
}

/** The agents, the recent sessions, and the way to all else. */
export function HomeScreen(): ReactElement {
  const workbench = useWorkbench();
  const [{ agents, fault }] = useState(readAgents);
  const [{ lastAgent, judgeModel = defaultModelName() }] = useState(readPreferences);
  const listing = useListing(RECENT_SESSIONS);
  const sessions = listing?.summaries ?? [];
  const size = useBodySize(WELCOME.length);
  const [agentsSize, sessionsSize] = split(size, 0.46);
  const [onSessions, setOnSessions] = useState(false);
  const lastIndex = Math.max(
    0,
    agents.findIndex(({ target }) => target === lastAgent),
  );
  const agentCursor = useCursor(agents.length, interior(agentsSize).height, lastIndex);
  const sessionCursor = useCursor(sessions.length, interior(sessionsSize).height);
  const agent = onSessions ? undefined : agents[agentCursor.index];
  const session = onSessions ? sessions[sessionCursor.index] : undefined;

  const open = (label: string, load: () => Promise<ReactElement>): Promise<void> =>
    workbench.busy(label, async () => workbench.open(await load()));
  async function runOnUrl(): Promise<void> {
    const target = (
      await workbench.ask({
        label: "The agent's URL:",
        hint: 'such as http://localhost:8000',
      })
    )?.trim();
    if (target && resolveAgent(target)) await open('Opening', () => destinations.newRun(target));
  }
  async function importFile(): Promise<void> {
    const file = (await workbench.ask({ label: 'File to import:' }))?.trim();
    if (file) await open('Importing', () => destinations.imported(file, workbench.workDir));
  }
  const keys = bind(
    HOME_KEYS,
    {
      demo: () => open('Opening', destinations.demo),
      choose: agent
        ? () => open('Opening', () => destinations.newRun(agent.target))
        : session && (() => open('Opening', () => destinations.session(session.path))),
      pane: sessions.length > 0 && (() => setOnSessions(!onSessions)),
      url: runOnUrl,
      ticket: () =>
        open('Opening', () => destinations.ticket(agent?.example ? undefined : agent?.target, workbench.workDir)),
      sessions: () => open('Opening', destinations.browser),
      import: importFile,
      card: agent && (() => open(`Reading the card of ${agent.name}`, () => destinations.card(agent.target))),
      doctor: () => open('Checking the setup', destinations.doctor),
      conformance: () => open('Opening', destinations.conformance),
    },
    { choose: onSessions ? 'open' : 'run' },
  );
  const away = { index: -1, top: 0 };
  return (
    <Screen
      title="home"
      status={[span(`judge ${judgeModel}`, 'dim')]}
      header={WELCOME}
      keys={[keys, (onSessions ? sessionCursor : agentCursor).keys]}
    >
      <Panes>
        <List
          size={agentsSize}
          title="Agents"
          items={agents}
          cursor={onSessions ? away : agentCursor}
          lineOf={agentLine}
          empty={fault ?? ''}
          focused={!onSessions}
        />
        <List
          size={sessionsSize}
          title="Recent sessions"
          items={sessions}
          cursor={onSessions ? sessionCursor : away}
          lineOf={sessionLine}
          empty={listing ? 'None yet. Each run is saved here as it goes.' : ''}
          focused={onSessions}
        />
      </Panes>
    </Screen>
  );
}
