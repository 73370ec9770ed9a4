import { keyTable } from '../kit/keys.ts';

export const RESULTS_KEYS = keyTable('Results', {
  open: { keys: ['enter'], hint: 'cases', help: 'List the cases behind the selected figure' },
  failed: { keys: ['f'], hint: 'failed cases', help: 'List only those of them that failed' },
  next: { keys: ['tab', ']'], hint: 'next', help: 'Go to the next of scores, heat map and failures' },
  previous: { keys: ['shift+tab', '['], help: 'Go to the one before' },
  about: { keys: ['i'], hint: 'info', help: "Read the verdict's reasons, the notes and the settings" },
});
