import { Box, Text } from 'ink';
import { type ReactElement, type ReactNode, useContext, useLayoutEffect, useState } from 'react';
import { ChromeContext, ShownContext, useBodySize, useWorkbench } from './context.ts';
import { useScroll } from './cursor.ts';
import { Footer } from './footer.tsx';
import { type Binding, GLOBAL_KEYS, bind, keyLabel } from './keys.ts';
import { type Line, joined, span, spread } from './line.ts';
import { Lines } from './lines.tsx';
import { Pane, interior } from './pane.tsx';
import { wrapped } from './wrap.ts';

const SMALLEST = { width: 50, height: 14 };
const MOST_NOTICE_LINES = 6;

export interface ScreenProps {
  /** Follows `trustdeck ·` on the first line. */
  title: Line | string;
  /** The right end of the first line. */
  status?: Line;
  /** More lines above the body. Give their number to `useBodySize`. */
  header?: readonly Line[];
  /** The first binding of a key that has a handler wins, so a screen can take Esc for itself. */
  keys: readonly (readonly Binding[])[];
  children: ReactNode;
}

function helpLines(bindings: readonly Binding[], width: number): Line[] {
  const distinct = new Map(bindings.map((binding) => [binding.help, binding]));
  return [...distinct.values()].flatMap(({ keys, help, run }) => {
    const lead = [span(`${keys.map(keyLabel).join(' ').padEnd(13)} `, run ? 'accent' : 'dim')];
    return wrapped(help, width, { lead, tone: run ? undefined : 'dim' });
  });
}

/** The frame of every screen: title, body, messages, the footer of keys, and help. */
export function Screen({ title, status = [], header = [], keys, children }: ScreenProps): ReactElement | null {
  const workbench = useWorkbench();
  const chrome = useContext(ChromeContext);
  const shown = useContext(ShownContext);
  const size = useBodySize(header.length);
  const [helping, setHelping] = useState(false);

  const closeHelp = (): void => setHelping(false);
  const global = bind(GLOBAL_KEYS, {
    back: helping ? closeHelp : chrome?.canGoBack && (() => workbench.back()),
    help: () => setHelping(!helping),
    quit: () => workbench.quit(),
  });
  const help = helping ? helpLines([...keys.flat(), ...global], interior(size).width) : [];
  const scroll = useScroll(help.length, interior(size).height, helping);
  const own = helping ? scroll.keys : keys.flat();
  useLayoutEffect(() => {
    if (shown)
      chrome?.takeKeys((key) => [...own, ...global].find((one) => one.run && one.keys.includes(key))?.run?.(key));
  });

  if (!shown) return null;
  if (size.width < SMALLEST.width || size.height + header.length + 2 < SMALLEST.height) {
    return (
      <Text>{`The terminal is too small. Make it at least ${SMALLEST.width}×${SMALLEST.height}, or press q.`}</Text>
    );
  }
  const { dialog, notice } = chrome ?? {};
  const message = dialog?.kind === 'confirm' ? { text: dialog.label, tone: 'warn' as const } : notice;
  const messageLines = message
    ? wrapped(message.text, size.width - 1, { tone: message.tone, lead: [span(' ▌ ', message.tone)] })
    : [];
  const name = joined([[span('trustdeck', 'title')], typeof title === 'string' ? [title] : title]);
  const top = [spread(name, status, size.width - 2), ...header].map((line) => [' ', ...line]);
  return (
    <Box flexDirection="column" width={size.width}>
      <Lines width={size.width} lines={top} />
      <Box flexDirection="column" height={size.height} flexShrink={0}>
        {helping ? <Pane size={size} title="Keys" lines={help} top={scroll.top} focused /> : children}
      </Box>
      {message && (
        <Box position="absolute" bottom={1}>
          <Lines width={size.width} lines={messageLines.slice(0, MOST_NOTICE_LINES)} />
        </Box>
      )}
      <Footer dialog={dialog} own={own} global={global} width={size.width} />
    </Box>
  );
}
