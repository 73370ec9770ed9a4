import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { startTrustdeck, trustdeck } from '../support/cli.ts';

test('serves a version until it is told to stop', async () => {
  const { child, output, finished } = startTrustdeck(['serve', 'northwind', '--agent-version', 'v2', '--json']);
  onTestFinished(() => void child.kill());
  await once(child.stdout, 'data');
  const { url, simulated } = JSON.parse(output.stdout);
  expect(await (await fetch(`${url}/.well-known/agent-card.json`)).json()).toMatchObject({
    name: 'Sophie',
    version: 'v2',
  });
  expect(simulated).toBe(true);
  child.kill();
  expect((await finished).code).toBe(0);
});

test.each([
  [['nortwind'], {}, 'Choose from northwind'],
  [['northwind', '--prompt-file', 'absent.md'], {}, 'no such file'],
  [['northwind', '--model', 'claude-haiku-4-5'], {}, 'ANTHROPIC_API_KEY'],
  [['northwind'], { NORTHWIND_FAULT: 'typo' }, 'no fault "typo"'],
])('refuses %j', async (args, env, message) => {
  expect(await trustdeck(['serve', ...args], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});
