import { useApp, useStdout } from 'ink';
import { type ReactElement, useMemo, useRef, useState } from 'react';
import { explainError } from '../../src/base/errors.ts';
import { redact } from '../../src/base/secrets.ts';
import { type Chrome, ChromeContext, type Dialog, ShownContext, type Workbench, WorkbenchContext } from './context.ts';
import { type Press, useKeyPresses } from './key-presses.ts';
import type { KeyHandler } from './keys.ts';
import { clipboardSequence, showInPager } from './pager.ts';
import { edited, fieldOf, textOf } from './text-field.ts';

/** The dialog after a press: undefined once it is answered. */
function answered(dialog: Dialog, press: Press): Dialog | undefined {
  const key = 'key' in press ? press.key : undefined;
  if (dialog.kind === 'busy') return dialog;
  if (dialog.kind === 'confirm') dialog.answer(key === 'y' || key === 'Y');
  else if (key === 'enter') dialog.answer(textOf(dialog.field));
  else if (key === 'esc') dialog.answer(undefined);
  else {
    const field = edited(dialog.field, press);
    dialog.onChange?.(textOf(field));
    return { ...dialog, field };
  }
  return undefined;
}

let screensOpened = 0;
const entryOf = (screen: ReactElement): { id: number; screen: ReactElement } => ({ id: screensOpened++, screen });

/** Holds the stack of screens, and routes each key to the dialog or the screen on top. */
export function App({ workDir, children }: { workDir: string; children: ReactElement }): ReactElement {
  const { exit, suspendTerminal } = useApp();
  const { stdout } = useStdout();
  const [stack, setStack] = useState(() => [entryOf(children)]);
  const [dialog, setDialog] = useState<Dialog>();
  const [notice, setNotice] = useState<Chrome['notice']>();
  const onKey = useRef<KeyHandler>(undefined);

  const actions = useMemo(() => {
    const attempt = async (work: () => unknown): Promise<void> => {
      try {
        await work();
      } catch (error) {
        setNotice({ text: redact(explainError(error)), tone: 'bad' });
      }
    };
    const workbench: Workbench = {
      workDir,
      open: (screen) => setStack((screens) => [...screens, entryOf(screen)]),
      replace: (screen) => setStack((screens) => [...screens.slice(0, -1), entryOf(screen)]),
      back: () => setStack((screens) => (screens.length > 1 ? screens.slice(0, -1) : (exit(), screens))),
      quit: () => exit(),
      notify: (text, tone) => setNotice({ text: redact(text), tone }),
      ask: (question) =>
        new Promise((answer) =>
          setDialog({ ...question, kind: 'ask', field: fieldOf(question.initial ?? ''), answer }),
        ),
      confirm: (label) => new Promise((answer) => setDialog({ kind: 'confirm', label, answer })),
      async busy(label, work) {
        const spinner: Dialog = { kind: 'busy', label };
        setDialog(spinner);
        await attempt(work);
        setDialog((shown) => (shown === spinner ? undefined : shown));
      },
      page: (text) => suspendTerminal(() => showInPager(text)),
      copy(text) {
        stdout.write(clipboardSequence(text));
        setNotice({ text: 'Copied.', tone: 'good' });
      },
    };
    return { workbench, attempt, takeKeys: (handler: KeyHandler) => void (onKey.current = handler) };
  }, [workDir, exit, suspendTerminal, stdout]);

  useKeyPresses(
    (press) => {
      setNotice(undefined);
      if ('key' in press && press.key === 'ctrl+c') exit();
      else if (dialog) setDialog(answered(dialog, press));
      else if ('key' in press) void actions.attempt(() => onKey.current?.(press.key));
    },
    dialog?.kind === 'busy' ? 'held' : dialog?.kind === 'ask' ? 'typing' : 'keys',
  );

  const chrome = useMemo(
    () => ({ dialog, notice, canGoBack: stack.length > 1, takeKeys: actions.takeKeys }),
    [dialog, notice, stack.length, actions],
  );
  return (
    <WorkbenchContext value={actions.workbench}>
      <ChromeContext value={chrome}>
        {stack.map(({ id, screen }, at) => (
          <ShownContext key={id} value={at === stack.length - 1}>
            {screen}
          </ShownContext>
        ))}
      </ChromeContext>
    </WorkbenchContext>
  );
}
