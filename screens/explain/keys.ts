import { keyTable } from '../kit/keys.ts';

export const EXPLAIN_KEYS = keyTable('Explanation', {
  start: { keys: ['enter'], hint: 'run the experiment', help: 'Send the regressed cases again, with edits undone' },
  stop: { keys: ['x'], hint: 'stop', help: 'Stop the experiment' },
  focus: { keys: ['tab'], hint: 'pane', help: 'Scroll the causes or the experiment' },
});
