import { useWindowSize } from 'ink';
import { type ReactElement, createContext, useContext } from 'react';
import type { KeyHandler } from './keys.ts';
import type { Tone } from './line.ts';
import type { TextField } from './text-field.ts';

export interface Size {
  width: number;
  height: number;
}

export interface Question {
  label: string;
  initial?: string;
  /** Shown while the line is empty. */
  hint?: string;
  /** Called as the operator types, as for a live filter. */
  onChange?: (text: string) => void;
}

/** What a screen can ask of the workbench around it. */
export interface Workbench {
  readonly workDir: string;
  /** Opens a screen over this one, which keeps its state. */
  open(screen: ReactElement): void;
  /** Puts a screen in this one's place. */
  replace(screen: ReactElement): void;
  /** Closes this screen, and with the last one the workbench. */
  back(): void;
  quit(): void;
  /** Shows a message above the footer until the next key. */
  notify(text: string, tone?: Tone): void;
  /** Reads a line in the footer. Esc gives undefined. */
  ask(question: Question): Promise<string | undefined>;
  confirm(question: string): Promise<boolean>;
  /** Shows a spinner while `work` goes on, and its error if it fails. Keys wait meanwhile. */
  busy(label: string, work: () => unknown): Promise<void>;
  /** Opens text in `$PAGER`. */
  page(text: string): Promise<void>;
  /** Copies text through the terminal, which also works over SSH. */
  copy(text: string): void;
}

/** What takes the footer's place, and the keys with it. */
export type Dialog =
  | (Question & { kind: 'ask'; field: TextField; answer: (text: string | undefined) => void })
  | { kind: 'confirm'; label: string; answer: (agreed: boolean) => void }
  | { kind: 'busy'; label: string };

/** What the frame of the top screen shows for the workbench. */
export interface Chrome {
  dialog: Dialog | undefined;
  notice: { text: string; tone: Tone | undefined } | undefined;
  canGoBack: boolean;
  /** The top screen says here what its keys do. */
  takeKeys(handler: KeyHandler): void;
}

export const WorkbenchContext = createContext<Workbench | undefined>(undefined);
export const ChromeContext = createContext<Chrome | undefined>(undefined);
/** False for a screen that another covers. */
export const ShownContext = createContext(true);

export function useWorkbench(): Workbench {
  const workbench = useContext(WorkbenchContext);
  if (workbench === undefined) throw new Error('A screen must be rendered inside <App>.');
  return workbench;
}

/** The room that `<Screen>` leaves for its children, beneath a title line and `headerLines` more, and above the footer. */
export function useBodySize(headerLines: number = 0): Size {
  const { columns, rows } = useWindowSize();
  return { width: columns, height: Math.max(3, rows - 2 - headerLines) };
}
