import { keyTable } from '../kit/keys.ts';

export const TICKET_KEYS = keyTable('Ticket', {
  reply: { keys: ['enter'], hint: 'reply', help: 'Continue the conversation as the customer' },
  stop: { keys: ['x'], hint: 'stop', help: 'Stop waiting for the agent' },
  write: { keys: ['n'], hint: 'new', help: 'Write a new ticket' },
  edit: { keys: ['e'], hint: 'edit', help: 'Edit the ticket and its follow-ups, then run it again' },
  beside: { keys: ['v'], hint: 'versions', help: 'Run it on a second version, side by side, or close that one' },
  save: { keys: ['s'], hint: 'save', help: 'Save it as a golden case' },
  trace: { keys: ['t'], hint: 'trace', help: 'Open the whole trace' },
  rerun: { keys: ['r'], hint: 'rerun', help: 'Run it again; an agent that Trustdeck starts is started afresh' },
  side: { keys: ['tab'], hint: 'side', help: 'Choose the version to save or trace' },
  agent: { keys: ['a'], hint: 'agent', help: 'Choose the agent and its version' },
  customer: { keys: ['u'], hint: 'customer', help: 'Choose the customer' },
  page: { keys: ['o'], help: 'Open the conversation, steps and checks in the pager' },
});
