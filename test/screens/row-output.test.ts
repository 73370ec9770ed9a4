import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import InkOutput from '../../node_modules/ink/build/output.js';
import { frameOf } from '../../screens/kit/row-output.ts';
import { isNarrow, widthOf } from '../../src/base/text-width.ts';

test('each character that is taken for narrow is one column wide', () => {
  const narrow = Array.from({ length: 0x3000 }, (_, code) => String.fromCodePoint(code)).filter(isNarrow);
  expect(narrow.length).toBeGreaterThan(900);
  expect(narrow.filter((character) => stringWidth(character) !== 1)).toEqual([]);
  expect(widthOf('\x1b[31m日本\x1b[39m ✔')).toBe(6);
});

test('a frame shows what Ink’s own compositor would, wherever its texts fall', () => {
  const text = fc.array(fc.constantFrom('ab', '│', '日本', '\x1b[31m✘\x1b[39m', ' c', 'x\ny'), {
    minLength: 1,
    maxLength: 4,
  });
  const write = fc.tuple(fc.constantFrom(0, 0, 3, 20, 40), fc.nat(5), text);
  const shown = ({ output }) => stripVTControlCharacters(output);
  const holds = fc.property(fc.array(write, { maxLength: 5 }), (writes) => {
    const output = new InkOutput({ width: 60, height: 5 });
    for (const [x, y, parts] of writes) output.write(x, y, parts.join(''), { transformers: [] });
    expect(shown(frameOf(output))).toBe(shown(output.get()));
  });
  fc.assert(holds, { numRuns: 500 });
});
