import { keyTable } from '../kit/keys.ts';

export const TOOLS_KEYS = keyTable('Tools', {
  declared: { keys: ['d'], hint: 'declared', help: "Confirm that the agent's card accounts for the tool" },
  undeclared: { keys: ['u'], hint: 'undeclared', help: 'Say that it does not: every call is then a violation' },
  skills: { keys: ['s'], hint: 'skills', help: 'Name the skills that need the tool' },
  trace: { keys: ['enter'], hint: 'trace', help: 'Open a trace that shows the call' },
  sample: { keys: ['n'], hint: 'next call', help: 'Show another case that called the tool' },
  copy: { keys: ['y'], help: 'Copy the declared tools as a line for agents.yaml' },
});
