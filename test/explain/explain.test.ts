import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { hiddenRegression } from '../compare/pairs.ts';
import { trustdeck } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';
import { shop } from './shop.ts';

async function regressed(version, entry) {
  const project = shop({ entry });
  await project.evaluate('good');
  await project.evaluate(version);
  const before = project.calls().length;
  return {
    ...project,
    sentAgain: () => project.calls().slice(before),
    explain: (...flags) => project.run('explain', 'good', version, '--json', ...flags),
  };
}

describe('trustdeck explain', () => {
  it("names the one clause, of Northwind v2's edits, that cost the refunds", async () => {
    const cwd = tempFolder();
    for (const version of ['v1', 'v2'])
      await trustdeck(['eval', '--agent-version', version, '--run-label', version], { cwd });
    const { causes, edits } = (await trustdeck(['explain', 'v1', 'v2', '--json'], { cwd })).json();
    expect(edits.length).toBeGreaterThan(4);
    expect(causes[0]).toMatchObject({
      slice: 'refund',
      metric: 'resolution_accuracy',
      layer: 'generation',
      clause: 'Claim an action only when the tool confirms it.',
      confirmed: true,
    });
    // The versions take the same steps, and differ only in what they then say.
    const { stdout } = await trustdeck(['compare', 'v1', 'v2', '--case', 'refund-23'], { cwd });
    expect(stdout).toMatch(/Trace:\n {2}retrieval.*\n {2}policy[^]*non_refundable\n {2}\(first difference\)\n- model/);
    expect(readdirSync(join(cwd, 'sessions')).filter((name) => !name.startsWith('.'))).toHaveLength(2);
  });

  it('sends nothing to an agent that is not idempotent until told to, and then no more than it said', async () => {
    const { explain, sentAgain } = await regressed('one');
    const asked = await explain();
    expect(asked.stderr).toContain('--yes');
    expect(asked.json().causes[0].confirmed).toBe(false);
    expect(sentAgain()).toEqual([]);

    const { causes, calls } = (await explain('--yes')).json();
    expect(causes[0]).toMatchObject({ slice: 'parcel', clause: 'Name the carrier.', confirmed: true });
    expect(sentAgain()).toHaveLength(calls);
    expect(calls).toBeLessThanOrEqual(Number(/at most (\d+)/.exec(asked.stderr)[1]));
    expect(sentAgain().filter((message) => !message.includes('parcel'))).toEqual([]);

    expect((await explain('--dry-run')).json().causes).toEqual(causes);
    expect(sentAgain()).toHaveLength(calls);
  });

  it('finds edits that must be undone together', async () => {
    const { explain } = await regressed('two', { idempotent: true });
    const [{ edits, confirmed }] = (await explain()).json().causes;
    expect(confirmed).toBe(true);
    expect(edits).toEqual([
      { kind: 'dropped', before: 'State the return window.' },
      { kind: 'added', after: 'Avoid figures.' },
    ]);
  });

  it('gives each slice its own cause', async () => {
    const { explain } = await regressed('both', { idempotent: true });
    const { causes } = (await explain()).json();
    expect(causes.filter(({ confirmed }) => !confirmed)).toEqual([]);
    expect(Object.fromEntries(causes.map(({ slice, clause }) => [slice ?? 'all', clause]))).toEqual({
      all: 'State the return window.\nName the carrier.',
      parcel: 'Name the carrier.',
      return: 'State the return window.',
    });
  });

  it('clears the prompt where the fault is in the code', async () => {
    const { explain } = await regressed('broken', { idempotent: true });
    const { causes, reruns } = (await explain()).json();
    expect(causes[0]).toMatchObject({
      clause: null,
      confirmed: false,
      finding: expect.stringContaining('model, tools'),
    });
    expect(reruns).toHaveLength(2);
  });

  it('only suspects where the agent cannot be started with a prompt', async () => {
    const { explain, cwd, sentAgain } = await regressed('one');
    writeFileSync(join(cwd, 'agents.yaml'), 'shop: http://127.0.0.1:1');
    const [cause] = (await explain('--yes')).json().causes;
    expect(cause).toMatchObject({ confirmed: false, finding: expect.stringContaining('{prompt_file}') });
    expect(sentAgain()).toEqual([]);
  });

  it('says why it cannot experiment on recordings, and when there is nothing to explain', async () => {
    const cwd = hiddenRegression().workDir;
    expect((await trustdeck(['explain', 'v1', 'v2'], { cwd })).stdout).toMatch(/Suspected.*refund\n.*a recording/);
    expect((await trustdeck(['explain', 'v1', 'v1'], { cwd })).stdout).toContain('nothing to explain');
  });

  it.skipIf(!HAS_TMUX)('asks first in a terminal, and leaves its finding behind', async () => {
    const { cwd, sentAgain } = await regressed('one');
    const { sees, press } = inTerminal(['explain', 'good', 'one'], { cwd });
    await sees(/at most\s+\d+/);
    press('Enter');
    await sees('Go ahead?');
    press('n');
    await sees('run the experiment');
    expect(sentAgain()).toEqual([]);
    press('Enter');
    await sees('Go ahead?');
    press('y');
    await sees('✔ Confirmed');
    press('q');
    expect(await sees('exit 0')).toContain('dropped "Name the carrier."');
  });
});
