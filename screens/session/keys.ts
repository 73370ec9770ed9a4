import { keyTable } from '../kit/keys.ts';

export const RUN_KEYS = keyTable('A run', {
  pause: { keys: ['space'], hint: 'pause', help: 'Pause or resume sending; also resumes an interrupted run' },
  stop: { keys: ['S'], help: 'Stop the run, which can be resumed' },
  follow: { keys: ['.'], help: 'Follow the replies as they come' },
  retry: { keys: ['R'], help: 'Send the cases that ended in an error again' },
  judge: { keys: ['J'], help: 'Judge the stored replies with another model' },
});

export const SESSION_KEYS = keyTable('A session', {
  open: { keys: ['enter', 'o'], hint: 'open', help: 'Open the whole case; enter does so where there is no trace' },
  filter: {
    keys: ['/'],
    hint: 'filter',
    help: 'Filter by words, is:failed, is:passed, is:error, is:unscored, is:labelled or fails:<metric>',
  },
  clear: { keys: ['esc'], help: 'Clear the filter' },
  results: { keys: ['r'], hint: 'results', help: 'Open the results: dimensions, heat map and failures' },
  audit: { keys: ['a'], hint: 'audit', help: 'Label random cases blind, to measure the judge' },
  compare: { keys: ['c'], hint: 'compare', help: 'Compare with another session' },
  failures: { keys: ['F'], hint: 'failures', help: 'Show only the failures, or all again' },
  calibration: { keys: ['K'], help: "Open the judge's calibration" },
  tools: { keys: ['T'], help: 'Confirm which tools are declared' },
  about: { keys: ['i'], hint: 'info', help: "Read the verdict's reasons, the notes and the settings" },
});

export const SAVED_KEYS = keyTable('A saved session', {
  report: { keys: ['w'], help: 'Write a report' },
  harvest: { keys: ['H'], help: 'Add the failures to a regression set' },
  seal: { keys: ['L'], help: 'Seal the session with your key' },
  verify: { keys: ['V'], help: 'Verify the seal' },
});
