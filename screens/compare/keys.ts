import { keyTable } from '../kit/keys.ts';

export const COMPARE_KEYS = keyTable('Comparison', {
  cases: { keys: ['enter'], hint: 'cases', help: "Go to the cell's flipped cases, then open one" },
  focus: { keys: ['tab'], help: 'Switch between the heat map and the cases' },
  leave: { keys: ['esc'], help: 'Go back from the cases to the heat map' },
  explain: { keys: ['e'], hint: 'explain', help: "Find the regression's cause by experiment" },
  judge: { keys: ['J'], hint: 'judge alike', help: 'Judge again, so that both sessions have the same judge' },
  changes: { keys: ['d'], hint: 'prompt diff', help: 'Show what changed in the prompt, policy, card and tools' },
  details: { keys: ['i'], hint: 'details', help: 'Show every finding, warning and case left out' },
  report: { keys: ['w'], help: 'Write a report of this comparison' },
  swap: { keys: ['s'], hint: 'swap', help: 'Swap the baseline and the candidate' },
});

export const CASE_DIFF_KEYS = keyTable('A flipped case', {
  next: { keys: ['n', 'right'], hint: 'next', help: 'Go to the next flipped case' },
  previous: { keys: ['N', 'left'], hint: 'previous', help: 'Go to the previous flipped case' },
  focus: { keys: ['tab'], hint: 'replies/traces', help: 'Scroll the replies or the traces' },
  candidate: { keys: ['enter'], hint: 'open', help: "Open the candidate's case, to relabel it or read its trace" },
  baseline: { keys: ['b'], hint: 'baseline', help: "Open the baseline's case" },
  page: { keys: ['o'], help: 'Open the whole difference in $PAGER' },
});
