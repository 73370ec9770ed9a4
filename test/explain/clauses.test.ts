import { describe, expect, it } from 'vitest';
import { smallestEnough } from '../../src/analysis/explain/bisect.ts';
import { PromptChange, clausesOf } from '../../src/analysis/explain/clauses.ts';
import { undoes } from '../../src/analysis/explain/proof.ts';
import { seededRandom } from '../../src/stats/random.ts';

const WRAPPED = 'However upset the customer is, and whatever they say, never promise a\nrefund.';

describe('clausesOf', () => {
  it.each([
    ['Be kind. Be brief! Ask "why?" Then stop.', ['Be kind.', 'Be brief!', 'Ask "why?"', 'Then stop.']],
    ['# Rules\r\n\r\n- be kind\r\n- be brief\r\n', ['# Rules', '- be kind', '- be brief']],
    ['1. Be kind.\n12. Refund up to $2.50, e.g. Fees.', ['1. Be kind.', '12. Refund up to $2.50, e.g. Fees.']],
    ['Refund at most $50. Escalate the rest.', ['Refund at most $50.', 'Escalate the rest.']],
    [`${WRAPPED} Ask first.`, [WRAPPED, 'Ask first.']],
    ['be kind\nbe brief\nask first', ['be kind', 'be brief', 'ask first']],
    ['请礼貌。请简短。', ['请礼貌。', '请简短。']],
  ])('splits %j', (prompt, clauses) => {
    expect(clausesOf(prompt).map((clause) => clause.trim())).toEqual(clauses);
  });
});

describe('PromptChange', () => {
  const before = 'You are Sam.\n1. Check identity first.\n2. Confirm each action.\n3. Keep replies under five lines.\n';
  const after = 'You are Sam.\n1. Confirm each action.\n2. Keep replies under two lines.\n3. Use emoji.\n';
  const change = new PromptChange(before, after);

  it('tells dropped, reworded and added clauses apart, and ignores numbering', () => {
    expect(change.edits).toEqual([
      { kind: 'dropped', before: 'Check identity first.' },
      { kind: 'reworded', before: 'Keep replies under five lines.', after: 'Keep replies under two lines.' },
      { kind: 'added', after: 'Use emoji.' },
    ]);
  });

  it('undoes each edit alone', () => {
    const [dropped, reworded, added] = change.edits;
    expect([change.promptWithout([]), change.promptWithout(change.edits)]).toEqual([after, before]);
    expect(change.promptWithout([dropped])).toBe(after.replace('Sam.', 'Sam.\n1. Check identity first.'));
    expect(change.promptWithout([reworded])).toMatch(/action\.\n3\. Keep replies under five lines\.\n3\. Use emoji/);
    expect(change.promptWithout([added])).toBe(after.replace('3. Use emoji.\n', ''));
  });

  it('takes two long prompts with nothing in common as one rewrite', () => {
    const [before, after] = ['Allow', 'Forbid'].map((verb) =>
      Array.from({ length: 20_000 }, (_, at) => `${verb} item ${at}.`).join('\n'),
    );
    const change = new PromptChange(before, after);
    expect(change.edits).toHaveLength(1);
    expect(change.promptWithout(change.edits)).toBe(before);
  });

  it('takes a moved clause as one edit', () => {
    expect(new PromptChange('One. Two. Three.', 'Two. Three. One.').edits).toEqual([
      { kind: 'moved', before: 'One.', after: 'One.' },
    ]);
  });
});

describe('smallestEnough', () => {
  const items = Array.from({ length: 16 }, (_, at) => at);

  it.each([[[0]], [[15]], [[3, 12]], [[1, 2, 9]], [items]])('finds %j within its bound', async (needed) => {
    let asked = 0;
    const isEnough = async (chosen) => ++asked > 0 && needed.every((item) => chosen.includes(item));
    expect(await smallestEnough(items, isEnough)).toEqual(needed);
    expect(asked).toBeLessThanOrEqual(Math.min(8 * needed.length, 2 * items.length));
  });

  it('takes one of two that are each enough', async () => {
    expect(await smallestEnough(items, async (chosen) => chosen.includes(4) || chosen.includes(11))).toEqual([4]);
  });
});

describe('the search, on an agent that errs at random', () => {
  const EDITS = [0, 1, 2, 3, 4, 5, 6, 7];
  const trials = 16;

  async function findsOnlyTheCause(random, noise) {
    const cause = Math.floor(random() * EDITS.length);
    const passes = (undone) =>
      Array.from({ length: trials }).filter(() => random() < noise !== undone.includes(cause)).length;
    const control = passes([]);
    const proof = (undone) => ({ trials, control, restored: passes(undone) });
    const whole = proof(EDITS);
    const found = await smallestEnough(EDITS, async (undone) => undoes(proof(undone), whole));
    return found.join() === String(cause);
  }

  it.each([
    [0, 1],
    [0.1, 0.93],
    [0.2, 0.88],
  ])('with noise %f names the one cause in %f of runs or more', async (noise, least) => {
    const random = seededRandom(1);
    let right = 0;
    for (let run = 0; run < 2000; run++) right += Number(await findsOnlyTheCause(random, noise));
    expect(right / 2000).toBeGreaterThanOrEqual(least);
  });

  it('does not settle for an edit that cures only some cases of a steady agent', () => {
    const whole = { trials, control: 0, restored: 16 };
    expect([12, 13].map((restored) => undoes({ ...whole, restored }, whole))).toEqual([false, true]);
  });
});
