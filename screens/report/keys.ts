import { keyTable } from '../kit/keys.ts';

export const REPORT_KEYS = keyTable('Reports', {
  write: { keys: ['enter'], hint: 'write', help: 'Write this report to a file' },
});
