import { keyTable } from '../kit/keys.ts';

export const BROWSER_KEYS = keyTable('The session browser', {
  open: { keys: ['enter'], hint: 'open', help: 'Open the session or, when choosing a baseline, compare with it' },
  mark: { keys: ['space'], hint: 'mark', help: 'Mark a session, to compare or calibrate with others' },
  compare: {
    keys: ['c'],
    hint: 'compare',
    help: "Compare with the marked session, or else with the agent's run before",
  },
  calibrate: { keys: ['K'], help: 'Calibrate the judge over this session and the marked ones' },
  filter: { keys: ['/'], hint: 'filter', help: 'Filter by agent, label, kind, verdict or id' },
  clear: { keys: ['esc'], help: 'Clear the filter' },
});
