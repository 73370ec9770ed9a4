import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startTrustdeck } from '../support/cli.ts';
import { serveOnLoopback } from '../support/server.ts';
import { failureOf, inFolder, openEntry } from './support.ts';

const FILES = {
  'agent.cjs': `
    const { PORT, OTEL_EXPORTER_OTLP_ENDPOINT: otlp, MOOD: mood } = process.env;
    const said = { args: process.argv.slice(2), port: PORT, otlp, mood, pid: process.pid };
    require('node:http').createServer((_, response) => response.end(JSON.stringify({ said }))).listen(PORT, '127.0.0.1');`,
  'stubborn.cjs': `
    process.on('SIGTERM', () => {});
    require('node:fs').writeFileSync('pid', String(process.pid));
    setInterval(() => {}, 1000);`,
  'my prompt; $(touch x).md': 'Be kind.',
};

const started = (entry, options) => openEntry({ reply: 'said', ...entry }, FILES, options);

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // An orphan that has ended stays listed until something reaps it.
    return !existsSync('/proc') || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

test('an agent is started with its port, prompt and trace address, and is stopped', async () => {
  const prompt = 'my prompt; $(touch x).md';
  const start = 'MOOD=calm node agent.cjs {port} $PORT "two words" --prompt={prompt_file}';
  const otlpEndpoint = await serveOnLoopback((_, response) => response.end());
  const agent = await started({ start, versions: { next: { prompt } } }, { version: 'next', otlpEndpoint });
  const said = JSON.parse((await agent.say()).text);
  expect(said).toMatchObject({ mood: 'calm', otlp: otlpEndpoint });
  expect(said.args).toEqual([said.port, said.port, 'two words', `--prompt=${prompt}`]);
  expect(agent.profile).toMatchObject({ version: 'next', prompt: 'Be kind.' });
  await agent.close();
  expect(isRunning(said.pid)).toBe(false);
});

test.each([
  [{ start: ['node', '-e', 'console.error("No module named flask"); process.exit(3)'] }, /code 3[^]*named flask/],
  [{ start: 'no-such-program-here' }, /did not start[^]*no-such-program-here/],
  [{ start: 'node stubborn.cjs', start_timeout: 0.5 }, /nothing listened at .* within 0.5 s/],
  [{ start: 'cd app && node agent.cjs' }, /shell syntax \("&&"\)/],
  [{ start: 'node agent.cjs {prompt_file}' }, /no prompt is named/],
])('%j is refused with its cause', async (entry, cause) => {
  expect((await failureOf(started(entry))).message).toMatch(cause);
});

test("another program on the agent's fixed port is not mistaken for it", async () => {
  const url = await serveOnLoopback((_, response) => response.end());
  await expect(started({ start: 'node agent.cjs', url })).rejects.toThrow(/already listens/);
});

test('an agent that ignores SIGTERM does not outlive a killed Trustdeck', async () => {
  const cwd = inFolder({ ...FILES, 'agents.yaml': 'mine: { start: node stubborn.cjs }' });
  const { child } = startTrustdeck(['card', 'mine'], { cwd });
  const pid = () => Number(readFileSync('pid', 'utf8'));
  await expect.poll(pid, { timeout: 60_000 }).toBeGreaterThan(0);
  child.kill('SIGKILL');
  await expect.poll(() => isRunning(pid()), { timeout: 60_000 }).toBe(false);
});
