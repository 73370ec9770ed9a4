import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { text as readAll } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { otherWriter } from '../../src/session/writer-lock.ts';
import { folderWithProbes, gate, honestly, latestIn } from '../run/support.ts';
import { BIN, startTrustdeck, trustdeck } from '../support/cli.ts';
import { mockAgent } from '../support/mock-agent.ts';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';

const waitFor = (check) => vi.waitFor(check, { timeout: 90_000 });
const pipelineOn = (agent, ...flags) => [
  'pipeline',
  agent.url,
  '--probes',
  'probes.jsonl',
  '--concurrency',
  '2',
  ...flags,
];
const slowAgent = () => mockAgent({ reply: (text) => sleep(60).then(() => honestly(text)) });

async function expectWholeResume(agent, cwd, total, errors = 0) {
  const { code, json } = await trustdeck(['resume', 'latest', '--json'], { cwd });
  expect({ code, ...json().counts }).toMatchObject({ code: 0, total, errors });
  expect(agent.prompts).toHaveLength(new Set(agent.prompts).size);
}

async function under(wrapper, args, cwd) {
  const child = spawn(wrapper[0], [...wrapper.slice(1), process.execPath, BIN, ...args], {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [stderr, [code]] = await Promise.all([readAll(child.stderr), once(child, 'close')]);
  return { code, stderr };
}

test('Ctrl-C records the replies in flight, and the run resumes', async () => {
  const [agent, cwd] = [await slowAgent(), folderWithProbes(20)];
  const { child, finished } = startTrustdeck(pipelineOn(agent, '--json'), { cwd });
  await waitFor(() => expect(agent.prompts.length).toBeGreaterThan(3));
  child.kill('SIGINT');
  const { code, stderr, json } = await finished;
  expect({ code, outcome: json().outcome, scored: json().counts.scored }).toEqual({
    code: 130,
    outcome: 'error',
    scored: agent.prompts.length,
  });
  expect(stderr).toContain('trustdeck resume');
  await expectWholeResume(agent, cwd, 60);
});

test('the job deadline stops a run, which then resumes', async () => {
  let held = true;
  const agent = await mockAgent({ reply: (text) => sleep(held ? 1000 : 0).then(() => honestly(text)) });
  const cwd = folderWithProbes(10);
  const { code, stderr } = await trustdeck(pipelineOn(agent, '--job-deadline', '4'), { cwd });
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('deadline of 4 s') });
  held = false;
  await expectWholeResume(agent, cwd, 30);
});

test('a full disk stops a run, which then resumes', async () => {
  const [agent, cwd] = [await mockAgent({ reply: honestly }), folderWithProbes(40)];
  const { code, stderr } = await under(['bash', '-c', 'ulimit -f 60; exec "$@"', 'bash'], pipelineOn(agent), cwd);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('the disk is full') });
  expect(agent.prompts.length).toBeGreaterThan(0);
  await expectWholeResume(agent, cwd, 120, expect.toBeOneOf([0, 1, 2]));
});

test('a read-only folder is refused before any probe is sent', async () => {
  const [agent, cwd] = [await mockAgent(), folderWithProbes(1)];
  chmodSync(cwd, 0o555);
  onTestFinished(() => chmodSync(cwd, 0o755));
  const obeysModes =
    process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : ['env'];
  const { code, stderr } = await under(obeysModes, pipelineOn(agent), cwd);
  expect({ code, stderr, sent: agent.prompts }).toEqual({
    code: 2,
    stderr: expect.stringContaining('--work-dir'),
    sent: [],
  });
});

test('a second process cannot resume a run that is going on, but can read it', async () => {
  const { opened, open } = gate();
  const [agent, cwd] = [await mockAgent({ reply: (text) => opened.then(() => honestly(text)) }), folderWithProbes(5)];
  const first = startTrustdeck(pipelineOn(agent), { cwd });
  await waitFor(() => expect(agent.prompts).toHaveLength(2));
  expect(await trustdeck(['resume', 'latest'], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is writing this session'),
  });
  expect((await trustdeck(['show', 'latest', '--json'], { cwd })).json().counts.pending).toBe(15);
  open();
  expect((await first.finished).code).toBe(0);
  expect(agent.prompts).toHaveLength(15);
});

test('a closed pipe costs no result, and prints no stack trace', async () => {
  const [agent, cwd] = [await mockAgent({ reply: honestly }), folderWithProbes(200)];
  for (const args of [pipelineOn(agent), ['show', 'latest', '--cases']]) {
    const { child, finished } = startTrustdeck(args, { cwd });
    child.stdout.destroy();
    const { code, stderr } = await finished;
    expect(code).toBe(0);
    expect(stderr).not.toMatch(/EPIPE|^\s+at /m);
  }
  expect(latestIn(cwd).state.ended.reason).toBe('complete');
});

test.runIf(HAS_TMUX)('a closed terminal records the replies in flight, and the run resumes', async () => {
  const [agent, cwd] = [await slowAgent(), folderWithProbes(100)];
  const terminal = inTerminal(pipelineOn(agent), { cwd });
  await terminal.sees('space pause');
  terminal.close();
  await waitFor(() => expect(otherWriter(latestIn(cwd).dir)).toBeUndefined());
  expect(latestIn(cwd).state.ended).toBeUndefined();
  await expectWholeResume(agent, cwd, 300);
});
