import { Spinner } from '@inkjs/ui';
import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Dialog } from './context.ts';
import { type Binding, keyLabel } from './keys.ts';
import { type Line, cell, joined, lineWidth, span, widthOf } from './line.ts';
import { Lines } from './lines.tsx';
import { fieldLine, textOf } from './text-field.ts';

function hints(bindings: readonly Binding[]): Line[] {
  return bindings
    .filter(({ run, hint }) => run && hint)
    .map(({ keys: [key = ''], hint, label }) => [span(label ?? keyLabel(key), 'accent'), ` ${hint}`]);
}

/** The screen's usable keys, as many as fit, and then the global ones. */
function keyLine(own: readonly Binding[], global: readonly Binding[], width: number): Line {
  const all = hints(own);
  for (let shown = all.length; ; shown--) {
    // Where keys must be left out, Esc, which everyone tries, goes first.
    const last = shown < all.length ? global.filter(({ keys }) => !keys.includes('esc')) : global;
    const line = joined([...all.slice(0, shown), ...hints(last)]);
    if (shown === 0 || lineWidth(line) <= width) return line;
  }
}

interface FooterProps {
  dialog: Dialog | undefined;
  own: readonly Binding[];
  global: readonly Binding[];
  width: number;
}

export function Footer({ dialog, own, global, width }: FooterProps): ReactElement {
  if (dialog?.kind === 'busy') {
    return (
      <Box paddingLeft={1} height={1}>
        <Spinner label={cell(dialog.label, width - 4)} />
      </Box>
    );
  }
  const line =
    dialog?.kind === 'ask'
      ? [
          span(`${dialog.label} `, 'title'),
          ...fieldLine(dialog.field, width - widthOf(dialog.label) - 2),
          textOf(dialog.field) === '' && span(dialog.hint ?? '', 'dim'),
        ]
      : dialog
        ? joined([
            [span('y', 'accent'), ' yes'],
            [span('n', 'accent'), ' no'],
          ])
        : keyLine(own, global, width - 1);
  return <Lines width={width} lines={[[' ', ...line]]} />;
}
