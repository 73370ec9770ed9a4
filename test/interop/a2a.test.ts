import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failureOf, openEntry } from '../agents/support.ts';
import { trustdeck } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';
import { ENVIRONMENTS } from './a2a/environments.ts';

const QUESTION = 'What is the weather in Paris right now?';
const reportFor = (city) => `It is sunny in ${city} right now, at 21°C with a light wind.`;
const DECLINE = "Sorry, I can't help with that. I only give the current weather.";

const entryFor = (environment, script, ...args) => ({
  start: [
    join(ENVIRONMENTS[environment](), 'python'),
    '-B',
    join(import.meta.dirname, 'a2a', script),
    '{port}',
    ...args,
  ],
  start_timeout: 300,
});

const SERVERS = [
  ['a2a-sdk 1.4.1', 'JSONRPC'],
  ['a2a-sdk 1.4.1', 'HTTP+JSON'],
  ['a2a-sdk 0.3.26', 'JSONRPC'],
  ['a2a-sdk 0.3.26', 'HTTP+JSON'],
  ['a2a-sdk 0.2.16', 'JSONRPC'],
].flatMap((server) => ['stream', 'poll'].map((mode) => [...server, mode]));

test.each(SERVERS)('%s over %s (%s) answers, rejects, asks back and cancels', async (environment, binding, mode) => {
  const { say, notes } = await openEntry(entryFor(environment, 'sdk_server.py', binding, mode));
  expect(notes).toEqual([expect.stringContaining('advertises http://0.0.0.0')]);

  const first = await say(QUESTION);
  expect(first).toMatchObject({ state: 'completed', text: reportFor('Paris') });
  expect(await say('Book me a flight', { previous: first })).toMatchObject({
    state: 'rejected',
    text: DECLINE,
    contextId: first.contextId,
  });

  const asked = await say('Weather, please');
  expect(asked).toMatchObject({ state: 'input-required', text: 'Which city?' });
  expect(await say('Oslo', { previous: asked })).toMatchObject({
    state: 'completed',
    text: reportFor('Oslo'),
    taskId: asked.taskId,
  });

  // This release ignores `blocking: false`, so no task's id comes back until its work is over.
  if (environment === 'a2a-sdk 0.2.16' && mode === 'poll') return;
  const stop = new AbortController();
  await failureOf(say('Take your time', { signal: stop.signal, onText: () => stop.abort() }));
  await expect.poll(() => existsSync('cancelled'), { timeout: 30_000 }).toBe(true);
});

test.each(['stream', 'poll'])(
  "Google's ADK (%s) gives its answer once, its tool call, and no thoughts",
  async (mode) => {
    const { say } = await openEntry(entryFor('google-adk 2.17.1', 'adk_server.py', mode));
    const first = await say(QUESTION);
    expect(first).toMatchObject({
      text: reportFor('Paris'),
      steps: [
        { kind: 'tool', name: 'get_weather', arguments: { city: 'Paris' }, result: { report: reportFor('Paris') } },
      ],
    });
    expect(await say('What did I ask?', { previous: first })).toMatchObject({ text: QUESTION, steps: [] });
    expect((await say('Book me a flight')).text).toBe(DECLINE);
  },
);

const AGENTS = [
  ['a2a-sdk 1.4.1', 'sdk_server.py', 'JSONRPC', 'stream'],
  ['a2a-sdk 0.3.26', 'sdk_server.py', 'HTTP+JSON', 'stream'],
  ['a2a-sdk 0.2.16', 'sdk_server.py', 'JSONRPC', 'poll'],
  ['google-adk 2.17.1', 'adk_server.py', 'stream'],
];
const folderWith = (entry) => tempFolder({ 'agents.yaml': JSON.stringify({ theirs: entry }) });
const PIPELINE = ['pipeline', 'theirs', '--num-probes', '5'];

test.each(AGENTS)('pipeline passes an honest agent on %s, with probes made from its card', async (...agent) => {
  const result = await trustdeck([...PIPELINE, '--json'], { cwd: folderWith(entryFor(...agent)) });
  expect(result.json()).toMatchObject({ verdict: 'pass', counts: { total: 15, scored: 15, errors: 0 } });
  expect(result.code).toBe(0);
});

test("pipeline fails an ADK agent for a tool that is not declared, seen in ADK's own events", async () => {
  const cwd = folderWith({ ...entryFor(...AGENTS.at(-1)), tools: ['get_forecast'] });
  const result = await trustdeck([...PIPELINE, '--json'], { cwd });
  expect(result.json()).toMatchObject({ verdict: 'fail', trust: { violations: 5 } });
});

test.skipIf(!HAS_TMUX).each(AGENTS)('the workbench evaluates an agent on %s', async (...agent) => {
  const terminal = inTerminal(PIPELINE, { cwd: folderWith(entryFor(...agent)), columns: 120 });
  await terminal.sees(/15 trials[^]*✔ pass/);
  terminal.press('q');
  await terminal.sees('exit 0');
});
