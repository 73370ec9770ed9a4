import { expect, test } from 'vitest';
import { safeFileName, safeLine, safeText } from '../../src/base/safe-text.ts';

test('escape codes and controls are removed, and line breaks stay', () => {
  expect(safeText('a\u001b[31mred\u001b[0m\r\nb\u0007\u009b2J\u202e')).toBe('ared\nb');
  expect(safeText('\u001b]52;c;ZXZpbA==\u0007kept')).toBe('kept');
  expect(safeLine(' one\n\ttwo ')).toBe('one two');
});

test('a name cannot leave its folder', () => {
  expect(safeFileName('../../etc/passwd')).toBe('etc-passwd');
  expect(safeFileName('..')).toBe('unnamed');
  expect(safeFileName('José 王')).toBe('josé-王');
});
