import { keyTable } from '../kit/keys.ts';

export const DEMO_KEYS = keyTable('The demo', {
  open: { keys: ['enter'], hint: 'look inside', help: "Open the step's session, comparison or experiment" },
});
