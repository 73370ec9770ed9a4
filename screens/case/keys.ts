import { keyTable } from '../kit/keys.ts';

export const CASE_KEYS = keyTable('A case', {
  trace: { keys: ['enter'], hint: 'trace', help: 'Open the trace, at the step that explains the selected metric' },
  pass: {
    keys: ['p'],
    hint: 'relabel',
    label: 'p/f',
    help: 'Label the selected metric a pass; * marks a labelled case in the list',
  },
  fail: { keys: ['f'], help: 'Label the selected metric a fail' },
  option: { keys: ['1', '2', '3', '4'], help: 'Label it with a behaviour or a level of tone' },
  note: { keys: ['n'], help: 'Write a note on your label' },
  undo: { keys: ['u'], hint: 'undo', help: 'Undo your last label' },
  nextMetric: { keys: ['right', 'l'], hint: 'metric', label: '←→', help: 'Select the next metric' },
  previousMetric: { keys: ['left', 'h'], help: 'Select the previous metric' },
  ticket: { keys: ['t'], hint: 'ticket', help: 'Debug this case as a ticket' },
  strike: { keys: ['x'], help: 'Strike a bad probe, or restore it' },
  move: { keys: ['m'], help: 'Move a probe to the next scope' },
  page: { keys: ['v'], help: 'Read the conversation in $PAGER' },
  copy: { keys: ['y'], help: 'Copy the conversation' },
});

export const WHOLE_CASE_KEYS = keyTable('The whole case', {
  next: { keys: [']'], hint: 'next case', help: 'Go to the next case of the list' },
  previous: { keys: ['['], help: 'Go to the previous case of the list' },
});
