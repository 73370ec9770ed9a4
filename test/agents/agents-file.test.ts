import { afterEach, describe, expect, test, vi } from 'vitest';
import { withVariables } from '../../src/agents/config/variables.ts';
import { atVersion, resolveAgent } from '../../src/agents/registry.ts';
import { InputError } from '../../src/base/errors.ts';
import { inFolder } from './support.ts';

afterEach(() => void vi.unstubAllEnvs());

function read(yaml, name = 'shop') {
  inFolder({ 'agents.yaml': yaml });
  return resolveAgent(name);
}

function refusalOf(yaml, name) {
  try {
    read(yaml, name);
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return `${error.message} ${error.advice}`;
  }
  throw new Error('It was read.');
}

describe('agents.yaml as people type it', () => {
  const CLEAN = 'shop:\n  url: http://localhost:8000\n  tools: [look_up, refund]\n  idempotent: true\n  traces: otlp\n';

  test.each([
    ['a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['no-break spaces', CLEAN.replace(/(?<!,) /g, '\u00a0')],
    ['carriage returns alone', CLEAN.replaceAll('\n', '\r')],
    ['a document marker and comments', `---\n# ours\n${CLEAN.replace('8000', '8000 # dev')}`],
    ['an "agents" heading', `agents:\n${CLEAN.replace(/^/gm, '  ')}`],
    ['tools on one line', CLEAN.replace('[look_up, refund]', 'look_up, refund')],
    ['yes and capitals', CLEAN.replace('true', 'Yes').replace('otlp', 'OTLP')],
    ['keys left blank', `${CLEAN}  headers:\n  policy:\n`],
    ['an anchor', `${CLEAN.replace('shop:', 'base: &base')}shop:\n  <<: *base\n`],
  ])('%s', (_, yaml) => {
    expect(read(yaml)).toEqual(read(CLEAN));
  });

  test('an entry may be only its URL, and takes the place of an example', () => {
    expect(read('honest: localhost:8000', 'honest')).toMatchObject({ url: 'localhost:8000', idempotent: false });
  });

  test('an agent may be named "agents"', () => {
    expect(read('agents:\n  url: http://localhost:8000', 'agents').url).toBe('http://localhost:8000');
  });

  test('what looks like a number keeps its spelling, except in a request', () => {
    const agent = read(`shop:
      headers: { X-Branch: 007, X-Debug: true }
      request: { top_k: 3, debug: false }
      start_timeout: 90
      default_version: 1.10
      versions: { 1.1: localhost:8001, 1.10: localhost:8010 }`);
    expect(atVersion(agent)).toMatchObject({
      url: 'localhost:8010',
      headers: { 'X-Branch': '007', 'X-Debug': 'true' },
      request: { top_k: 3, debug: false },
      start_timeout: 90,
    });
    expect(() => atVersion(agent, '2')).toThrow(/no version "2"/);
  });

  test.each([
    ['shop:\n  URL: x', /line 2: "shop" has an unknown key "URL".*Did you mean "url"/],
    ['shop:\n  url: x\n  idempotent: maybe', /line 3: .*expected true or false/],
    ['shop:\n  start_timeout: soon', /line 2: .*number of seconds/],
    ['shop:\n  versions:\n    v2:\n      promt: x', /line 4: .*Did you mean "prompt"/],
    ['shop:\n\turl: x', /line 2: this is not valid YAML.*spaces/],
    ['shop: a\nshop: b', /line 2: .*each name once/],
    ['shop:\n  request: { q: {{message}} }', /line 2: .*quotes/],
    ['- shop', /expected names of agents/],
    ['shop: *missing', /anchors/],
    ['shops: localhost:8000', /no agent named "shop".*Did you mean "shops"/],
  ])('%j is refused with its place and cause', (yaml, cause) => {
    expect(refusalOf(yaml)).toMatch(cause);
  });

  test('a broken line is not quoted, as it may hold a token', () => {
    expect(refusalOf('shop:\n  headers: { Authorization: "Bearer hunter2hunter2 }')).not.toContain('hunter2');
  });
});

describe('variables', () => {
  test.each([
    ['Bearer ${SHOP_TOKEN}', 'Bearer abc'],
    ['Bearer $SHOP_TOKEN', 'Bearer abc'],
    ['${SHOP_TOKEN:-none}/${SHOP_UNSET:-eu}', 'abc/eu'],
    ['pa$SWORD costs $5', 'pa$SWORD costs $5'],
  ])('%s', (written, meant) => {
    vi.stubEnv('SHOP_TOKEN', 'abc\n');
    expect(withVariables(written, 'headers.Authorization')).toBe(meant);
  });

  test('one that is not set is named', () => {
    expect(() => withVariables('${SHOP_UNSET}', 'url')).toThrow(/SHOP_UNSET is not set, and "url"/);
  });
});
