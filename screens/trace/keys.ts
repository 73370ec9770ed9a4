import { keyTable } from '../kit/keys.ts';

export const TRACE_KEYS = keyTable('Trace', {
  focus: { keys: ['enter', 'tab'], hint: 'read', help: "Move between the steps and a step's details" },
  why: { keys: ['w'], hint: 'why', help: 'Go to the step that explains the next failed metric' },
  search: { keys: ['/'], hint: 'search', help: 'Search every step, with its arguments, results and documents' },
  next: { keys: ['n'], hint: 'next', help: 'Go to the next match; in the details, the next within the step' },
  previous: { keys: ['N'], help: 'Go to the previous match' },
  toggle: { keys: ['space'], hint: 'fold', help: "Fold or unfold a step's children" },
  fold: { keys: ['left', 'h'], help: 'Fold a step, or go to its parent' },
  unfold: { keys: ['right', 'l'], help: 'Unfold a step' },
  foldAll: { keys: ['z'], help: 'Fold or unfold every step' },
  noise: { keys: ['a'], hint: 'all steps', help: "Show or hide the framework's own steps" },
  copy: { keys: ['y'], hint: 'copy', help: 'Copy the step' },
  page: { keys: ['o'], hint: 'pager', help: 'Open the step in $PAGER' },
  pageAll: { keys: ['O'], help: 'Open the whole trace in $PAGER' },
  leave: { keys: ['esc'], help: 'Leave the details, or clear the search' },
});
