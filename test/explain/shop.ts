import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { trustdeck } from '../support/cli.ts';
import { jsonLines, tempFolder } from '../support/files.ts';

const AGENT = fileURLToPath(new URL('shop-agent.js', import.meta.url));
const GOOD = 'You work for a shop. Be brief. State the return window. Never swear. Name the carrier. Sign off.\n';
const PROMPTS = {
  'good.txt': GOOD,
  'one.txt': 'You work for a shop. Be very brief. State the return window. Smile. Sign off.\n',
  'two.txt': 'You work for a shop. Smile. Avoid figures. Name the carrier.\n',
  'both.txt': 'You work for a shop. Be brief. Never swear. Sign off.\n',
  'idle.txt': `${GOOD}Smile.\n`,
};

const cases = (intent, fact, size, more) =>
  Array.from({ length: size }, (_, at) => ({
    case_id: `${intent}-${at}`,
    ticket: `A question about my ${intent}, number ${at}`,
    intent,
    must_mention: [fact],
    ...more,
  }));

/** A project with the shop's agent in several versions, and `size` cases an intent. `entry` changes its settings. */
export function shop({ entry = {}, size = 8 } = {}) {
  const start = [process.execPath, AGENT, '{port}', '{prompt_file}'];
  const versions = {
    good: { prompt: 'good.txt' },
    one: { prompt: 'one.txt' },
    two: { prompt: 'two.txt' },
    both: { prompt: 'both.txt' },
    broken: { prompt: 'idle.txt', start: [...start, 'broken'] },
  };
  const cwd = tempFolder({
    ...PROMPTS,
    'agents.yaml': JSON.stringify({ shop: { type: 'http', reply: 'text', start, versions, ...entry } }),
    'golden.jsonl': jsonLines([
      ...cases('return', '30 days', size),
      ...cases('parcel', 'Parcelway', size, { follow_ups: ['And where is that parcel now?'] }),
      ...cases('visit', 'nine', size),
    ]),
  });
  const log = join(cwd, 'calls.log');
  const run = (...args) => trustdeck(args, { cwd });
  const evalArguments = (version) =>
    ['eval', 'shop', '--golden', 'golden.jsonl'].concat('--agent-version', version, '--run-label', version);
  return {
    cwd,
    run,
    evalArguments,
    evaluate: (version, ...flags) => run(...evalArguments(version), ...flags),
    calls: () => (existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : []),
  };
}
