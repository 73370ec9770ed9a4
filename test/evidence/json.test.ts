import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalJson } from '../../src/evidence/json/canonical.ts';
import { StrictJsonError, parseStrictJson } from '../../src/evidence/json/strict.ts';

const parse = (text) => parseStrictJson(Buffer.from(text));

// Rich in what could mislead a scanner.
const unit = fc.oneof(
  fc.constantFrom(...Array.from('"\\:,{}[]9e\n\0é😀\ue000')),
  fc.string({ unit: 'grapheme', maxLength: 1 }),
);
const text = fc.oneof(fc.string({ unit, maxLength: 6 }), fc.constantFrom('__proto__', '10', '9'));
const number = fc.oneof(fc.maxSafeInteger(), fc.double({ min: -1e15, max: 1e15, noNaN: true })).map((n) => n + 0);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof({ depthSize: 'small' }, text, number, fc.constantFrom(null, true, false), tie('list'), tie('object')),
  list: fc.array(tie('value'), { maxLength: 4 }),
  object: fc.dictionary(text, tie('value'), { maxKeys: 4 }),
}));

const escaped = (string) =>
  `"${string
    .split('')
    .map((char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('')}"`;

/** The same value in other bytes: members reversed, strings escaped, numbers with exponents, and spaces. */
function respelled(item) {
  if (typeof item === 'string') return escaped(item);
  if (typeof item === 'number') return item.toExponential().toUpperCase();
  if (Array.isArray(item)) return `[ ${item.map(respelled).join(' ,\n')}\t]`;
  if (item === null || typeof item !== 'object') return String(item);
  const members = Object.entries(item).map(([name, member]) => `${escaped(name)} : ${respelled(member)}`);
  return `{\r\n${members.reverse().join(',')}}`;
}

/** A fragment of JSON, somewhere inside a larger text. */
const burials = fc
  .array(fc.tuple(fc.boolean(), value), { maxLength: 3 })
  .map(
    (layers) => (fragment) =>
      layers.reduce(
        (inner, [inList, other]) =>
          inList ? `[${JSON.stringify(other)},${inner}]` : `{"a":${inner},"b":${JSON.stringify(other)}}`,
        fragment,
      ),
  );

const always = (...parts) => fc.assert(fc.property(...parts), { numRuns: 500 });

test('every spelling of a value has one canonical form, which reads back as the value', () => {
  always(value, (item) => {
    const canonical = canonicalJson(item);
    expect(canonicalJson(parse(respelled(item)))).toBe(canonical);
    expect(canonicalJson(parse(canonical))).toBe(canonical);
    expect(parse(canonical)).toEqual(JSON.parse(JSON.stringify(item)));
  });
});

test('an escaped name is not taken for one that was read before', () => {
  const names = ['\\', '"', '\n'];
  expect(names.map((name) => Object.keys(parse(`{${JSON.stringify(name)}:1}`))[0])).toEqual(names);
});

test('a repeated member is refused wherever it is and however it is spelled', () => {
  always(burials, text, value, (bury, name, item) => {
    const member = `${JSON.stringify(name)}:${JSON.stringify(item)}`;
    expect(() => parse(bury(`{${member}}`))).not.toThrow();
    expect(() => parse(bury(`{${member},${escaped(name)}:0}`))).toThrow('is repeated');
  });
});

test('lone surrogates, noncharacters and unsafe numbers are refused wherever they are', () => {
  const faults = [
    '"\\ud800"',
    '"\\udc00\\ud800"',
    '{"\\ufdd0":0}',
    '"\uffff"',
    '"\u{10fffe}"',
    '9007199254740992',
    '-1e21',
    '1e999',
  ];
  always(burials, fc.constantFrom(...faults), (bury, fault) => {
    expect(() => parse(bury(fault))).toThrow(StrictJsonError);
  });
});

test('damaged bytes are refused, or read as JSON.parse reads them', () => {
  always(value, fc.nat(), fc.nat(255), (item, place, byte) => {
    const bytes = Buffer.from(JSON.stringify(item));
    bytes[place % bytes.length] = byte;
    let read;
    try {
      read = parseStrictJson(bytes);
    } catch (error) {
      return error instanceof StrictJsonError;
    }
    expect(Buffer.from(bytes.toString())).toEqual(bytes);
    expect(read).toEqual(JSON.parse(bytes.toString()));
    return true;
  });
});

test.each([
  ['a byte-order mark', Buffer.from('\ufeff{}')],
  ['an overlong slash', Buffer.of(0x22, 0xc0, 0xaf, 0x22)],
  ['an encoded surrogate', Buffer.of(0x22, 0xed, 0xa0, 0x80, 0x22)],
  ['a second value', Buffer.from('{} {}')],
  ['nothing', Buffer.of()],
])('%s is refused', (_, bytes) => {
  expect(() => parseStrictJson(bytes)).toThrow(StrictJsonError);
});

test('128 containers may be open, and no more', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  expect(parse(nested(128))).toHaveLength(1);
  for (const depth of [129, 200_000]) expect(() => parse(nested(depth))).toThrow(StrictJsonError);
});

test('names sort by UTF-16 code unit, and numbers and escapes are the shortest', () => {
  expect(canonicalJson({ '\ue000': 1e-7, '😀': 1e-6, 9: -0, 10: 4.5, '\r': '\u000f/é' })).toBe(
    '{"\\r":"\\u000f/é","10":4.5,"9":0,"😀":0.000001,"\ue000":1e-7}',
  );
});
