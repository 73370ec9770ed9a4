import { describe, expect, it } from 'vitest';
import { shop } from '../explain/shop.ts';
import { HAS_TMUX, inTerminal } from '../support/terminal.ts';

async function withBaseline() {
  const project = shop({ size: 60 });
  await project.evaluate('good');
  return project;
}

describe('eval --against', () => {
  it('stops once a regression is proven, and counts the calls that it saved', async () => {
    const { evaluate, run, calls } = await withBaseline();
    const before = calls().length;
    const result = await evaluate('two', '--against', 'good', '--stop-early', '--json');
    const { verdict, earlyStop } = result.json().comparison;
    const sent = calls()
      .slice(before)
      .filter((message) => message.includes('number')).length;
    expect([result.code, result.json().verdict, verdict]).toEqual([3, 'fail', 'regression']);
    expect(earlyStop).toMatchObject({ slice: 'return', callsPlanned: 180, callsSaved: 180 - sent });
    expect(earlyStop.callsSaved).toBeGreaterThan(90);

    const later = await run('compare', 'good', 'two');
    expect(later.code).toBe(3);
    expect(later.stdout).toContain(`saved ${earlyStop.callsSaved} of 180`);
  });

  it('runs an agent that is no worse to the end', async () => {
    const { evaluate } = await withBaseline();
    const { comparison } = (await evaluate('good', '--against', 'good', '--stop-early', '--json')).json();
    expect(comparison).toMatchObject({ verdict: 'no-regression-found', pairs: 180, warnings: [] });
    expect(comparison.earlyStop).toBeUndefined();
  });

  it.skipIf(!HAS_TMUX)('shows the comparison in a terminal', async () => {
    const { cwd, evalArguments } = await withBaseline();
    const { sees, press } = inTerminal([...evalArguments('two'), '--against', 'good', '--stop-early'], { cwd });
    await sees(/against good: ▼ \d+ calls saved/);
    press('c');
    expect(await sees('▼ Regression')).toContain('Stopping early saved');
    press('q');
    await sees('exit 3');
  });
});
