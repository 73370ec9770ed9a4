import { keyTable } from '../kit/keys.ts';

export const HOME_KEYS = keyTable('Home', {
  demo: { keys: ['d'], hint: 'demo', help: 'Run the whole loop on the example agents' },
  choose: { keys: ['enter'], hint: 'run', help: 'Set up a run on the agent, or open the session' },
  sessions: { keys: ['s'], hint: 'sessions', help: 'Browse, compare and seal all sessions' },
  pane: { keys: ['tab', 'left', 'right'], hint: 'pane', help: 'Switch between agents and sessions' },
  url: { keys: ['n'], hint: 'new URL', help: 'Set up a run on an agent at any URL' },
  ticket: { keys: ['t'], hint: 'ticket', help: 'Debug one ticket' },
  import: { keys: ['i'], hint: 'import', help: 'Import recorded conversations or traces' },
  card: { keys: ['c'], hint: 'card', help: "Read and check the agent's card" },
  doctor: { keys: ['D'], help: 'Check keys, agents and trace sources' },
  conformance: { keys: ['v'], help: "Test a verifier against Probity's vectors" },
});
