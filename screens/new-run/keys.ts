import { keyTable } from '../kit/keys.ts';

export const NEW_RUN_KEYS = keyTable('A new run', {
  change: { keys: ['enter'], hint: 'change', help: 'Change the setting or, on the first line, start' },
  next: { keys: ['right', 'l', 'space'], hint: 'choose', help: 'Take the next choice' },
  previous: { keys: ['left', 'h'], help: 'Take the previous choice' },
  start: { keys: ['s'], hint: 'start', help: 'Start the run' },
});
