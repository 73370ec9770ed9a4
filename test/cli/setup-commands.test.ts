import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connectAgent } from '../../src/agents/connect.ts';
import { listAgents } from '../../src/agents/registry.ts';
import { readGoldenSet } from '../../src/cases/golden.ts';
import { inFolder } from '../agents/support.ts';
import { trustdeck } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { mockAgent } from '../support/mock-agent.ts';
import { MOCK_KEY, mockProviders } from '../support/mock-providers.ts';
import { serveOnLoopback } from '../support/server.ts';

describe('init', () => {
  test('writes files that Trustdeck reads, with their examples uncommented too', async () => {
    const cwd = inFolder();
    expect((await trustdeck(['init', '--json'], { cwd })).json().written).toEqual(['agents.yaml', 'golden.yaml']);
    expect(readGoldenSet('golden.yaml').cases).toHaveLength(3);
    writeFileSync('agents.yaml', readFileSync('agents.yaml', 'utf8').replace(/^# (?=\w+:$| {2})/gm, ''));
    const own = listAgents().filter(({ example }) => !example);
    expect(own.map(({ name }) => name)).toEqual(['my_agent', 'support', 'chat', 'helpdesk', 'local']);
    await expect(connectAgent('helpdesk')).rejects.toThrow(/helpdesk-card.json/);
  });

  test.each(['agents.yaml', 'agents.yml'])('keeps an existing %s', async (name) => {
    const cwd = tempFolder({ [name]: '# mine\n' });
    expect((await trustdeck(['init', '--json'], { cwd })).json().written).toEqual(['golden.yaml']);
    expect(readFileSync(join(cwd, name), 'utf8')).toBe('# mine\n');
  });
});

describe('doctor', () => {
  const doctor = (agents, env) =>
    trustdeck(['doctor', '--otlp-port', '0', '--json'], { cwd: tempFolder({ 'agents.yaml': agents }), env });
  const statuses = (result) => Object.fromEntries(result.json().checks.map(({ name, status }) => [name, status]));

  test('passes a sound setup, and sends the agent no message', async () => {
    const [agent, { env }] = [await mockAgent(), await mockProviders()];
    const result = await doctor(`mine: ${agent.url}`, env);
    expect(result.code).toBe(0);
    expect(statuses(result)).toMatchObject({ 'claude-haiku-4-5': 'ok', mine: 'ok', otlp: 'ok' });
    expect(agent.calls).toEqual([]);
  });

  test('reports every fault in one go, without the key', async () => {
    const { env } = await mockProviders(() => ({ status: 401, message: `Bad key ${MOCK_KEY}` }));
    const website = await serveOnLoopback((_, response) => response.end('<html></html>'));
    const result = await doctor(`site: ${website}\nunset: { url: "\${NO_SUCH_ADDRESS}" }`, env);
    expect(result.code).toBe(2);
    expect(statuses(result)).toMatchObject({ 'claude-haiku-4-5': 'failed', site: 'failed', unset: 'failed' });
    expect(result.stdout).not.toContain(MOCK_KEY);
  });

  test('names the line of a broken agents.yaml', async () => {
    const result = await doctor('mine:\n  ulr: x');
    expect(result.code).toBe(1);
    expect(result.stdout).toContain('line 2');
  });
});
