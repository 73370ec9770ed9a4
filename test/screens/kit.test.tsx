import { useState } from 'react';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { useBodySize, useWorkbench } from '../../screens/kit/context.ts';
import { useCursor } from '../../screens/kit/cursor.ts';
import { FigureTable } from '../../screens/kit/figure-table.tsx';
import { bind, keyTable } from '../../screens/kit/keys.ts';
import { List } from '../../screens/kit/list.tsx';
import { interior } from '../../screens/kit/pane.tsx';
import { Screen } from '../../screens/kit/screen.tsx';
import { InputError } from '../../src/base/errors.ts';
import { showScreen } from '../support/screen.tsx';

const KEYS = keyTable('Sample', {
  filter: { keys: ['/'], hint: 'filter', help: 'Narrow the list' },
  open: { keys: ['enter'], hint: 'open', help: 'Open the table' },
  fail: { keys: ['x'], help: 'Fail' },
});

function Sample({ items }) {
  const workbench = useWorkbench();
  const size = useBodySize();
  const [query, setQuery] = useState('');
  const shown = items.filter((item) => item.includes(query));
  const cursor = useCursor(shown.length, interior(size).height);
  const keys = bind(KEYS, {
    filter: () => workbench.ask({ label: '/', onChange: setQuery }),
    open: () =>
      workbench.open(
        <Screen title="table" keys={[]}>
          <FigureTable rows={[{ item: shown[cursor.index] }]} />
        </Screen>,
      ),
    fail: () => Promise.reject(new InputError('It broke.', 'Mend it.')),
  });
  return (
    <Screen title="sample" keys={[keys, cursor.keys]}>
      <List size={size} title="Items" items={shown} cursor={cursor} lineOf={(item) => [item]} empty="None." />
    </Screen>
  );
}

const numbered = Array.from({ length: 100_000 }, (_, at) => `item ${at}`);

test('keys typed ahead meet the dialog and screen that earlier ones opened', async () => {
  const screen = await showScreen(<Sample items={numbered} />);
  await screen.press('/m 9999\rjj\r');
  await screen.sees('│ item 99991 │');
  await screen.press('esc');
  await screen.sees('▶ item 99991');
});

test('hostile and wide text keeps the borders straight and sends no escape code', async () => {
  const items = [
    '日本語のテキスト'.repeat(20),
    '👩‍👩‍👧 family 🇯🇵',
    '\x1b[2J\x1b]0;owned\x07plain\rtext\u009b31m',
    'a\nb\tc',
  ];
  const screen = await showScreen(<Sample items={items} />);
  const lines = (await screen.sees('plaintext')).split('\n');
  expect(lines).toHaveLength(24);
  expect(new Set(lines.slice(1, -1).map((line) => stringWidth(line)))).toEqual(new Set([80]));
  expect(screen.rawFrame()).not.toMatch(/\[2J|owned|\u009b/);
});

test('help lists the keys, and a failure shows its cause and advice', async () => {
  const screen = await showScreen(<Sample items={['one']} />);
  await screen.press('?');
  await screen.sees('Narrow the list');
  await screen.press('esc', 'x');
  expect(await screen.sees('It broke.')).toContain('Mend it.');
});

test('a terminal that is too small says so', async () => {
  const screen = await showScreen(<Sample items={['one']} />);
  await screen.resize(40, 10);
  await screen.sees('too small');
});
