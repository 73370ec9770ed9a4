// Keys are data. Each screen's `keys.ts` holds its table, which drives dispatch, the footer, help and docs/keys.md.

export interface KeyEntry {
  /** A character, or `enter`, `esc`, `space`, `tab`, `shift+tab`, `up`, `pgdn`, `home`, `backspace`, `ctrl+u` and so on. */
  keys: readonly string[];
  /** Its word in the footer. A key without one shows only in help. */
  hint?: string;
  /** Stands for the key in the footer, where one hint covers several. */
  label?: string;
  help: string;
}

export interface KeyTable<Action extends string = string> {
  title: string;
  entries: Record<Action, KeyEntry>;
}

export type KeyHandler = (key: string) => unknown;
export type Binding = KeyEntry & { run: KeyHandler | undefined };

export function keyTable<Action extends string>(title: string, entries: Record<Action, KeyEntry>): KeyTable<Action> {
  return { title, entries };
}

/**
 * Gives a table's keys their handlers. A key with none cannot be used now, and leaves the footer. What a handler throws
 * or rejects with is shown to the operator. `hints` replaces footer words, as `resume` does `pause`.
 */
export function bind<Action extends string>(
  table: KeyTable<Action>,
  handlers: Partial<Record<NoInfer<Action>, KeyHandler | false>>,
  hints: Partial<Record<NoInfer<Action>, string>> = {},
): Binding[] {
  return (Object.keys(table.entries) as Action[]).map((action) => {
    const handler: KeyHandler | false | undefined = handlers[action];
    const entry: KeyEntry = table.entries[action];
    return { ...entry, hint: hints[action] ?? entry.hint, run: handler === false ? undefined : handler };
  });
}

export const GLOBAL_KEYS = keyTable('Everywhere', {
  back: { keys: ['esc'], hint: 'back', help: 'Go back one screen' },
  help: { keys: ['?'], hint: 'help', help: "List this screen's keys" },
  quit: { keys: ['q', 'ctrl+c'], hint: 'quit', help: 'Quit; a run that is under way can be resumed' },
});

export const MOVE_KEYS = keyTable('Lists and text', {
  up: { keys: ['up', 'k'], help: 'Move up' },
  down: { keys: ['down', 'j'], help: 'Move down' },
  pageUp: { keys: ['pgup', 'ctrl+u'], help: 'Move up a page' },
  pageDown: { keys: ['pgdn', 'ctrl+d'], help: 'Move down a page' },
  first: { keys: ['home', 'g'], help: 'Go to the start' },
  last: { keys: ['end', 'G'], help: 'Go to the end' },
});

export const GRID_KEYS = keyTable('Heat maps', {
  left: { keys: ['left', 'h'], help: 'Move left' },
  right: { keys: ['right', 'l'], help: 'Move right' },
});

const ARROWS: Record<string, string> = { up: '↑', down: '↓', left: '←', right: '→' };
export const keyLabel = (key: string): string => ARROWS[key] ?? key;
